package dev.inquest.triage;

import dev.inquest.triage.signature.BugMatcher;
import dev.inquest.triage.signature.Fingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/**
 * Gives equal signatures to the failures of one analysis that compare as one bug, and distinct ones
 * to all others.
 */
final class Signatures {
  /**
   * Each failure is compared with one example of each bug. Past this many bugs, failures keep their
   * own signatures.
   */
  private static final int MOST_BUGS = 100;

  private Signatures() {}

  /**
   * A bug's failures all take the signature of the first with a named function. Collisions get a
   * number: "crash (2)".
   */
  static List<String> of(List<Fingerprint> prints) {
    var bugs = new ArrayList<Fingerprint>();
    int[] bugOf = new int[prints.size()];
    for (int i = 0; i < prints.size(); i++) {
      bugOf[i] = bugIndex(prints.get(i), bugs);
    }
    var uses = new HashMap<String, Integer>();
    var signatures = new ArrayList<String>();
    for (Fingerprint bug : bugs) {
      String signature = bug.signature();
      int use = uses.merge(signature, 1, Integer::sum);
      signatures.add(use == 1 ? signature : signature + " (" + use + ")");
    }
    var result = new ArrayList<String>();
    for (int i = 0; i < prints.size(); i++) {
      result.add(bugOf[i] < 0 ? prints.get(i).signature() : signatures.get(bugOf[i]));
    }
    return result;
  }

  /** The index of the failure's bug, which is added if it is new; -1 if there are too many. */
  private static int bugIndex(Fingerprint print, List<Fingerprint> bugs) {
    for (int bug = 0; bug < bugs.size(); bug++) {
      if (BugMatcher.of(bugs.get(bug), print).isSame()) {
        if (bugs.get(bug).place().site() == null && print.place().site() != null) {
          bugs.set(bug, print);
        }
        return bug;
      }
    }
    if (bugs.size() == MOST_BUGS) {
      return -1;
    }
    bugs.add(print);
    return bugs.size() - 1;
  }
}
