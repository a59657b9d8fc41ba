package dev.inquest.ir;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds, in a module, the instructions that a verifier printed. */
public final class Rejected {
  private static final String MACHINE_INSTRUCTION = "- instruction:";

  /** A verifier numbers metadata and attributes otherwise than a dump of the module does. */
  private static final Pattern NUMBERED =
      Pattern.compile(",? ![\\w.]++ !\\d++| #\\d++|^\\d++B\\s++");

  private static final Pattern VALUE_NUMBER = Pattern.compile("%\\d++");

  private Rejected() {}

  /** Their lines, in order. Functions that the failure names are searched before the others. */
  public static List<Integer> lines(IrModule module, Failure failure) {
    Set<String> printed = instructions(failure);
    if (printed.isEmpty()) {
      return List.of();
    }
    List<String> subjects = failure.symbols().stream().map(Symbol::raw).toList();
    List<IrFunction> named =
        module.functions().stream().filter(f -> subjects.contains(f.symbol())).toList();
    List<Integer> exact =
        candidates(module, named)
            .filter(line -> printed.contains(plain(module.line(line))))
            .boxed()
            .toList();
    if (!exact.isEmpty()) {
      return exact;
    }
    // Other passes renumber values, so a line that is the only one of its shape will do.
    return printed.stream()
        .map(Rejected::shape)
        .map(shape ->
            candidates(module, named)
                .filter(line -> shape(plain(module.line(line))).equals(shape))
                .limit(2)
                .boxed()
                .toList())
        .filter(found -> found.size() == 1)
        .map(List::getFirst)
        .sorted()
        .toList();
  }

  private static IntStream candidates(IrModule module, List<IrFunction> named) {
    IntStream lines =
        named.isEmpty()
            ? IntStream.range(0, module.lineCount())
            : named.stream().flatMapToInt(f -> IntStream.rangeClosed(f.first(), f.last()));
    return lines.filter(line -> !module.isDebugLine(line));
  }

  private static Set<String> instructions(Failure failure) {
    var printed = new HashSet<String>();
    for (Excerpt excerpt : failure.ir()) {
      IrModule snippet = IrModule.of(excerpt.text());
      for (int i = 0; i < snippet.lineCount(); i++) {
        String line = snippet.line(i).strip();
        if (line.startsWith(MACHINE_INSTRUCTION)) {
          printed.add(plain(line.substring(MACHINE_INSTRUCTION.length())));
        } else if (snippet.functionAt(i).isEmpty() && isInstruction(line)) {
          printed.add(plain(line));
        }
      }
    }
    return printed;
  }

  private static boolean isInstruction(String line) {
    List<Token> tokens = IrLexer.tokens(line);
    return !tokens.isEmpty()
        && (tokens.getFirst().isReference() || Character.isLowerCase(line.charAt(0)))
        && tokens.stream().anyMatch(token -> token.kind() == Token.Kind.OPCODE);
  }

  private static String plain(String line) {
    return NUMBERED.matcher(line.strip()).replaceAll("");
  }

  private static String shape(String line) {
    return VALUE_NUMBER.matcher(line).replaceAll("%");
  }
}
