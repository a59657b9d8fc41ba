package dev.inquest.cases;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.StackAlignment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A saved case that has the same bug as some failure, or a stack much like its own. */
public record Relative(CaseSummary summary, Comparison comparison, int percentAlike) {
  private static final int MOST_COMPARED = 25;
  private static final int MOST_FAILURES = 50;
  private static final int SIGNATURE_WEIGHT = 100;
  private static final int SIMILAR_PERCENT = 50;
  private static final Comparator<Relative> CLOSEST_FIRST =
      Comparator.comparing(Relative::isSameBug).thenComparingInt(Relative::percentAlike).reversed();

  public boolean isSameBug() {
    return comparison.isSame();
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
          .filter(closest -> closest.isSameBug() || closest.percentAlike() >= SIMILAR_PERCENT)
          .ifPresent(found::add);
    }
    found.sort(CLOSEST_FIRST);
    return found;
  }

  private static long score(CaseSummary other, Failure failure, List<String> clues) {
    long shared = clues.stream().filter(other.clues()::contains).count();
    return shared + (other.signatures().contains(failure.signature()) ? SIGNATURE_WEIGHT : 0);
  }

  private static Optional<Relative> closest(Failure failure, CaseSummary other, CaseStore store) {
    try {
      Case saved = store.load(other.id());
      return saved.analysis().failures().stream()
          .sorted(Comparator.comparing(each -> !each.signature().equals(failure.signature())))
          .limit(MOST_FAILURES)
          .map(
              each ->
                  new Relative(
                      other,
                      Comparison.of(failure, each),
                      StackAlignment.of(failure, each).percentAlike()))
          .min(CLOSEST_FIRST);
    } catch (UserError _) {
      return Optional.empty(); // Opening that case says what is wrong with it.
    }
  }
}
