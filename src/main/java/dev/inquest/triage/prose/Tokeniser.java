package dev.inquest.triage.prose;

import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a sentence at spaces and punctuation, and classifies each piece as a word, version, flag
 * or change.
 */
final class Tokeniser {
  private static final String PRODUCT =
      "(?i)(clang|llvm|lld|gcc|g\\+\\+|rustc?|swift|xcode|msvc)(?:\\+\\+)?";
  private static final String RELEASE = "(?:\\.\\d{1,3}){0,2}(?:[_-]?rc\\d++)?";
  private static final Regex PIECE =
      Regex.of("[(),;:?]|[^\\s(),;:?`\"*]++(?:[,:?]++[^\\s(),;:?`\"*]++)*+");
  private static final Regex AROUND = Regex.of("^['‘\\[]++|[.!'’\\]]++$");
  private static final Regex NEGATED = Regex.of("^(\\w+?)(?:n['’]t|(?<=can)not)$");
  private static final Regex PRODUCT_ALONE = Regex.of("^" + PRODUCT + "$");
  private static final Regex NAMED = Regex.of("^" + PRODUCT + "[ -]?v?(\\d{1,2}" + RELEASE + ")$");
  private static final Regex NUMBER = Regex.of("^v?(\\d{1,2}\\.(?!0\\d)\\d{1,3}" + RELEASE + ")$");
  private static final Regex NIGHTLY = Regex.of("^(nightly-20\\d\\d-\\d\\d-\\d\\d)");
  private static final Regex TAKES_FLAG =
      Regex.of("^-(?:mllvm|Xclang|Xllvm|Xfrontend|Xswiftc|[CZ])$");
  private static final Regex FLAG =
      Regex.of(
          "^(?:\\w++=['\"]?)?((?:-Wl,[\\w,=-]+|-\\w++ -{0,2}[a-z][\\w-]++|--?[A-Za-z][\\w+-]++|-g"
              + "|/(?:O[dbx12][0-3]?|d2\\w++-?|GL-|Zc:\\w++-?))(?:=[\\w,+-]++(?:\\.\\d++)*+)?)$");

  /** A hash, also in a link or after {@code git describe}'s "-g"; a pull request; a review. */
  private static final Regex CHANGE =
      Regex.of(
          "^(?:.*(?:-g|/rG|/commits?/|id=|@))?(?=\\d*+[a-f])(?=[a-f]*+\\d)([0-9a-f]{7,40}+)(?:$|[#?\\]])"
              + "|^[\\w/-]*+(#\\d{3,7})$|/pull/(\\d++)|(?:^|org/)((?:rL?|D)\\d{5,6})$");

  /**
   * A long remark or a commit's subject in parentheses. It is dropped, as it would separate a
   * commit from the words that blame it.
   */
  private static final Regex PARENTHESIS = Regex.of(" \\((?:[^()\\d]{20,}+|\"[^\"]*+\")\\)");

  private Tokeniser() {}

  static List<ProseToken> tokens(String sentence) {
    List<String> pieces =
        PIECE.all(PARENTHESIS.remove(sentence)).stream()
            .map(piece -> AROUND.remove(piece.group()))
            .filter(piece -> !piece.isEmpty())
            .toList();
    var tokens = new ArrayList<ProseToken>();
    for (int at = 0; at < pieces.size(); at++) {
      String piece = pieces.get(at);
      boolean product = PRODUCT_ALONE.isIn(piece);
      int next =
          product && at + 2 < pieces.size() && pieces.get(at + 1).equals("version")
              ? at + 2
              : at + 1;
      ProseToken pair =
          next < pieces.size() && (product || TAKES_FLAG.isIn(piece))
              ? special(piece + " " + pieces.get(next))
              : null;
      ProseToken special = pair != null ? pair : special(piece);
      at = pair != null ? next : at;
      String lower = piece.toLowerCase(Locale.ROOT);
      String verb = NEGATED.group(lower);
      if (special != null) {
        tokens.add(special);
      } else if (verb != null) {
        tokens.addAll(List.of(new ProseToken(verb, Cue.WORD), new ProseToken("not", Cue.WORD)));
      } else if (!Character.isLetterOrDigit(piece.charAt(0))) {
        tokens.add(new ProseToken(lower));
      } else {
        boolean name =
            at > 0 && Character.isUpperCase(piece.charAt(0)) && !lower.matches("version|release");
        tokens.add(
            name ? new ProseToken(lower, Cue.WORD, Cue.NAME) : new ProseToken(lower, Cue.WORD));
      }
    }
    return tokens;
  }

  private static @Nullable ProseToken special(String piece) {
    MatchResult m;
    if ((m = NAMED.in(piece)) != null) {
      return new ProseToken(m.group(2), m.group(1), EnumSet.of(Cue.VERSION));
    } else if ((m = NIGHTLY.in(piece)) != null) {
      return new ProseToken(m.group(1), Cue.VERSION);
    } else if ((m = NUMBER.in(piece)) != null) {
      return new ProseToken(m.group(1), Cue.NUMBER);
    } else if ((m = FLAG.in(piece)) != null) {
      return new ProseToken(m.group(1), Cue.FLAG);
    } else if ((m = CHANGE.in(piece)) != null) {
      String change =
          Stream.of(m.group(1), m.group(2), m.group(4))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("#" + m.group(3));
      return new ProseToken(change, Cue.CHANGE);
    }
    return null;
  }
}
