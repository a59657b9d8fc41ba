package dev.inquest.report.redact;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A private piece of a text. */
record PrivateSpan(int start, int end, Hidden.Kind kind, Reach reach) {

  /** Where else the value is hidden, which depends on how sure it is to be private. */
  enum Reach {
    HERE,
    /** In the same letter case, or as a folder: it may be an ordinary word too. */
    AS_SPELLED,
    EVERYWHERE
  }

  /** Matches that overlap become one, of the kind of the longest that starts first. */
  static List<PrivateSpan> merged(List<PrivateSpan> matches) {
    matches.sort(
        Comparator.comparingInt(PrivateSpan::start).thenComparingInt(match -> -match.end()));
    var merged = new ArrayList<PrivateSpan>();
    for (PrivateSpan match : matches) {
      if (merged.isEmpty() || match.start() >= merged.getLast().end()) {
        merged.add(match);
      } else if (match.end() > merged.getLast().end()) {
        PrivateSpan last = merged.removeLast();
        merged.add(new PrivateSpan(last.start(), match.end(), last.kind(), last.reach()));
      }
    }
    return merged;
  }
}
