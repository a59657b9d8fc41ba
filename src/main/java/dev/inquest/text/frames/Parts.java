package dev.inquest.text.frames;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Frame;
import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Brackets;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Takes a frame's text apart from the right. A C++ name can hold almost anything, so it is what
 * remains when the rest has been peeled off.
 */
final class Parts {
  private static final Shape BUILD_ID = Shape.of(" ?\\(BuildId: ?(\\h++)\\)$");
  private static final Shape MODULE_OFFSET =
      Shape.of("^(.+?)(?::(?:x86_64h?|arm64e?|i386))? ?\\+ ?(0x\\h++)$");
  private static final Shape TRAILING_MODULE =
      Shape.of("(?:^(?=/)| <++)([^\\s<>]*?)>*+\\+(0x\\h++)$");
  private static final Shape MODULE =
      Shape.of("^(?:/[^\\s:]++|\\S+\\.(?:so[.\\d]*+|dylib|dll|exe))$");
  private static final Shape LINE = Shape.of(":(\\d++|\\?)(?::(\\d++))?([)\\]]?)$");
  private static final Shape FILE_ALONE =
      Shape.of("[\\w-]\\.(?:[cCmhS]|cc|cpp|cxx|mm|hpp|inc|rs|swift)$");
  private static final Shape ROOT = Shape.of(" (?:[A-Za-z]:[\\\\/]|/[\\w.]|\\.\\.?[/\\\\])");
  private static final Shape FUNCTION_OFFSET = Shape.of(" ?\\+ ?(0x\\h++|\\d++)(?:/0x\\h++)?$");
  private static final Shape RUST_HASH = Shape.of("(?<=\\w)\\[\\h{12,16}\\]|::h\\h{16}\\b");
  private static final Shape NAME =
      Shape.of(
          "^(?:[\\w:*&]++"
              + " ){0,2}?[\\w.$@~]*+(?:::|[(<]\\S)|^~?[\\w.$@?]++$|^operator\\b|^[<(`{]\\S|^[-+]\\[");
  private static final Set<String> UNKNOWN =
      Set.of(
          "",
          "??",
          "???",
          "?",
          "n/a",
          "<unknown>",
          "(unknown)",
          "<null>",
          "(null)",
          "<redacted>",
          "No symbol",
          "(No symbol)",
          "<unresolved>",
          "<unknown function>",
          "<no info>",
          "[unknown]",
          "<unavailable>");

  final Frame.Builder frame;
  String rest;
  private @Nullable String buildId;
  private @Nullable Long callerAddress;

  Parts(String text) {
    this(text, Frame.builder());
  }

  Parts(String text, Frame.Builder frame) {
    this.rest = text.strip();
    this.frame = frame;
  }

  /** Takes off the end that the shape matches. */
  @Nullable MatchResult peel(Shape end) {
    MatchResult match = end.in(rest);
    if (match != null) {
      keep(match.start());
    }
    return match;
  }

  void keep(int length) {
    rest = rest.substring(0, length).stripTrailing();
  }

  /** Takes off a last group in parentheses that stands apart from the name, if it has the shape. */
  @Nullable MatchResult peelGroup(Shape inside) {
    int open = rest.endsWith(")") ? Brackets.opening(rest, rest.length() - 1) : -1;
    if (open < 0 || (open > 0 && rest.charAt(open - 1) != ' ')) {
      return null;
    }
    MatchResult match = inside.in(rest.substring(open + 1, rest.length() - 1));
    if (match != null) {
      keep(open);
    }
    return match;
  }

  void peelBuildId() {
    MatchResult id = peel(BUILD_ID);
    buildId = id == null ? null : id.group(1).toLowerCase(Locale.ROOT);
  }

  /** {@code (libc.so.6+0x3c050)} or {@code (libc.so.6)}. */
  boolean peelModule() {
    MatchResult module = peelGroup(MODULE_OFFSET);
    if (module != null || (module = peel(TRAILING_MODULE)) != null) {
      module(module.group(1)).frame.offset(Numbers.hex(module.group(2)));
    } else if ((module = peelGroup(MODULE)) != null || (module = peel(MODULE)) != null) {
      module(module.group());
    }
    return module != null;
  }

  /** {@code file:line:column}, bare, after "at" or in brackets. The path may hold spaces. */
  boolean peelLocation() {
    MatchResult line = LINE.in(rest);
    if (line == null && !(rest.contains(" ") && FILE_ALONE.isIn(rest))) {
      return false;
    }
    String before = line == null ? rest : rest.substring(0, line.start());
    String bracket = line == null ? "" : line.group(3);
    int cut =
        switch (bracket) {
          case ")" -> Brackets.opening(rest, rest.length() - 1);
          case "]" -> before.lastIndexOf('[');
          default -> pathStart(before);
        };
    if (cut < 0 && !bracket.isEmpty()) {
      return false;
    }
    boolean numbered = line != null && !line.group(1).equals("?");
    location(
        before.substring(cut + 1),
        line != null && numbered ? line.group(1) : null,
        line == null ? null : line.group(2));
    keep(Math.max(cut, 0));
    if (rest.endsWith(" at") || rest.equals("at")) {
      keep(rest.length() - 2);
    }
    return true;
  }

  /** The index of the space before the path that ends the text, or -1 if the text is the path. */
  private static int pathStart(String text) {
    int space = text.lastIndexOf(' ');
    int at = text.lastIndexOf(" at ");
    if (at >= 0 && text.indexOf(") ", at) < 0) {
      return at + 3;
    }
    var roots = ROOT.all(" " + text);
    if (!roots.isEmpty() && roots.getLast().start() - 1 < space) {
      int root = roots.getLast().start() - 1;
      return text.indexOf("::", root + 1) < 0 && text.indexOf('=', root + 1) < 0 ? root : space;
    }
    return space;
  }

  Parts location(String file, @Nullable String line, @Nullable String column) {
    if (!UNKNOWN.contains(file)) {
      frame.location(Numbers.location(file, line, column));
    }
    return this;
  }

  Parts module(@Nullable String module) {
    if (module != null && !UNKNOWN.contains(module.strip())) {
      frame.module(module.strip());
    }
    return this;
  }

  Parts address(@Nullable String hex) {
    frame.address(Numbers.hex(hex));
    return this;
  }

  Parts callerAddress(@Nullable String hex) {
    callerAddress = Numbers.hex(hex);
    return this;
  }

  boolean isName() {
    return UNKNOWN.contains(rest) || NAME.isIn(rest);
  }

  /** What remains is the function, maybe mangled, and maybe with an offset. */
  Parts name() {
    MatchResult offset = peel(FUNCTION_OFFSET);
    if (UNKNOWN.contains(rest)) {
      return this;
    }
    String full = rest.contains(" ") ? rest : Demangler.full(rest);
    frame
        .function(RUST_HASH.remove(full))
        .mangled(full.equals(rest) ? null : rest)
        .functionOffset(offset == null ? null : Numbers.either(offset.group(1)));
    return this;
  }

  FrameLine line(Layout layout, @Nullable String number, Certainty certainty) {
    Integer parsed = Numbers.decimal(number);
    return new FrameLine(
        layout,
        parsed == null ? FrameLine.UNNUMBERED : parsed,
        frame.build(),
        certainty,
        buildId,
        callerAddress);
  }
}
