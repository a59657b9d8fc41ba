package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Verdicts.cannotTell;
import static dev.inquest.triage.signature.Verdicts.different;
import static dev.inquest.triage.signature.Verdicts.same;

import dev.inquest.triage.Comparison;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Whether two failed links are one bug. */
final class LinkMatch {
  private LinkMatch() {}

  static Comparison of(RunPair runs) {
    SortedSet<String> left = runs.a().linkSymbols();
    SortedSet<String> right = runs.b().linkSymbols();
    if (left.isEmpty() || right.isEmpty()) {
      return byProblem(runs.a(), runs.b());
    }
    var common = new TreeSet<>(left);
    common.retainAll(right);
    if (common.isEmpty()) {
      return different("One has " + left.first() + ", the other " + right.first() + ".");
    }
    String both = "Both have " + common.first() + (common.size() > 1 ? " and more" : "");
    if (runs.inSearch()) {
      // Other commits may break other symbols, so a search follows one symbol throughout.
      String wanted = LinkSymbols.first(runs.a().failure());
      return right.contains(wanted)
          ? same("Both have " + wanted + ".")
          : cannotTell(both + ", but only one has " + wanted + ".");
    }
    if (left.equals(right)) {
      return same(both + ".");
    }
    // Linkers stop at different counts of errors.
    return common.size() == Math.min(left.size(), right.size())
        ? same(both + "; one lists further symbols.")
        : cannotTell(both + ", but each has symbols that the other lacks.");
  }

  private static Comparison byProblem(Fingerprint a, Fingerprint b) {
    boolean unexplained =
        Stream.of(a, b)
            .anyMatch(it -> it.linkSymbols().isEmpty() && LinkProblem.of(it.failure()).isEmpty());
    if (unexplained) {
      return cannotTell("One of the links names no symbol.");
    }
    return a.signature().equals(b.signature())
        ? same("Both links fail with “" + a.signature() + "”.")
        : different(
            "One link fails with “" + a.signature() + "”, the other with “" + b.signature() + "”.");
  }
}
