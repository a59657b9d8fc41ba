package dev.inquest.demangle.spelling;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A demangled name, from any demangler, compiler or debugger.
 *
 * @param text the name without its suffix, with Rust's escapes undone
 * @param suffix such as ".cold.1" or "@plt", or empty
 */
public record Spelling(String text, String suffix) {
  private static final String GNU_CLONE = " [clone ";
  private static final String BLOCK = "_block_invoke";
  private static final int MAX_SUFFIXES = 32;

  public static Spelling of(String spelled) {
    String text = withoutPlace(spelled.strip());
    int end = linkerSuffix(text);
    var suffix = new StringBuilder(text.substring(end));
    for (int i = 0; i < MAX_SUFFIXES; i++) {
      boolean gnu = text.startsWith("]", end - 1);
      int mark =
          gnu || text.startsWith(")", end - 1)
              ? text.lastIndexOf(gnu ? GNU_CLONE : " (.", end - 1)
              : -1;
      int start = mark + (gnu ? GNU_CLONE.length() : 2);
      if (mark <= 0 || start >= end - 1 || !isSuffix(text, start, end - 1)) {
        break;
      }
      suffix.insert(0, text, start, end - 1);
      end = mark;
    }
    text = text.substring(0, end);
    int bare = Suffix.start(text);
    if (bare > 0 && isSuffix(text, bare, end)) {
      suffix.insert(0, text, bare, end);
      text = text.substring(0, bare);
    }
    return new Spelling(text.indexOf('$') < 0 ? text : RustEscapes.undo(text), suffix.toString());
  }

  public NameParts parts() {
    NameParts parts = declaration();
    return parts == null
        ? new NameParts("", "", List.of(new NameComponent(text, null)), null, "", suffix)
        : new NameParts(
            parts.lead(),
            parts.type(),
            parts.path(),
            parts.parameters(),
            parts.qualifiers(),
            suffix);
  }

  public String shortForm() {
    NameParts parts = declaration();
    String name;
    if (parts != null) {
      name = Paths.brief(parts);
    } else if (isDotted()) {
      name = SwiftSpelling.brief(text);
    } else {
      name = isLiteral() ? text : TypeShortener.withArguments(text, TypeShortener.ELIDED_ARGUMENTS);
    }
    int linker = suffix.indexOf('@') < 0 ? suffix.length() : suffix.indexOf('@');
    return name
        + (linker == 0 ? "" : " (" + suffix.substring(0, linker) + ")")
        + suffix.substring(linker);
  }

  public String canonical() {
    int block = text.lastIndexOf(BLOCK);
    if (block > 0 && isSuffix(text, block, text.length())) {
      return text.substring(isObjectiveC() ? methodStart() : 0, block) + BLOCK;
    }
    NameParts parts = declaration();
    if (parts != null) {
      return Paths.canonical(parts);
    }
    return isDotted()
        ? SwiftSpelling.canonical(text)
        : isLiteral() ? text : TypeShortener.withArguments(text, "");
  }

  /** Whether the text is surely a qualified name or a declaration, and no sentence or code. */
  public boolean isOnlyAName() {
    NameParts parts =
        text.contains("::") && ";:,.{".indexOf(text.charAt(text.length() - 1)) < 0
            ? declaration()
            : null;
    return parts != null
        && DeclarationReader.isAllTypes(parts.type())
        && DeclarationReader.isAllTypes(parts.qualifiers());
  }

  private @Nullable NameParts declaration() {
    return isLiteral() || isDotted() ? null : DeclarationReader.read(text, 0);
  }

  /** Objective-C methods, string literals and damaged names have nothing to leave out. */
  private boolean isLiteral() {
    return isObjectiveC() || isMangled() || text.endsWith("\"") || text.endsWith("\"...");
  }

  /** It could not be demangled. */
  private boolean isMangled() {
    return text.startsWith("?") && !text.startsWith("?A0x");
  }

  private boolean isObjectiveC() {
    int method = methodStart();
    return text.startsWith("-[", method) || text.startsWith("+[", method);
  }

  /** A block is named {@code __23-[Class method]_block_invoke_2}. */
  private int methodStart() {
    int at = 0;
    while (at < text.length() && (text.charAt(at) == '_' || Character.isDigit(text.charAt(at)))) {
      at++;
    }
    return at;
  }

  private boolean isDotted() {
    if (isLiteral()) {
      return false;
    }
    if (text.endsWith(":)") || text.contains("closure #")) {
      return true;
    }
    if (text.indexOf('.') < 0 && !text.contains(" -> ")) {
      return false;
    }
    var brackets = new Brackets(text);
    return brackets.find("::", 0, text.length()) < 0
        && (brackets.find(".", 0, text.length()) > 0
            || brackets.find(" -> ", 0, text.length()) > 0);
  }

  /** Without WinDbg's {@code module!} in front and the offset behind. */
  private static String withoutPlace(String text) {
    int offset = text.lastIndexOf("+0x");
    int end =
        offset > 0 && PartNames.isHex(text, offset + 3, text.length()) ? offset : text.length();
    int bang = text.indexOf('!');
    boolean module = bang > 0 && bang + 1 < end && isModule(text.substring(0, bang));
    // With no function, the offset is all that tells two places in a module apart.
    return module ? text.substring(bang + 1, end) : text;
  }

  private static boolean isModule(String word) {
    return !word.equals("operator") && isSuffix(word.replace('-', '_'), 0, word.length());
  }

  /** Where {@code @plt} or {@code @@VERSION} starts, else the length. */
  private static int linkerSuffix(String text) {
    int at = text.lastIndexOf('@');
    if (at <= 0 || at + 1 == text.length() || !isSuffix(text, at + 1, text.length())) {
      return text.length();
    }
    boolean known = text.startsWith("plt", at + 1) || Character.isUpperCase(text.charAt(at + 1));
    int start = text.charAt(at - 1) == '@' ? at - 1 : at;
    return known && start > 0 && text.charAt(0) != '?' ? start : text.length();
  }

  private static boolean isSuffix(String text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!Brackets.isWord(text.charAt(i)) && text.charAt(i) != '.') {
        return false;
      }
    }
    return true;
  }
}
