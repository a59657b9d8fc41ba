package dev.inquest.text.linkers;

import dev.inquest.command.Family;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Links that fail over something other than a symbol: a missing library, a relocation, a size. */
public final class OtherLinkErrors {

  /** Errors that are a root cause, and never just follow from another failure. */
  private static final Regex CAUSE =
      Regex.of(
          "cannot find -l|unable to find library|[Ll]ibrary (?:'.*' )?not found|[Ff]ramework"
              + " (?:'.*' )?not found|relocation (?:R_|truncated|against)|will not fit in"
              + " region|overflowed by|is referenced by DSO|recompile with -fPI|[Bb]uilding for .*,"
              + " but linking");

  private static final Regex NOT_AN_ERROR =
      Regex.of(
          "(?:^|: )(?:[Ww]arning|note|NOTE)\\b|: [Ii]n function|^(?:final link failed|too many"
              + " errors|lto-wrapper failed|skipping incompatible|failed to set dynamic"
              + " section|symbol\\(s\\) not|\\d++ duplicate symbol)");
  private static final Regex PLACE = Regex.of("^(?:\\S+?(?::\\([^)]*+\\))?: )++");
  private static final Regex CLOSING_BACKTICK = Regex.of("^[^`]*+`[.,]?$");
  private static final Regex ERROR =
      Regex.of("ld(?:-link|\\.exe|\\.gold|\\.bfd)?: (?:fatal|error)");
  private static final Regex PROBE = Regex.of("cmTC_|conftest");

  /** The linker's name and its message. GNU ld and Apple's ld do not print "error:". */
  private static final Regex LINKER_LINE =
      Regex.of(
          "(?:^|[\\s/\\\\`.-])(ld\\.lld|ld64\\.lld|lld-link|wasm-ld|rust-lld|lld|(?:ld\\.)?mold|ld\\.gold|ld\\.bfd|ld)(?:-\\d++)?(?:\\.exe)?"
              + " ?: ((?:fatal error|error|fatal) ?: ?)?(.+)");

  public static final List<Rule> RULES =
      List.of(
          Rule.any(OtherLinkErrors::linkerLine).foundBy(CAUSE, FailedLinks.END, ERROR),
          // What link.exe cannot open is often what a failed project would have made.
          Rule.opens(
              "(?:[Ee]rror|错误|Fehler|erreur)(?:  ?|\t)(LNK[12]\\d{3})(?: ?: ?|\\t)([^\\t]++)",
              (cursor, m) -> add(cursor, "link", m.group(1) + ": " + m.group(2).strip(), false)),
          Rule.opens(
              "^(?:error|Error \\(Xcode\\)): ((?:Library|Framework) (?:'.*' not found|not found"
                  + " .*)|Building for .*, but linking .*)",
              (cursor, m) -> add(cursor, "ld", m.group(1), true)),
          // Old versions of GNU ld put only the object file before this.
          Rule.opens(
              "\\): (relocation truncated to fit: .+)",
              (cursor, m) -> add(cursor, "ld", m.group(1), true)));

  private OtherLinkErrors() {}

  private static @Nullable Fragment linkerLine(LineCursor cursor) {
    MatchResult line = cursor.text().contains("ld") ? LINKER_LINE.in(cursor.text()) : null;
    if (line == null) {
      return null;
    }
    String words = line.group(3);
    words = CLOSING_BACKTICK.isIn(words) ? words.substring(0, words.indexOf('`')) : words;
    boolean cause = CAUSE.isIn(words);
    return !NOT_AN_ERROR.isIn(words)
            && (cause || line.group(2) != null || FailedLinks.endsSoon(cursor))
        ? add(cursor, Family.toolName(line.group(1)), cause ? PLACE.remove(words) : words, cause)
        : null;
  }

  private static Fragment add(LineCursor cursor, String tool, String message, boolean cause) {
    Event link = FailedLinks.open(cursor, null);
    Fragment error = FailedLinks.error(cursor, null, tool, message).context(cursor.excerpt(0));
    boolean minor = link == null || link.isMinor();
    return minor && cause && !isProbe(cursor)
        ? error.overriding().minor(false)
        : error.minor(minor);
  }

  /** Configure scripts find out what is installed by letting links fail. */
  private static boolean isProbe(LineCursor cursor) {
    return PROBE.isIn(cursor.text(-1)) || PROBE.isIn(cursor.text(2));
  }
}
