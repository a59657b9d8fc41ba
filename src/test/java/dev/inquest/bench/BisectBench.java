package dev.inquest.bench;

import dev.inquest.RealTools;
import dev.inquest.model.Span;
import dev.inquest.platform.Json;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Builds per bisection, on a history's real regressions: fixes that paste a crash and name the
 * commit that caused it. Nothing is built; the test answers from the known culprit.
 */
final class BisectBench {
  private static final int REGRESSIONS = 20;
  private static final int RANGE = 4096;
  private static final Pattern FIXES = Pattern.compile("(?m)^Fixes: ([0-9a-f]{8,40})\\b");

  private final Bench bench;
  private final Path repository;

  private record Regression(String good, String bad, String culprit, String crash) {}

  private BisectBench(Bench bench, Path repository) {
    this.bench = bench;
    this.repository = repository.toAbsolutePath();
  }

  static void run(Bench bench, List<Path> histories) throws Exception {
    if (histories.isEmpty()) {
      System.out.println("Not run: history, which needs --history");
      return;
    }
    bench.table(
        "History", "Regressions", "Inquest's probes", "`git bisect`'s", "Ratio", "A whole run");
    for (Path history : histories) {
      new BisectBench(bench, history).measure();
    }
  }

  private void measure() throws Exception {
    List<Regression> regressions =
        List.of(git("log", "-E", "--grep=^Fixes: ", "--format=%H").split("\n")).stream()
            .flatMap(fix -> regression(fix).stream())
            .limit(REGRESSIONS)
            .toList();
    double ours = 0;
    double theirs = 0;
    double seconds = 0;
    for (Regression regression : regressions) {
      Path crash =
          Files.writeString(
              Files.createDirectories(bench.scratch()).resolve("crash.txt"), regression.crash());
      seconds +=
          bench
              .time(
                  bench.inquest(
                      "bisect",
                      "commits",
                      "--repo",
                      repository,
                      "--good",
                      regression.good(),
                      "--bad",
                      regression.bad(),
                      "--crash",
                      crash,
                      "--verdict",
                      "exit-code",
                      "--no-checkout",
                      "--format",
                      "json",
                      "--",
                      "sh",
                      "-c",
                      "! git -C \"$0\" merge-base --is-ancestor $1 $INQUEST_COMMIT",
                      repository,
                      regression.culprit()))
              .seconds();
      var result = Json.MAPPER.readTree(bench.output());
      if (!result.get("culprit").asString().equals(regression.culprit())) {
        throw new IllegalStateException("the wrong commit was named for " + regression.culprit());
      }
      ours +=
          result
              .get("probes")
              .valueStream()
              .map(probe -> probe.get("point").asString().split(" ")[0])
              .distinct()
              .filter(hash -> !List.of(regression.good(), regression.bad()).contains(hash))
              .count();
      theirs += gitProbes(regression);
    }
    int count = regressions.size();
    bench.row(
        repository.getFileName(),
        count,
        String.format(Locale.ROOT, "%.1f", ours / count),
        String.format(Locale.ROOT, "%.1f", theirs / count),
        Bench.ratio(ours, theirs),
        String.format(Locale.ROOT, "%.1f s", seconds / count));
  }

  /** Only the crash's own lines are passed on: the fix's prose would give the culprit away. */
  private Optional<Regression> regression(String fix) {
    String message = git("log", "-1", "--format=%b", fix);
    var named = FIXES.matcher(message).results().toList();
    var document = Document.of("message", message);
    var failures = Triage.read(document, Progress.NONE).failures();
    if (named.size() != 1 || failures.isEmpty() || failures.getFirst().frames().size() < 2) {
      return Optional.empty();
    }
    String bad = git("rev-parse", fix + "^");
    List<String> line = git("rev-list", "--first-parent", "-n", RANGE + 1, bad).lines().toList();
    String crash =
        failures.stream()
            .map(failure -> failure.span())
            .map((Span span) -> document.text(span))
            .collect(Collectors.joining("\n"));
    return git("rev-list", bad, "--not", line.getLast())
        .lines()
        .filter(hash -> hash.startsWith(named.getFirst().group(1)))
        .findFirst()
        .map(culprit -> new Regression(line.getLast(), bad, culprit, crash));
  }

  private int gitProbes(Regression regression) {
    String bad = regression.bad();
    var range =
        new ArrayList<Object>(List.of("rev-list", "--bisect-all", bad, "--not", regression.good()));
    for (int probes = 0; ; probes++) {
      range.set(2, bad);
      String end = bad;
      Optional<String> next =
          git(range.toArray())
              .lines()
              .map(line -> line.substring(0, 40))
              .filter(hash -> !hash.equals(end))
              .findFirst();
      if (next.isEmpty()) {
        return probes;
      } else if (git("rev-list", "-1", regression.culprit(), "--not", next.get()).isEmpty()) {
        bad = next.get();
      } else {
        range.add(next.get());
      }
    }
  }

  private String git(Object... arguments) {
    var words = new ArrayList<Object>(List.of(RealTools.need("git")));
    words.addAll(List.of(arguments));
    return RealTools.run(repository, words.toArray()).strip();
  }
}
