package dev.inquest.demangle.spelling;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the name that a C++ declaration or a Rust path is about. */
final class DeclarationReader {
  private static final int MAX_DEPTH = 32;

  /** Their parentheses are no parameter list. */
  private static final Set<String> SPECIFIERS =
      Set.of("decltype", "typeof", "__attribute__", "__declspec", "__ptrauth", "_BitInt");

  private static final Set<String> TYPE_WORDS =
      Set.of(
          "class",
          "struct",
          "union",
          "enum",
          "const",
          "static",
          "extern",
          "void",
          "bool",
          "char",
          "wchar_t",
          "char8_t",
          "char16_t",
          "char32_t",
          "short",
          "int",
          "long",
          "__int64",
          "float",
          "double",
          "unsigned",
          "auto",
          "__cdecl",
          "__thiscall",
          "__stdcall",
          "__fastcall",
          "__ptr64",
          "signed",
          "volatile",
          "noexcept",
          "virtual",
          "public:",
          "protected:",
          "private:",
          "[thunk]:");

  private DeclarationReader() {}

  /** Null when the text is something else, such as a debugger's remark. */
  static @Nullable NameParts read(String spelled, int depth) {
    if (depth > MAX_DEPTH) {
      return null;
    }
    String lead = spelled.substring(0, leadLength(spelled));
    var brackets = new Brackets(spelled.substring(lead.length()));
    String text = brackets.text;
    PathReader name = null;
    boolean typed = false;
    boolean words = false;
    for (int at = 0; at < text.length() && text.charAt(at) != ')'; ) {
      if (" *&:,".indexOf(text.charAt(at)) >= 0) {
        at++;
      } else if (brackets.opens(at, '(') && !text.startsWith("::", brackets.after(at))) {
        if (name != null && isSpecifier(name)) {
          at = brackets.after(at);
        } else if (isDeclarator(brackets, at)) {
          at++;
        } else {
          return name == null || lead.startsWith("typeinfo")
              ? null
              : parts(lead, brackets, name, at);
        }
      } else {
        var next = new PathReader(brackets, at, depth);
        at = Math.max(next.at, at + 1);
        if (next.path.isEmpty()) {
          continue;
        }
        if (next.parameters >= 0 && !isSpecifier(next)) {
          return parts(lead, brackets, next, next.parameters);
        }
        String last = next.path.getLast().name();
        if (name != null && last.startsWith("`RTTI Type")) {
          name.path.addAll(next.path);
        } else if (name == null || !last.equals("const")) {
          words = name != null;
          typed |= name != null && isType(name);
          name = next;
        }
      }
    }
    if (name == null) {
      return null;
    }
    boolean declares =
        lead.startsWith("typeinfo") ? !words && name.at == text.length() : !words || typed;
    return declares ? parts(lead, brackets, name, -1) : null;
  }

  private static NameParts parts(String lead, Brackets brackets, PathReader name, int list) {
    List<String> parameters = list < 0 ? null : brackets.items(list);
    if (List.of("void").equals(parameters)) {
      parameters = List.of();
    }
    String rest = list < 0 ? "" : brackets.text.substring(brackets.after(list));
    return new NameParts(
        lead,
        brackets.text.substring(0, name.start).strip(),
        List.copyOf(name.path),
        parameters,
        rest.startsWith(")") ? "" : rest.strip(),
        "");
  }

  /** The length of words such as "guard variable for " or "non-virtual thunk to ". */
  private static int leadLength(String text) {
    int length = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ' ') {
        if (text.startsWith(" for", i - 4)
            || text.startsWith(" to", i - 3)
            || text.startsWith(" in", i - 3)) {
          length = i + 1;
        }
      } else if (!Character.isLetterOrDigit(c) && c != '-' && c != '#') {
        break;
      }
    }
    return length;
  }

  /** Whether each word is a keyword, a template or a qualified name. */
  static boolean isAllTypes(String text) {
    for (String word : TypeShortener.withArguments(text, "::").split("[ *&(]+")) {
      if (!word.isEmpty() && !word.contains("::") && !TYPE_WORDS.contains(word)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSpecifier(PathReader name) {
    return SPECIFIERS.contains(name.path.getLast().name());
  }

  private static boolean isType(PathReader name) {
    NameComponent last = name.path.getLast();
    return name.path.size() > 1 || last.arguments() != null || TYPE_WORDS.contains(last.name());
  }

  /** The parentheses around the name in {@code void (*signal(int))(int)}. */
  private static boolean isDeclarator(Brackets brackets, int opener) {
    int next = brackets.after(opener);
    next += brackets.at(next) == ' ' ? 1 : 0;
    int closer = brackets.closer(opener);
    return (brackets.at(next) == '(' || brackets.at(next) == '[')
        && !brackets.text.startsWith("[with ", next)
        && (brackets.find("*", opener + 1, closer) >= 0
            || brackets.find("&", opener + 1, closer) >= 0);
  }
}
