package dev.inquest.report.redact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Looks for the clues of many rules in one pass, so that a rule costs only where it may match. */
final class Rules {
  private static final int BITS = 6;
  private static final int MASK = (1 << BITS) - 1;

  private record Clue(String text, int rule) {}

  private final List<Rule> rules;
  private final List<List<Clue>> byFirstPair =
      new ArrayList<>(Collections.nCopies(1 << 2 * BITS, List.of()));

  Rules(Stream<List<Rule>> lists) {
    rules = lists.flatMap(List::stream).toList();
    for (int rule = 0; rule < rules.size(); rule++) {
      for (String clue : rules.get(rule).clues()) {
        // A clue of one character may be followed by any other.
        int first = fold(clue.charAt(0)) << BITS;
        int from = clue.length() == 1 ? first : pairAt(clue, 0);
        int to = clue.length() == 1 ? first | MASK : from;
        for (int pair = from; pair <= to; pair++) {
          var alike = new ArrayList<>(byFirstPair.get(pair));
          alike.add(new Clue(clue, rule));
          byFirstPair.set(pair, alike);
        }
      }
    }
  }

  void find(String text, List<Match> found) {
    boolean[] tried = new boolean[rules.size()];
    for (int start = 0; start < text.length(); ) {
      int end = text.indexOf('\n', start);
      end = end < 0 ? text.length() : end;
      for (int at = start; at + 1 < end; at++) {
        List<Clue> clues = byFirstPair.get(pairAt(text, at));
        for (int i = 0; i < clues.size(); i++) {
          Clue clue = clues.get(i);
          if (!tried[clue.rule()]
              && text.regionMatches(true, at, clue.text(), 0, clue.text().length())) {
            tried[clue.rule()] = true;
            rules.get(clue.rule()).find(text, start, end, found);
          }
        }
      }
      Arrays.fill(tried, false);
      start = end + 1;
    }
  }

  /** A hash of two characters that is the same in either letter case of ASCII. */
  private static int pairAt(String text, int at) {
    return fold(text.charAt(at)) << BITS | fold(text.charAt(at + 1));
  }

  private static int fold(char c) {
    return (c >= 'a' && c <= 'z' ? c - ' ' : c) & MASK;
  }
}
