package dev.inquest.bisect.commits;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.history.FileTrees;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Comparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Before a compiler is built, runs the test on its releases and nightlies that lie in the range. A
 * release is not the commit that it branched from, so this only says where to look first.
 */
public final class Prebuilt {
  private static final String NARROWED = "narrowed";
  private static final Duration LIMIT = Duration.ofMinutes(10);

  private final Toolchains toolchains;
  private final Fetcher fetcher;

  /**
   * {@code commit} is its branch point in the searched history; null for a nightly until it is
   * fetched.
   */
  private record Build(
      String name, @Nullable String commit, Supplier<Optional<Toolchain>> toolchain) {}

  public Prebuilt(Toolchains toolchains, Fetcher fetcher) {
    this.toolchains = toolchains;
    this.fetcher = fetcher;
  }

  /** The part of the range that prebuilt compilers pointed to. */
  static Optional<Ends.Pair> narrowed(CommitRun run) {
    return run.run.recall(NARROWED, Ends.Pair.class);
  }

  /** Whether one of them has shown that the test finds the failure. */
  static boolean showedTheFailure(CommitRun run) {
    return run.run.probes(Space.TOOLCHAINS).stream().anyMatch(ProbeResult::isBad);
  }

  /** Does nothing unless the test runs a compiler that the checkout builds, for a known failure. */
  void narrow(CommitRun run, GitRepository repository, Ends.Pair ends) {
    List<String> test = run.plan.recipe().test();
    Failure wanted = run.plan.crash().wanted();
    if (wanted != null
        && run.plan.verdicts().rule() == Rule.SIGNATURE
        && run.testsWhatItBuilds()
        && narrowed(run).isEmpty()) {
      Compiler.named(test.getFirst())
          .ifPresent(
              kind ->
                  run.run.remember(
                      NARROWED, new PrebuiltSearch(run, repository, kind, wanted).narrow(ends)));
    }
  }

  private final class PrebuiltSearch {
    private final CommitRun run;
    private final GitRepository repository;
    private final Compiler compiler;
    private final Failure wanted;

    PrebuiltSearch(CommitRun run, GitRepository repository, Compiler compiler, Failure wanted) {
      this.run = run;
      this.repository = repository;
      this.compiler = compiler;
      this.wanted = wanted;
    }

    Ends.Pair narrow(Ends.Pair ends) {
      run.run.report("Looking for prebuilt compilers in the range", -1);
      Ends.Pair byReleases = bisect(ends, releases(ends));
      boolean nightlies = compiler.isRust() && run.has(Extra.FETCH) && fetcher.hasNightlies();
      return nightlies ? bisect(byReleases, nightlies(byReleases)) : byReleases;
    }

    /** One for each branch point, oldest first. An installed one is preferred to a download. */
    private List<Build> releases(Ends.Pair ends) {
      var byCommit = new HashMap<String, Build>();
      for (Toolchain own : toolchains.of(compiler)) {
        branchPoint(ends, Stream.concat(own.commit().stream(), tags(own.version())))
            .ifPresent(at -> byCommit.put(at, new Build(own.name(), at, () -> Optional.of(own))));
      }
      for (Release release :
          run.has(Extra.FETCH) ? fetcher.releases(compiler, run.run) : List.<Release>of()) {
        branchPoint(ends, tags(release.version()))
            .ifPresent(at -> byCommit.putIfAbsent(at, fetched(release, at)));
      }
      return byCommit.keySet().stream()
          .sorted(Comparator.comparing(at -> repository.commit(at).time()))
          .map(byCommit::get)
          .toList();
    }

    private List<Build> nightlies(Ends.Pair ends) {
      return day(Objects.requireNonNull(ends.old()))
          .plusDays(1)
          .datesUntil(day(ends.recent()).plusDays(1))
          .map(day -> fetched(Release.nightly(compiler, day), null))
          .toList();
    }

    private LocalDate day(String commit) {
      return LocalDate.ofInstant(repository.commit(commit).time(), ZoneOffset.UTC);
    }

    private Build fetched(Release release, @Nullable String commit) {
      return new Build(release.name(), commit, () -> fetcher.fetch(release, _ -> true, run.run));
    }

    private Stream<String> tags(String version) {
      String prefix =
          compiler.isRust() ? "" : compiler == Compiler.GCC ? "releases/gcc-" : "llvmorg-";
      return Stream.of("refs/tags/" + prefix + version, "refs/tags/" + prefix + version + ".0");
    }

    /**
     * The branch point of the first of these revisions that exists, if it lies between the ends.
     */
    private Optional<String> branchPoint(Ends.Pair ends, Stream<String> revisions) {
      String old = Objects.requireNonNull(ends.old());
      return revisions
          .flatMap(revision -> repository.lookUp(revision).stream())
          .findFirst()
          .flatMap(commit -> repository.mergeBase(commit, ends.recent()))
          .filter(
              at -> !at.equals(ends.recent()) && !at.equals(old) && repository.isAncestor(old, at));
    }

    private Ends.Pair bisect(Ends.Pair ends, List<Build> builds) {
      Boundary found =
          new Boundary(-1, builds.size()).narrow(List.of(), 1, i -> side(builds.get(i)));
      IntFunction<Optional<String>> commit =
          i ->
              i < 0 || i == builds.size()
                  ? Optional.empty()
                  : branchPoint(
                      ends,
                      Stream.concat(
                          Stream.ofNullable(builds.get(i).commit),
                          run.run.recall(builds.get(i).name, String.class).stream()));
      return new Ends.Pair(
          commit.apply(found.good()).orElse(ends.old()),
          commit.apply(found.bad()).orElse(ends.recent()));
    }

    /** Good for the old behaviour, and bad for the new. */
    private Verdict side(Build build) {
      Verdict verdict =
          run.run.probe(Space.TOOLCHAINS, build.name, running -> judge(build, running)).verdict();
      return verdict == Verdict.SKIP
          ? verdict
          : verdict == run.plan.range().newVerdict() ? Verdict.BAD : Verdict.GOOD;
    }

    private Judgement judge(Build build, RunningProbe running) {
      Toolchain toolchain;
      try {
        toolchain = build.toolchain.get().orElseThrow();
      } catch (UserError e) {
        return Judgement.of(Outcome.UNTESTABLE, String.valueOf(e.getMessage()));
      }
      toolchain.commit().ifPresent(commit -> run.run.remember(build.name, commit));
      var test = new Probe.Step("testing", _ -> test(toolchain, running));
      Judgement judgement =
          new Probe(List.of(test), new Oracle.SameFailure(wanted, Comparison.Shared.INPUT), 1)
              .run(running);
      return judgement.verdict() == Verdict.GOOD
              && !compiler.isRust()
              && LlvmBuild.hadAssertions(wanted)
          ? Judgement.of(Outcome.NOT_APPLICABLE, "passes, but a release has no assertions")
          : judgement;
    }

    private Exit test(Toolchain toolchain, RunningProbe running) {
      var words = new ArrayList<>(run.plan.recipe().test());
      String name = ForeignPaths.fileName(words.set(0, toolchain.program()));
      if (compiler == Compiler.CLANG
          && name.matches("clang(\\+\\+|-cl).*")
          && !words.contains("-cc1")) {
        words.add(1, name.contains("++") ? "--driver-mode=g++" : "--driver-mode=cl");
      }
      Path scratch = run.run.folder().resolve("prebuilt");
      Double seconds = run.plan.recipe().testSeconds();
      try {
        Launch launch =
            Processes.command(words)
                .in(Files.createDirectories(scratch))
                .timeLimit(seconds == null ? LIMIT : Checkouts.limit(seconds))
                .with("RUSTC_BOOTSTRAP", "1");
        Checkouts.forStacks().forEach(launch::with);
        toolchain.environment().forEach(launch::with);
        return running.run(launch);
      } catch (IOException e) {
        throw UserError.cannot("write in " + scratch, e);
      } finally {
        FileTrees.delete(scratch);
      }
    }
  }
}
