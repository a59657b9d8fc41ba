package dev.inquest.report.redact;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A private piece of a text. */
record Match(int start, int end, Hidden.Kind kind, Reach reach) {

  /** Where else the value is hidden, which depends on how sure it is to be private. */
  enum Reach {
    HERE,
    /** In the same letter case, or as a folder: it may be an ordinary word too. */
    AS_SPELLED,
    EVERYWHERE
  }

  /** Matches that overlap become one, of the kind of the longest that starts first. */
  static List<Match> merged(List<Match> matches) {
    matches.sort(Comparator.comparingInt(Match::start).thenComparingInt(match -> -match.end()));
    var merged = new ArrayList<Match>();
    for (Match match : matches) {
      if (merged.isEmpty() || match.start() >= merged.getLast().end()) {
        merged.add(match);
      } else if (match.end() > merged.getLast().end()) {
        Match last = merged.removeLast();
        merged.add(new Match(last.start(), match.end(), last.kind(), last.reach()));
      }
    }
    return merged;
  }
}
