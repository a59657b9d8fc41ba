package dev.inquest.text.compilers;

import dev.inquest.model.Span;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.match.Regex;

/** The names of functions as LLVM IR spells them. */
final class IrNames {
  private static final Regex GLOBAL = Regex.of("@(\"[^\"]++\"|[\\w.$]++)");

  private IrNames() {}

  /**
   * Without the {@code @}, the quotes, and the {@code \01} that tells LLVM not to mangle the name.
   */
  static String plain(String name) {
    String bare = name.startsWith("@") ? name.substring(1) : name;
    if (bare.length() > 2 && bare.startsWith("\"") && bare.endsWith("\"")) {
      bare = bare.substring(1, bare.length() - 1);
    }
    return bare.startsWith("\\01") ? bare.substring(3) : bare;
  }

  /**
   * Takes the first function named in the instruction as the one being compiled, unless that is
   * known already.
   */
  static void subject(Fragment error, String instruction, Span span) {
    String name = error.hasSymbols() ? null : GLOBAL.group(instruction);
    if (name != null && !name.startsWith("llvm.")) {
      error.symbol(plain(name), Role.SUBJECT, span);
    }
  }
}
