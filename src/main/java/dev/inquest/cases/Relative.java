package dev.inquest.cases;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Comparison.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A saved case that has the same bug as some failure, or a stack much like its own. */
public record Relative(CaseSummary summary, Comparison comparison) {
  private static final int MOST_COMPARED = 25;
  private static final int MOST_FAILURES = 50;
  private static final int SIGNATURE_WEIGHT = 100;
  private static final double SIMILAR = 0.5;
  private static final Comparator<Comparison> CLOSEST_FIRST =
      Comparator.comparing((Comparison comparison) -> comparison.verdict() != Verdict.SAME)
          .thenComparingDouble(comparison -> -comparison.similarity());

  public boolean isSameBug() {
    return comparison.verdict() == Verdict.SAME;
  }

  /** The closest first. Summaries choose a few candidates, and only those are loaded. */
  public static List<Relative> of(
      Failure failure, List<CaseSummary> others, CaseStore store, Progress progress) {
    record Candidate(CaseSummary summary, long score) {}
    List<String> clues = Clues.of(failure);
    List<Candidate> candidates =
        others.stream()
            .map(other -> new Candidate(other, score(other, failure, clues)))
            .filter(candidate -> candidate.score() > 0)
            .sorted(Comparator.comparingLong(candidate -> -candidate.score()))
            .limit(MOST_COMPARED)
            .toList();
    var found = new ArrayList<Relative>();
    for (Candidate candidate : candidates) {
      progress.checkCancelled();
      closest(failure, candidate.summary(), store)
          .filter(closest -> closest.verdict() == Verdict.SAME || closest.similarity() >= SIMILAR)
          .ifPresent(closest -> found.add(new Relative(candidate.summary(), closest)));
    }
    found.sort(Comparator.comparing(Relative::comparison, CLOSEST_FIRST));
    return found;
  }

  private static long score(CaseSummary other, Failure failure, List<String> clues) {
    long shared = clues.stream().filter(other.clues()::contains).count();
    return shared + (other.signatures().contains(failure.signature()) ? SIGNATURE_WEIGHT : 0);
  }

  private static Optional<Comparison> closest(Failure failure, CaseSummary other, CaseStore store) {
    try {
      Case saved = store.load(other.id());
      return saved.analysis().failures().stream()
          .sorted(Comparator.comparing(each -> !each.signature().equals(failure.signature())))
          .limit(MOST_FAILURES)
          .map(each -> Comparison.of(failure, each))
          .min(CLOSEST_FIRST);
    } catch (UserError _) {
      return Optional.empty(); // Opening that case says what is wrong with it.
    }
  }
}
