package dev.inquest.bisect.compiler.versions;

import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Decides what an ordinary error means. It is good when the input is invalid and the compiler now
 * says so. It says nothing when the version only lacks a feature, or stops before the bug.
 */
public final class Rejections {
  private Rejections() {}

  /** {@code rows} are oldest first. */
  public static List<VersionOutcome> weighed(List<VersionOutcome> rows) {
    int lastBad = IntStream.range(0, rows.size()).filter(i -> rows.get(i).isBad()).max().orElse(-1);
    List<VersionOutcome> later = rows.subList(lastBad + 1, rows.size());
    boolean valid = later.stream().anyMatch(row -> row.outcome() == Outcome.PASSED);
    // The input's true errors: those printed before the crash, and those of versions after the fix.
    var real = new HashSet<String>();
    for (VersionOutcome row : valid ? List.<VersionOutcome>of() : rows) {
      if (row.isBad()
          || (later.contains(row) && isRejection(row.judgement()) && row.lacks().isEmpty())) {
        real.addAll(row.errors());
      }
    }
    var lacksOfBad = new HashSet<String>();
    rows.stream().filter(VersionOutcome::isBad).forEach(row -> lacksOfBad.addAll(row.lacks()));
    return rows.stream()
        .map(
            row ->
                !isRejection(row.judgement())
                    ? row
                    : weighed(row, lacksOfBad, lastBad < 0 ? Set.of() : real))
        .toList();
  }

  private static VersionOutcome weighed(
      VersionOutcome row, Set<String> lacksOfBad, Set<String> real) {
    Optional<String> lack =
        row.lacks().stream().filter(line -> !lacksOfBad.contains(line)).findFirst();
    if (lack.isPresent()) {
      return row.judged(Judgement.of(Outcome.NOT_APPLICABLE, lack.get()));
    }
    boolean right = !row.errors().isEmpty() && real.containsAll(row.errors());
    return row.judged(row.judgement().as(right ? Outcome.CLEAN_ERROR : Outcome.ERROR));
  }

  /** True if the compiler gave an ordinary error, and did not crash. */
  public static boolean isRejection(Judgement judgement) {
    return switch (judgement.outcome()) {
      case ERROR, BUILD_BROKEN, CLEAN_ERROR -> true;
      default -> false;
    };
  }
}
