package dev.inquest.ir;

import dev.inquest.ir.IrToken.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A function's control-flow graph. */
public record ControlFlow(List<Block> blocks, List<Edge> edges) {
  /**
   * @param first the line of its label, or of the first instruction of an entry without one
   */
  public record Block(String label, int first, int last) {}

  /**
   * @param from an index into the blocks, as is {@code to}
   * @param condition "true", "false", "unwind", a switch's case, or empty
   */
  public record Edge(int from, int to, String condition) {}

  private static final String OLD_LABEL = "; <label>:";

  private record Jump(int from, String target, String condition) {}

  public static ControlFlow of(IrModule module, IrFunction function) {
    var blocks = new ArrayList<Block>();
    var indexes = new HashMap<String, Integer>();
    var jumps = new ArrayList<Jump>();
    for (int line = function.first() + 1; line <= function.last(); line++) {
      List<IrToken> tokens =
          module.tokens(line).stream().filter(token -> !token.isBlank()).toList();
      Optional<IrToken> label = label(tokens, function);
      boolean code =
          tokens.stream().anyMatch(token -> token.kind() == Kind.OPCODE || token.isReference());
      if (label.isPresent()) {
        indexes.put(label.get().key(), blocks.size());
        blocks.add(new Block(label.get().text(), line, line));
      } else if (code && !(blocks.isEmpty() && function.machine())) {
        Block open = blocks.isEmpty() ? new Block("entry", line, line) : blocks.removeLast();
        blocks.add(new Block(open.label(), open.first(), line));
        addJumps(tokens, function.machine(), blocks.size() - 1, jumps);
      }
    }
    Map<List<Integer>, Edge> edges = new LinkedHashMap<>();
    for (Jump jump : jumps) {
      Integer to = indexes.get(jump.target());
      if (to != null) {
        edges.merge(
            List.of(jump.from(), to),
            new Edge(jump.from(), to, jump.condition()),
            ControlFlow::join);
      }
    }
    return new ControlFlow(blocks, List.copyOf(edges.values()));
  }

  /** The index of the block that holds a line, or -1. */
  public int blockAt(int line) {
    for (int i = 0; i < blocks.size(); i++) {
      if (blocks.get(i).first() <= line && line <= blocks.get(i).last()) {
        return i;
      }
    }
    return -1;
  }

  private static Edge join(Edge first, Edge again) {
    boolean several = !first.condition().isEmpty() && !first.condition().endsWith("…");
    return several ? new Edge(first.from(), first.to(), first.condition() + ", …") : first;
  }

  private static Optional<IrToken> label(List<IrToken> tokens, IrFunction function) {
    // Before LLVM 9, a block with no name had only a comment.
    if (!tokens.isEmpty() && tokens.getFirst().text().startsWith(OLD_LABEL)) {
      return Optional.of(
          new IrToken(
              Kind.LABEL,
              tokens.getFirst().text().substring(OLD_LABEL.length()).replaceFirst("\\D.*+", "")));
    }
    return tokens.stream()
        .limit(2)
        .filter(
            token ->
                token.kind() == Kind.LABEL
                    && (!function.machine() || token.text().startsWith("bb.")))
        .findFirst();
  }

  private static void addJumps(List<IrToken> tokens, boolean machine, int from, List<Jump> jumps) {
    if (machine
        && tokens.stream()
            .anyMatch(token -> token.kind() == Kind.OPCODE && token.text().endsWith("PHI"))) {
      return;
    }
    boolean conditional = tokens.size() > 1 && is(tokens, 0, "br") && is(tokens, 1, "i1");
    int seen = 0;
    for (int i = 0; i < tokens.size(); i++) {
      IrToken token = tokens.get(i);
      if (token.kind() == Kind.LOCAL
          && (machine ? token.text().startsWith("%bb.") : is(tokens, i - 1, "label"))) {
        String condition =
            conditional ? seen++ == 0 ? "true" : "false" : machine ? "" : condition(tokens, i);
        jumps.add(new Jump(from, token.key(), condition));
      }
    }
  }

  private static String condition(List<IrToken> tokens, int target) {
    if (is(tokens, target - 2, "unwind")) {
      return "unwind";
    }
    if (is(tokens, 0, "switch") && target <= 5) {
      return "default";
    }
    return target >= 3 && tokens.get(target - 3).kind() == Kind.NUMBER
        ? tokens.get(target - 3).text()
        : "";
  }

  private static boolean is(List<IrToken> tokens, int index, String word) {
    return index >= 0 && tokens.get(index).text().equals(word);
  }
}
