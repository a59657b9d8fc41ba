package dev.inquest.report.redact;

import dev.inquest.report.redact.Match.Reach;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern whose groups are private values. It is tried only on the lines that hold one of its
 * clues, which are in lower case.
 */
record Rule(Hidden.Kind kind, Reach reach, Pattern pattern, List<String> clues) {
  static Rule of(Hidden.Kind kind, String regex, String... clues) {
    return new Rule(
        kind, Reach.EVERYWHERE, Pattern.compile(regex, Pattern.MULTILINE), List.of(clues));
  }

  static Rule user(String regex, String... clues) {
    return of(Hidden.Kind.USER, regex, clues);
  }

  static Rule host(String regex, String... clues) {
    return of(Hidden.Kind.HOST, regex, clues);
  }

  static Rule secret(String regex, String... clues) {
    return of(Hidden.Kind.SECRET, regex, clues);
  }

  Rule onlyHere() {
    return new Rule(kind, Reach.HERE, pattern, clues);
  }

  Rule asSpelled() {
    return new Rule(kind, Reach.AS_SPELLED, pattern, clues);
  }

  /** The pattern's lookarounds can see beyond the line. */
  void find(String text, int lineStart, int lineEnd, List<Match> found) {
    Matcher matcher = pattern.matcher(text).region(lineStart, lineEnd).useTransparentBounds(true);
    while (matcher.find()) {
      for (int group = 1; group <= matcher.groupCount(); group++) {
        String value = matcher.group(group);
        if (value != null && identifies(value)) {
          found.add(new Match(matcher.start(group), matcher.end(group), kind, reach));
        }
      }
    }
  }

  private boolean identifies(String value) {
    return reach == Reach.EVERYWHERE ? !value.equals("localhost") : !Words.isTechnical(value);
  }
}
