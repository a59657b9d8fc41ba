package dev.inquest.text.frames;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Frame;
import dev.inquest.text.match.Parentheses;
import dev.inquest.text.match.Regex;
import java.util.Set;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** A run of words on a frame's line that may be the name of its function. */
final class NameCandidate {
  private static final Regex VALID =
      Regex.of(
          "^(?:[\\w:*&@-]++"
              + " ){0,4}?[\\w.$@~#/-]*+(?:::|[(<]\\S)|^[~#.]*+[\\p{L}_$@?][\\w.$@?#!/'-]*+$"
              + "|^operator\\b|^[<(`{](?:\\S*+$|.*::|\\w[\\w ]*+[>)]$)|^[-+]\\[");
  private static final Regex QUALIFIED = Regex.of("::|^_{1,2}[ZR][A-Z]|^\\?\\w|^[-+]\\[");
  private static final Regex MODULE =
      Regex.of(
          "^((?:[A-Za-z]:)?[\\p{L}\\w ./\\\\+-]*[\\p{L}\\w+])(?<!operator)([!`])(?=[^\\s!=(\\[#])");
  private static final Regex VALUES =
      Regex.of(
          "\\((?:(?:[\\w$.]*+|\\(null\\))=| ?[^()=<]++= (?:0x|0n|0y|true|false|class |struct"
              + " )|\\{?0x\\h++\\??[,)}]|\\{\\}|\\.\\.\\.\\)$)");
  private static final Regex TRAILING_WORD =
      Regex.of(" (?<=\\) |\\) const )(?!const|volatile|noexcept|throws|async)[\\w.-]++$");
  private static final Regex RUST_HASH = Regex.of("(?<=\\w)\\[\\h{12,16}\\]|::h\\h{16}\\b");
  private static final Set<String> UNKNOWN =
      Set.of(
          ("|?|??|???|n/a|<unknown>|unknown|Unknown|<null>|null|<redacted>|No symbol|<unresolved>"
                  + "|<unknown function>|unknown function|UnknownFunction|<no info>|<unavailable>"
                  + "|<unknown module>|unknown line|unknown file|function-name not available"
                  + "|Missing|<symbolication failed>")
              .split("\\|", -1));

  private final String line;
  final boolean introduced;
  private int start;
  int end;
  int words;
  @Nullable Long offset;

  /** True for {@code name + 0x12}, which is how Breakpad prints a module and offset. */
  boolean spaced;

  /** Whether the frame's address is the next column. */
  boolean beforeAddress;

  /** Whether it is the function that the frame's own was inlined into. */
  boolean host;

  NameCandidate(String line, int start, int end, boolean introduced) {
    this.line = line;
    this.start = start;
    this.end = end;
    this.introduced = introduced;
  }

  static boolean isUnknown(String text) {
    return UNKNOWN.contains(text) || text.startsWith("___lldb_unnamed_symbol");
  }

  static boolean hasModule(String text) {
    MatchResult module = MODULE.in(text);
    // Android names a library inside a package in the same way.
    return module != null && !module.group(1).endsWith(".apk");
  }

  void add(int wordEnd) {
    end = wordEnd;
    words++;
  }

  String text() {
    return line.substring(start, end);
  }

  /**
   * Removes the module from {@code module!name} or lldb's {@code module`name}, and returns the
   * match.
   */
  @Nullable MatchResult takeModule() {
    MatchResult module = MODULE.in(text());
    start += module == null ? 0 : module.end();
    return module;
  }

  boolean isValid() {
    String text = text();
    boolean statement = ";{}:".indexOf(line.charAt(end - 1)) >= 0 || Parentheses.unclosed(text) < 0;
    return (VALID.isIn(text) && !statement)
        || (QUALIFIED.isIn(text) && (words <= 1 || text.endsWith("}")))
        || isUnknown(text);
  }

  /** True if it cannot be an English word: it is scoped or mangled, or has an offset. */
  boolean isQualified() {
    return offset != null || QUALIFIED.isIn(text());
  }

  int likelihood() {
    return host
        ? 0
        : 1
            + (introduced ? 4 : 0)
            + (isQualified() || hasModule(text()) ? 2 : 0)
            + (isValid() ? 1 : 0);
  }

  /** Gives the frame its function, demangled, and without the values of its arguments. */
  static Frame.Builder give(Frame.Builder frame, String text, @Nullable Long offset) {
    String name = text.endsWith(")") ? text : TRAILING_WORD.remove(text);
    MatchResult values = VALUES.in(name);
    if (values != null) {
      int open = name.endsWith(")") ? Parentheses.opening(name, name.length() - 1) : -1;
      name = name.substring(0, open < 0 ? values.start() : Math.min(open, values.start()));
    }
    if (isUnknown(name)) {
      return frame;
    }
    String full = name.contains(" ") ? name : Demangler.full(name);
    return frame
        .function(RUST_HASH.remove(full))
        .mangled(full.equals(name) ? null : name)
        .functionOffset(offset);
  }
}
