package dev.inquest.bisect.commits;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.Transcript;
import dev.inquest.debugger.Watch;
import dev.inquest.debugger.Watched;
import dev.inquest.history.FileTrees;
import dev.inquest.history.GitRepository;
import dev.inquest.history.PrivateClone;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Recipe;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import dev.inquest.report.tracker.Site;
import dev.inquest.symbols.store.SymbolCache;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds and tests commits for real: in private clones, or in the one folder that the plan names.
 */
final class Checkouts implements CommitBuilds {
  private static final int LAUNCH_TRIES = 3;
  private static final int DEBUGGER_TRIES = 30;
  private static final double SHORTEST_DEFAULT_LIMIT = 600;

  private final CommitRun run;
  private final Recipe recipe;
  private final GitRepository repository;
  private final SymbolCache symbols;
  private final Clones clones;
  private final Path cache;
  private final Launcher launcher;

  Checkouts(CommitRun run, GitRepository repository, SymbolCache symbols) {
    this.run = run;
    this.repository = repository;
    this.symbols = symbols;
    recipe = run.plan.recipe();
    clones = new Clones(run.run.folder());
    cache = run.run.folder().resolve("cache");
    launcher = new Launcher(recipe.launcher(), run.run.folder());
  }

  void deleteAll() {
    clones.deleteAll();
    FileTrees.delete(cache);
  }

  @Override
  public Judgement withCommit(
      RunningProbe running, String hash, boolean clean, Function<Site, Judgement> work) {
    for (int tries = 1; ; tries++) {
      try {
        String folder = recipe.folder();
        return folder == null
            ? inClone(running, hash, clean, work)
            : new Checkout(running, hash, Path.of(folder), _ -> {}).withCommit(work);
      } catch (Launcher.Failed e) {
        if (tries == LAUNCH_TRIES) {
          throw e;
        }
        running.note(e.getMessage() + "\nTrying again.");
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(tries));
      }
    }
  }

  private Judgement inClone(
      RunningProbe running, String hash, boolean clean, Function<Site, Judgement> work) {
    try (var lease = clones.take(clean)) {
      try {
        checkOut(running, hash, lease.folder);
        return new Checkout(running, hash, lease.folder, lease::mark).withCommit(work);
      } catch (PrivateClone.Incomplete e) {
        lease.mark(Clones.State.READY);
        return Judgement.of(Judgement.Outcome.BUILD_BROKEN, String.valueOf(e.getMessage()));
      } catch (Launcher.Failed e) {
        if (!e.started) {
          lease.mark(Clones.State.READY);
        }
        throw e;
      }
    }
  }

  private void checkOut(RunningProbe running, String hash, Path folder) {
    running.report("checking out", -1);
    running.note("Checking out " + hash + " in " + folder);
    var clone = new PrivateClone(repository, folder, launch -> launch.run(running));
    clone.checkOut(hash);
    for (String fix : recipe.apply()) {
      if (!repository.isAncestor(fix, hash)) {
        running.note(
            clone.apply(fix)
                ? "Applied " + fix
                : "Going on without " + fix + ", which does not apply");
      }
    }
  }

  /**
   * Unless the user set one: ten times the longest probe, so that a hang cannot stall the search.
   */
  private @Nullable Duration testLimit() {
    return limit(
        Optional.ofNullable(recipe.testSeconds())
            .or(
                () ->
                    run.results().stream()
                        .filter(result -> result.verdict() != Verdict.SKIP)
                        .map(result -> Math.max(SHORTEST_DEFAULT_LIMIT, 10 * result.seconds()))
                        .max(Double::compare))
            .orElse(null));
  }

  /** Line numbers drift from commit to commit, so a signature needs the stack. */
  static Map<String, String> forStacks() {
    Map<String, String> inherited = System.getenv();
    var variables = new HashMap<String, String>();
    variables.put("RUST_BACKTRACE", inherited.getOrDefault("RUST_BACKTRACE", "1"));
    variables.put(
        "UBSAN_OPTIONS", "print_stacktrace=1:" + inherited.getOrDefault("UBSAN_OPTIONS", ""));
    LlvmBuild.symbolizer().ifPresent(path -> variables.put(LlvmBuild.SYMBOLIZER, path));
    return variables;
  }

  static @Nullable Duration limit(@Nullable Double seconds) {
    return seconds == null ? null : Duration.ofMillis(Math.round(Math.min(seconds, 1e9) * 1000));
  }

  /** One probe's use of a folder. */
  private final class Checkout {
    private final RunningProbe running;
    private final Path folder;
    private final Consumer<Clones.State> reached;
    private final Map<String, String> variables = new TreeMap<>();
    private boolean tested;

    /** A command ran out of time or memory, and so may have left half a file. */
    private boolean cutShort;

    Checkout(RunningProbe running, String hash, Path folder, Consumer<Clones.State> reached) {
      this.running = running;
      this.folder = folder;
      this.reached = reached;
      variables.put("INQUEST_COMMIT", hash);
      if (run.plan.verdicts().rule() == Rule.SIGNATURE) {
        variables.putAll(forStacks());
      }
    }

    Judgement withCommit(Function<Site, Judgement> work) {
      String line = recipe.build();
      List<Probe.Step> build =
          line == null ? List.of() : List.of(new Probe.Step("building", _ -> build(line)));
      var test = new Probe.Step("testing", _ -> test(recipe.test()));
      Judgement judgement =
          work.apply(new Site(folder, build, test, null, this::test, this::debug));
      if (!cutShort) {
        reached.accept(Clones.State.READY);
      }
      return judgement;
    }

    private Exit build(String line) {
      var environment = new TreeMap<>(variables);
      environment.putAll(CompilerCache.variables(recipe, folder, cache));
      return execute(
          Processes.shell(Host.CURRENT, line), environment, limit(recipe.buildSeconds()));
    }

    private Exit test(List<String> command) {
      // Without a build command, the test may well be the build.
      if (!tested && recipe.build() != null) {
        reached.accept(Clones.State.TESTING);
      }
      tested = true;
      return execute(command, variables, testLimit());
    }

    private Exit execute(
        List<String> command, Map<String, String> environment, @Nullable Duration limit) {
      var transcript = new Transcript(_ -> true);
      Exit exit =
          transcript.of(launcher.run(running, command, folder, environment, limit, transcript));
      cutShort |= Exits.cutShort(exit) != null || exit.stoppedFromOutside(Host.CURRENT);
      return exit;
    }

    /** A flaky crash may take several runs to come again. */
    private Optional<Failure> debug() {
      running.report("taking the stack", -1);
      Path scratch = run.run.folder().resolve("dumps-" + running.number());
      Invocation test = Invocation.of(recipe.test()).withEnvironment(variables);
      Watch watch =
          new Watch(test, folder, testLimit())
              .adjusting(launch -> PrivateClone.isolate(launch).through(recipe.launcher()));

      try {
        for (int tries = 0; tries < DEBUGGER_TRIES && Watch.isAvailable(); tries++) {
          running.note("Running it again under a debugger");
          Watched watched = watch.run(scratch, running);
          if (!watched.exit().succeeded() || watched.whyUnwatched() != null) {
            return watched.exit().timedOut() ? Optional.empty() : watched.failure(symbols, running);
          }
        }
        return Optional.empty();
      } finally {
        FileTrees.delete(scratch);
      }
    }
  }
}
