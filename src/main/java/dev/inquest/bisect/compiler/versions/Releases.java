package dev.inquest.bisect.compiler.versions;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.VersionRange;
import java.lang.module.ModuleDescriptor;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out from a table of versions when a failure came and went. */
public final class Releases {
  private static final Pattern SERIES = Pattern.compile("(1\\.)?(\\d{1,4})");

  private Releases() {}

  /** 15 for clang 15.0.6, and 1.95 for rustc 1.95.0. */
  private static String series(String version) {
    Matcher series = SERIES.matcher(version);
    return series.lookingAt() ? series.group() : version;
  }

  /** True if some row is of the same release series as {@code version}. */
  public static boolean hasSeriesOf(List<VersionOutcome> rows, String version) {
    return rows.stream().anyMatch(row -> series(version(row)).equals(series(version)));
  }

  /**
   * @param rows oldest first
   * @param reported the version on which a report saw it
   */
  public static Optional<VersionRange> range(List<VersionOutcome> rows, @Nullable String reported) {
    List<VersionOutcome> bad = rows.stream().filter(VersionOutcome::isBad).toList();
    if (bad.isEmpty()) {
      return Optional.empty();
    }
    String firstBad = version(bad.getFirst());
    String lastBad = version(bad.getLast());
    String later = reported != null && ordinal(reported) > ordinal(lastBad) ? reported : null;
    String lastGood =
        good(rows.subList(0, rows.indexOf(bad.getFirst())).reversed())
            .filter(
                version ->
                    reported == null
                        || ordinal(reported) >= ordinal(firstBad)
                        || ordinal(version) < ordinal(reported))
            .findFirst()
            .orElse(null);
    String fixedIn =
        good(rows.subList(rows.indexOf(bad.getLast()), rows.size()))
            .filter(version -> later == null || isAfter(version, later))
            .findFirst()
            .orElse(null);
    return Optional.of(
        new VersionRange(
            rows.getFirst().toolchain().compiler().blamed(),
            version(rows.getFirst()),
            lastGood,
            firstBad,
            lastBad,
            later,
            fixedIn,
            version(rows.getLast()),
            lastGood != null && ordinal(firstBad) == ordinal(lastGood) + 1
                ? series(firstBad)
                : null,
            fixedIn != null && ordinal(fixedIn) == ordinal(lastBad) + 1 ? series(fixedIn) : null));
  }

  public static ResultBuilder answer(
      Run run, List<VersionOutcome> rows, @Nullable String reported) {
    var answer =
        new ResultBuilder(run, SearchResult.Space.TOOLCHAINS)
            .probes(rows.stream().map(VersionOutcome::probe).toList());
    range(rows, reported).ifPresent(range -> describe(answer, rows, range));
    return answer;
  }

  public static void describe(ResultBuilder answer, List<VersionOutcome> rows, VersionRange range) {
    String changed = range.lastGood() != null ? range.firstBad() : range.fixedIn();
    answer.add(range).culprit(changed == null ? null : range.tool() + " " + changed);
    List<VersionOutcome> bad = rows.stream().filter(VersionOutcome::isBad).toList();
    good(rows.subList(rows.indexOf(bad.getFirst()), rows.indexOf(bad.getLast())))
        .findFirst()
        .ifPresent(
            version -> answer.remark(Remark.Kind.PASSES_IN_BETWEEN, range.tool() + " " + version));
  }

  /**
   * A build from the development branch, such as 19.0.0git or 1.80.0-nightly, precedes its release.
   */
  private static boolean isAfter(String version, String reported) {
    return ordinal(version) == ordinal(reported)
        ? reported.matches(".*[a-z].*")
            || ModuleDescriptor.Version.parse(version)
                    .compareTo(ModuleDescriptor.Version.parse(reported))
                > 0
        : ordinal(version) > ordinal(reported);
  }

  private static int ordinal(String version) {
    Matcher series = SERIES.matcher(version);
    return series.lookingAt() ? Integer.parseInt(series.group(2)) : -1;
  }

  private static Stream<String> good(List<VersionOutcome> rows) {
    return rows.stream().filter(row -> row.probe().isGood()).map(Releases::version);
  }

  private static String version(VersionOutcome row) {
    return row.toolchain().version();
  }
}
