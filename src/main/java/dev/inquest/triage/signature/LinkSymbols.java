package dev.inquest.triage.signature;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Failure;
import dev.inquest.model.Symbol;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The symbols of a failed link, spelled alike for every linker. */
final class LinkSymbols {
  private static final Pattern BEFORE_NAME =
      Pattern.compile("^.*?\\b__(?:cdecl|thiscall|stdcall|fastcall|vectorcall) ");
  private static final Pattern NOISE =
      Pattern.compile(
          "\\b(?:class|struct|enum|union) |\\b__(?:1|cxx11|ndk1)::|__ptr64|\\[abi:\\w++]");
  private static final Pattern C_DECORATION =
      Pattern.compile("^(?:__imp_)?_?|@\\d++$|@@?[A-Z].*+$");

  private LinkSymbols() {}

  static SortedSet<String> of(Failure failure) {
    var names = new TreeSet<String>();
    for (Symbol symbol : failure.symbols()) {
      if (symbol.role() != Symbol.Role.SUBJECT) {
        names.add(words(symbol));
      }
    }
    return names;
  }

  /** The one that the linker reported first; the failure must have one. */
  static String first(Failure failure) {
    return failure.symbols().stream()
        .filter(symbol -> symbol.role() != Symbol.Role.SUBJECT)
        .map(LinkSymbols::words)
        .findFirst()
        .orElseThrow();
  }

  private static String words(Symbol symbol) {
    String problem = symbol.role() == Symbol.Role.UNDEFINED ? "undefined " : "duplicate ";
    return problem + spelling(symbol.demangled().replace("__declspec(dllimport) ", ""));
  }

  /** Parameters and template arguments stay: two overloads are two symbols. */
  private static String spelling(String name) {
    if (!name.contains("(")) {
      String data = name.contains("<") ? name : Demangler.canonical(name);
      return C_DECORATION.matcher(data).replaceAll("");
    }
    String text = NOISE.matcher(BEFORE_NAME.matcher(name).replaceFirst("")).replaceAll("");
    return text.replace("(void)", "()").replaceAll(" (?!\\w)|(?<!\\w) ", "");
  }
}
