package dev.inquest.ir;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Where a value, block, global, type or metadata node is defined and used.
 *
 * @param uses lines, in order, without the definition's
 */
public record References(String key, OptionalInt definition, List<Integer> uses) {
  /** Of a token on a line. Locals are sought in the line's function, all else everywhere. */
  public static References of(IrModule module, int line, IrToken token) {
    String key = token.key();
    Optional<IrFunction> function = module.functionAt(line);
    boolean register = key.startsWith("$") && function.filter(IrFunction::machine).isPresent();
    boolean local =
        function.isPresent() && (register || key.startsWith("%")) && !isType(module, key);
    int first = local ? function.get().first() : 0;
    int last = local ? function.get().last() : module.lineCount() - 1;
    // A label is spelled without the sigil of its uses.
    List<Integer> mentions =
        module
            .linesWith(key.startsWith("%") ? key.substring(1) : key, first, last)
            .filter(
                at ->
                    module.tokens(at).stream()
                        .anyMatch(t -> t.isReference() && t.key().equals(key)))
            .boxed()
            .toList();
    OptionalInt definition =
        local
            ? mentions.stream()
                .mapToInt(at -> at)
                .filter(at -> at == first || defines(module.tokens(at), key))
                .findFirst()
            : module.definition(key);
    return new References(
        key, definition, mentions.stream().filter(at -> at != definition.orElse(-1)).toList());
  }

  private static boolean isType(IrModule module, String key) {
    return !IrToken.isDigit(key, 1)
        && module.definition(key).stream().anyMatch(line -> module.line(line).contains("= type "));
  }

  /** Whether the key is the line's label, or stands before its equals sign. */
  static boolean defines(List<IrToken> tokens, String key) {
    boolean seen = false;
    for (IrToken token : tokens) {
      if (token.kind() == IrToken.Kind.LABEL) {
        return token.key().equals(key);
      }
      if (token.kind() == IrToken.Kind.OPCODE) {
        return false;
      }
      if (token.kind() == IrToken.Kind.PLAIN && token.text().contains("=")) {
        return seen;
      }
      seen |= token.isReference() && token.key().equals(key);
    }
    return false;
  }
}
