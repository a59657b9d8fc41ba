package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.model.search.IssueVerdict.Result;
import dev.inquest.model.search.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Bisects over the releases that can be fetched, for the first that fails and the first that is
 * fixed.
 */
final class ReleaseSearch {
  private final VersionTable table;
  private final CompilerDownloads downloads;
  private final Runnable changed;
  private final Compiler compiler;
  private final List<Release> releases;

  /** {@code changed} is called for each release that joins the table. */
  ReleaseSearch(VersionTable table, CompilerDownloads downloads, Runnable changed) {
    this.table = table;
    this.downloads = downloads;
    this.changed = changed;
    compiler = table.compiler();
    releases = downloads.releases(compiler);
  }

  /**
   * Those to try when nothing installed fails: the reporter's, the newest, and for a build between
   * two releases also the one before.
   */
  static List<Release> likely(
      List<Release> releases, @Nullable String reported, List<Toolchain> installed) {
    if (releases.isEmpty()) {
      return List.of();
    }
    Compiler compiler = releases.getFirst().compiler();
    var series = new ArrayList<Integer>();
    if (reported != null) {
      series.add(compiler.series(reported));
      if (reported.matches(".*[a-z].*|\\d++\\.0\\.0")) {
        series.add(compiler.series(reported) - 1);
      }
    }
    int newest = compiler.series(releases.getLast().version());
    if (installed.isEmpty() || compiler.series(installed.getLast().version()) < newest) {
      series.add(newest);
    }
    installed.stream()
        .filter(Toolchain::isRelease)
        .forEach(one -> series.removeIf(number -> number == compiler.series(one.version())));
    return series.stream()
        .distinct()
        .flatMap(
            number ->
                releases.stream().filter(release -> compiler.series(release.version()) == number))
        .toList();
  }

  void narrow() {
    if (releases.isEmpty()) {
      return;
    }
    if (series(table.rows().getLast()) < series(releases.getLast())) {
      probe(releases.getLast());
    }
    findFix();
    findStart();
  }

  private void findFix() {
    List<VersionOutcome> rows = table.rows();
    VersionOutcome lastBad = VersionOutcome.newestBad(rows).orElseThrow();
    rows.subList(rows.indexOf(lastBad), rows.size()).stream()
        .filter(row -> result(row) == Result.PASSES || result(row) == Result.REJECTS)
        .findFirst()
        .ifPresent(
            fixed ->
                bisect(
                    series(lastBad),
                    series(fixed),
                    result ->
                        switch (result) {
                          case FAILS -> Verdict.GOOD;
                          case PASSES, REJECTS -> Verdict.BAD;
                          // One that cannot compile the code at all is no fix.
                          default -> Verdict.SKIP;
                        }));
  }

  private void findStart() {
    List<VersionOutcome> rows = table.rows();
    VersionOutcome firstBad = rows.stream().filter(VersionOutcome::isBad).findFirst().orElseThrow();
    int before =
        rows.subList(0, rows.indexOf(firstBad)).stream()
            .filter(row -> asStart(result(row)) == Verdict.GOOD)
            .mapToInt(this::series)
            .max()
            .orElse(-1);
    bisect(before, series(firstBad), ReleaseSearch::asStart);
  }

  /**
   * A release that lacks the feature counts as good here: older ones lack it too, so the first bad
   * one is later.
   */
  static Verdict asStart(Result result) {
    return switch (result) {
      case FAILS -> Verdict.BAD;
      case PASSES, REJECTS, NOT_APPLICABLE -> Verdict.GOOD;
      default -> Verdict.SKIP;
    };
  }

  /**
   * Among the releases strictly between two series, for the first that {@code verdictOf} calls bad.
   */
  private void bisect(int low, int high, Function<Result, Verdict> verdictOf) {
    List<Release> between =
        releases.stream().filter(one -> series(one) > low && series(one) < high).toList();
    new Boundary(-1, between.size())
        .narrow(
            List.of(), 1, index -> probe(between.get(index)).map(verdictOf).orElse(Verdict.SKIP));
  }

  private Optional<Result> probe(Release release) {
    Optional<Toolchain> toolchain =
        table.runner().versions(table.recipe()).stream()
            .filter(one -> one.isRelease() && compiler.series(one.version()) == series(release))
            .findFirst()
            .or(() -> downloads.fetch(release));
    toolchain.ifPresent(table.runner()::add);
    changed.run();
    return toolchain.flatMap(
        version ->
            table.rows().stream()
                .filter(row -> row.toolchain().equals(version))
                .findFirst()
                .map(ReleaseSearch::result));
  }

  private static Result result(VersionOutcome row) {
    return Result.of(row.outcome());
  }

  private int series(VersionOutcome row) {
    return compiler.series(row.toolchain().version());
  }

  private int series(Release release) {
    return compiler.series(release.version());
  }
}
