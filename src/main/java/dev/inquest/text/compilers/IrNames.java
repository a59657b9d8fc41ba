package dev.inquest.text.compilers;

import dev.inquest.model.Span;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.match.Regex;

/** The names of functions as LLVM IR spells them. */
final class IrNames {
  private static final Regex GLOBAL = Regex.of("@(\"[^\"]++\"|[\\w.$]++)");

  private IrNames() {}

  /** Without the {@code @}, the quotes, and the mark that stops LLVM from mangling it further. */
  static String plain(String name) {
    String bare = name.startsWith("@") ? name.substring(1) : name;
    if (bare.length() > 2 && bare.startsWith("\"") && bare.endsWith("\"")) {
      bare = bare.substring(1, bare.length() - 1);
    }
    return bare.startsWith("\\01") ? bare.substring(3) : bare;
  }

  /** When nothing else names what was being compiled, the first function in the IR will do. */
  static void subject(Fragment error, String instruction, Span span) {
    String name = error.hasSymbols() ? null : GLOBAL.group(instruction);
    if (name != null && !name.startsWith("llvm.")) {
      error.symbol(plain(name), Role.SUBJECT, span);
    }
  }
}
