package dev.inquest.text.linkers;

import dev.inquest.command.Family;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** Links that fail over something other than a symbol: a missing library, a relocation, a size. */
public final class OtherLinkErrors implements Dialect {
  /** The linker's name, and what it says. GNU ld and Apple's do not call their errors errors. */
  private static final Shape SAID =
      Shape.of(
          "(?:^|[\\s/\\\\`.-])(ld\\.lld|ld64\\.lld|lld-link|wasm-ld|rust-lld|lld|(?:ld\\.)?mold|ld\\.gold|ld\\.bfd|ld)(?:-\\d++)?(?:\\.exe)?"
              + " ?: ((?:fatal error|error|fatal) ?: ?)?(.+)");

  /** What {@link #SAID} needs, which a word such as "Building" does not hold. */
  private static final Shape LINKER = Shape.of("ld:|ld :|ld\\.|ld-");

  private static final Shape MSVC =
      Shape.of("(?:(?:error|Error|错误|Fehler|erreur)\\s++)(LNK[12]\\d{3})(?: ?: ?|\\t)([^\\t]++)");
  private static final Shape XCODE =
      Shape.of(
          "^(?:error|Error \\(Xcode\\)): ((?:Library|Framework) (?:'.*' not found|not found"
              + " .*)|Building for .*, but linking .*)");

  /** Old versions of GNU ld put only the object file before this. */
  private static final Shape TRUNCATED = Shape.of("\\): (relocation truncated to fit: .+)");

  /** Errors that are causes of their own, whatever else has failed. */
  private static final Shape CAUSE =
      Shape.of(
          "cannot find -l|unable to find library|[Ll]ibrary (?:'.*' )?not found|[Ff]ramework"
              + " (?:'.*' )?not found|relocation (?:R_|truncated|against)|will not fit in"
              + " region|overflowed by|is referenced by DSO|recompile with -fPI|[Bb]uilding for .*,"
              + " but linking");

  private static final Shape NO_NEWS =
      Shape.of(
          "(?:^|: )(?:[Ww]arning|note|NOTE)\\b|: [Ii]n function|^(?:final link failed|too many"
              + " errors|lto-wrapper failed|skipping incompatible|failed to set dynamic"
              + " section|symbol\\(s\\) not|\\d++ duplicate symbol)");
  private static final Shape PLACE = Shape.of("^(?:\\S+?(?::\\([^)]*+\\))?: )++");
  private static final Shape TICK = Shape.of("^[^`]*+`[.,]?$");
  private static final Shape PROBE = Shape.of("cmTC_|conftest");

  @Override
  public List<String> anchors() {
    return List.of(
        "lld: error: ",
        "ld-link: error",
        "cannot find -l",
        "truncated to fit",
        "linker command failed",
        "error LNK1");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if (LINKER.isIn(text) && (m = SAID.in(text)) != null) {
      said(cursor, m);
    } else if ((m = MSVC.in(text)) != null) {
      // What link.exe cannot open is often what a failed project would have made.
      add(cursor, "link", m.group(1) + ": " + m.group(2).strip(), false);
    } else if ((m = XCODE.in(text)) != null || (m = TRUNCATED.in(text)) != null) {
      add(cursor, "ld", m.group(1), true);
    }
  }

  private static void said(Cursor cursor, MatchResult line) {
    String words = line.group(3);
    words = TICK.isIn(words) ? words.substring(0, words.indexOf('`')) : words;
    if (NO_NEWS.isIn(words)) {
      return;
    }
    boolean cause = CAUSE.isIn(words);
    if (cause || line.group(2) != null || Links.endsSoon(cursor)) {
      add(cursor, Family.toolName(line.group(1)), cause ? PLACE.remove(words) : words, cause);
    }
  }

  private static void add(Cursor cursor, String tool, String message, boolean cause) {
    Event link = Links.open(cursor, null);
    if (link == null) {
      link = Links.event(cursor, null, tool, message);
      link.minor = true;
    }
    if (cause && link.minor && !isProbe(cursor)) {
      link.minor = false;
      link.message = message;
    }
    Links.reference(cursor, link, 0);
  }

  /** Configure scripts find out what is installed by letting links fail. */
  private static boolean isProbe(Cursor cursor) {
    return PROBE.isIn(cursor.text(-1)) || PROBE.isIn(cursor.text(2));
  }
}
