package dev.inquest.report.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern whose groups are private values. Few texts hold any, so it is tried only on those that
 * hold one of its clues, which are in lower case.
 */
record Rule(Hidden.Kind kind, Pattern pattern, List<String> clues) {
  static Rule of(Hidden.Kind kind, String regex, String... clues) {
    return new Rule(kind, Pattern.compile(regex), List.of(clues));
  }

  /** {@code lower} is the text in lower case. */
  List<Match> find(String text, String lower) {
    for (String clue : clues) {
      if (lower.contains(clue)) {
        return groups(pattern.matcher(text));
      }
    }
    return List.of();
  }

  private List<Match> groups(Matcher matcher) {
    var found = new ArrayList<Match>();
    while (matcher.find()) {
      for (int group = 1; group <= matcher.groupCount(); group++) {
        if (matcher.start(group) >= 0 && !matcher.group(group).equals("localhost")) {
          found.add(new Match(matcher.start(group), matcher.end(group), kind));
        }
      }
    }
    return found;
  }
}
