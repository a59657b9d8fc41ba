package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.bisect.compiler.toolchain.fetch.RustTrain;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.NightlyRange;
import dev.inquest.model.search.Verdict;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bisects over the nightlies of rustc that led up to the release which brought a failure. */
final class NightlySearch {
  /** A nightly's result. It is journalled, since the cache may evict the nightly. */
  private record Tried(Verdict verdict, @Nullable String commit) {}

  private final VersionTable table;
  private final CompilerDownloads downloads;
  private final Run run;
  private final LocalDate first;
  private final int days;

  /** {@code minor} is 75 for a failure that 1.74 does not have and 1.75 has. */
  NightlySearch(VersionTable table, CompilerDownloads downloads, int minor) {
    this.table = table;
    this.downloads = downloads;
    run = table.runner().prober().run();
    first = RustTrain.beforeBranch(minor - 1);
    days = (int) ChronoUnit.DAYS.between(first, RustTrain.afterBranch(minor)) + 1;
  }

  /** Empty if no good or no bad nightly was seen, as when the failure came with a backport. */
  Optional<NightlyRange> narrow() {
    Boundary found = new Boundary(-1, days).narrow(List.of(), 1, day -> tried(day).verdict());
    return found.good() < 0 || found.bad() >= days
        ? Optional.empty()
        : Optional.of(
            new NightlyRange(
                release(found.good()).version(),
                release(found.bad()).version(),
                tried(found.good()).commit(),
                tried(found.bad()).commit()));
  }

  private Tried tried(int day) {
    Release release = release(day);
    return run.recall(release.name(), Tried.class)
        .or(() -> downloads.fetch(release).map(nightly -> probe(release, nightly)))
        .orElse(new Tried(Verdict.SKIP, null));
  }

  private Tried probe(Release release, Toolchain nightly) {
    VersionOutcome row = table.row(nightly);
    // Between a good and a bad release, an error that the good one does not give shows nothing.
    boolean unexpectedError =
        row.outcome() == Judgement.Outcome.ERROR
            && table.rows().stream()
                .noneMatch(one -> one.outcome() == Judgement.Outcome.CLEAN_ERROR);
    var tried =
        new Tried(
            unexpectedError
                ? Verdict.SKIP
                : ReleaseSearch.asStart(IssueVerdict.Result.of(row.outcome())),
            nightly.commit().orElse(null));
    run.remember(release.name(), tried);
    return tried;
  }

  private Release release(int day) {
    return Release.nightly(table.compiler(), first.plusDays(day));
  }
}
