package dev.inquest.report.content;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.report.page.Printable;
import dev.inquest.triage.Headline;
import dev.inquest.triage.signature.Fingerprint;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A report's title, and the words with which to search for duplicates. */
public final class Titles {
  /** Lists of issues show about this much, and no tracker allows less. */
  private static final int LONGEST = 150;

  /** An address differs in every run. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?: (?:on|at) (?:unknown )?address)? 0x\\p{XDigit}{9,16}\\b:?");

  /** rustc's {@code DefId(0:21 ~ pool[cba8]::flush)}, whose numbers differ in every build. */
  private static final Pattern DEFINITION =
      Pattern.compile("(?<=DefId\\()\\d++:\\d++ ~ (\\w++)\\[\\p{XDigit}++]");

  private static final int SEARCH_WORDS = 8;
  private static final Pattern WORD = Pattern.compile("\\b[A-Za-z_][A-Za-z0-9_]{2,}+");
  private static final Set<String> STOP_WORDS =
      Set.of(
          "and",
          "not",
          "the",
          "but",
          "isn",
          "for",
          "crash",
          "below",
          "redacted",
          "user",
          "host",
          "home");

  private Titles() {}

  /** {@code clang crashed in Module Verifier: Function has token parameter…}. */
  public static String plain(Material material) {
    Failure failure = material.failure();
    Headline headline = material.headline();
    if (failure == null || headline == null) {
      return material.subject().title();
    }
    Frame blamed = failure.blamedFrame();
    String error =
        failure.kind() == Failure.Kind.SANITIZER ? Fingerprint.of(failure).gist().text() : "";
    if (!error.isEmpty() && blamed != null && blamed.function() != null) {
      return error + " in " + Demangler.shortForm(blamed.function());
    }
    String event = material.isOfDump() ? event(material) : headline.title();
    return hasMessage(failure) ? event + ": " + headline.message() : event;
  }

  /** The case's title, unless that is about another of its failures. */
  private static String event(Material material) {
    Headline headline = material.headline();
    return headline == null || material.disclosure().choices().failure() == 0
        ? material.subject().title()
        : headline.title();
  }

  static boolean hasMessage(Failure failure) {
    return failure.message() != null
        || failure.details().containsKey(Failure.SIGNAL)
        || failure.kind() == Failure.Kind.LINK_ERROR;
  }

  /** {@code " in f(…)"} if the message, such as a bare signal, fits thousands of reports. */
  public static String placeIfVague(Failure failure) {
    Frame blamed = failure.blamedFrame();
    return blamed == null || blamed.function() == null || Fingerprint.of(failure).hasMessage()
        ? ""
        : " in " + Demangler.shortForm(blamed.function());
  }

  public static String fitted(String title) {
    String line = ADDRESS.matcher(Printable.line(title)).replaceAll("");
    line = DEFINITION.matcher(line).replaceAll("$1").strip();
    return Printable.clip(StringUtils.stripEnd(line, ",:;"), LONGEST);
  }

  /**
   * What other reports of the bug are likely to hold. They are bare words, so that none is an
   * operator of the search, and come from the signature, which has none of the user's own names.
   */
  public static String searchWords(Material material) {
    Failure failure = material.failure();
    return WORD.matcher(failure == null ? material.subject().title() : failure.signature())
        .results()
        .map(MatchResult::group)
        .filter(word -> !STOP_WORDS.contains(word.toLowerCase(Locale.ROOT)))
        .distinct()
        .limit(SEARCH_WORDS)
        .collect(Collectors.joining(" "));
  }
}
