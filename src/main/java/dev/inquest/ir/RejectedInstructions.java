package dev.inquest.ir;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Symbol;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds, in a module, the instructions that a verifier printed. */
public final class RejectedInstructions {
  private static final String MACHINE_INSTRUCTION = "- instruction:";

  /** A verifier numbers metadata and attributes differently from a dump of the module. */
  private static final Pattern NUMBERED =
      Pattern.compile(",? ![\\w.]++ !\\d++| #\\d++|^\\d++B\\s++");

  private static final Pattern VALUE_NUMBER = Pattern.compile("%\\d++");

  private RejectedInstructions() {}

  /**
   * Their lines, in order. If the module has a function that the failure names, only that is
   * searched.
   */
  public static List<Integer> lines(IrModule module, Failure failure) {
    Set<String> printed = instructions(failure);
    if (printed.isEmpty()) {
      return List.of();
    }
    List<String> subjects = failure.symbols().stream().map(Symbol::raw).toList();
    List<IrFunction> named =
        module.functions().stream().filter(f -> subjects.contains(f.symbol())).toList();
    var found = new TreeSet<Integer>();
    for (String instruction : printed) {
      String shape = shape(instruction);
      List<Integer> alike =
          candidates(module, named, instruction)
              .filter(line -> shape(plain(module.line(line))).equals(shape))
              .boxed()
              .toList();
      List<Integer> exact =
          alike.stream().filter(line -> plain(module.line(line)).equals(instruction)).toList();
      // Other passes renumber values, so a line that is the only one of its shape will do.
      found.addAll(exact.isEmpty() && alike.size() == 1 ? alike : exact);
    }
    return List.copyOf(found);
  }

  /** The lines that hold the instruction's longest word that no renumbering changes. */
  private static IntStream candidates(IrModule module, List<IrFunction> named, String instruction) {
    String word =
        IrLexer.tokens(instruction).stream()
            .filter(
                token -> token.kind() == IrToken.Kind.GLOBAL || token.kind() == IrToken.Kind.OPCODE)
            .map(IrToken::text)
            .max(Comparator.comparingInt(String::length))
            .orElse(" ");
    return named.isEmpty()
        ? module.linesWith(word, 0, module.lineCount() - 1)
        : named.stream()
            .flatMapToInt(function -> module.linesWith(word, function.first(), function.last()));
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
    List<IrToken> tokens = IrLexer.tokens(line);
    return !tokens.isEmpty()
        && (tokens.getFirst().isReference() || Character.isLowerCase(line.charAt(0)))
        && tokens.stream().anyMatch(token -> token.kind() == IrToken.Kind.OPCODE);
  }

  private static String plain(String line) {
    return NUMBERED.matcher(line.strip()).replaceAll("");
  }

  private static String shape(String line) {
    return VALUE_NUMBER.matcher(line).replaceAll("%");
  }
}
