package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.Exit;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** What the searches of one run share: its journal, its folders, and how probes may run. */
public final class Prober {
  private static final Duration FIRST_LIMIT = Duration.ofSeconds(60);
  private static final int LEAST_SECONDS = 10;
  private static final int TIMES_A_PLAIN_RUN = 20;
  private static final int TIMES_THE_LONGEST_RUN = 3;

  private final Run run;
  private final int jobs;
  private final @Nullable Duration chosenLimit;
  private final DoubleAccumulator limitSeconds = new DoubleAccumulator(Math::max, LEAST_SECONDS);
  private volatile boolean calibrated;

  private Prober(Run run, int jobs, @Nullable Duration timeLimit) {
    this.run = run;
    this.jobs = jobs;
    chosenLimit = timeLimit;
  }

  /** With no {@code limitSeconds}, the time limit is worked out from the runs that end. */
  public static Prober of(Run run, int jobs, @Nullable Integer limitSeconds) {
    var prober =
        new Prober(run, jobs, limitSeconds == null ? null : Duration.ofSeconds(limitSeconds));
    // A kill leaves the folders of the probes that were under way.
    new Scratch(prober.scratchRoot()).close();
    return prober;
  }

  public Prober withTimeLimit(Duration limit) {
    return new Prober(run, jobs, limit);
  }

  public Run run() {
    return run;
  }

  public int jobs() {
    return jobs;
  }

  public Duration timeLimit() {
    if (chosenLimit != null) {
      return chosenLimit;
    }
    return calibrated ? Duration.ofSeconds(Math.round(limitSeconds.get())) : FIRST_LIMIT;
  }

  /** From now on a probe hangs when it takes many times as long as a plain run of the command. */
  public void calibrate(double plainSeconds) {
    limitSeconds.accumulate(TIMES_A_PLAIN_RUN * plainSeconds);
    calibrated = true;
  }

  /** Keeps the time limit well above the longest run that ended, such as one with symbols. */
  void ended(Exit exit) {
    if (!exit.timedOut()) {
      limitSeconds.accumulate(TIMES_THE_LONGEST_RUN * exit.seconds());
    }
  }

  public Scratch scratch() throws IOException {
    return Scratch.under(scratchRoot());
  }

  /** A file to keep with the run. Its folder exists. */
  public Path file(String folder, String name) {
    Path file = run.folder().resolve(folder).resolve(name);
    try {
      PathUtils.createParentDirectories(file);
      return file;
    } catch (IOException e) {
      throw UserError.cannot("write to " + run.folder(), e);
    }
  }

  public Execution execution(Compilation compilation) {
    return new Execution(this, compilation);
  }

  public ProbeResult probe(Space space, String point, Failing failing) {
    return probe(space, point, failing, execution -> execution);
  }

  public ProbeResult probe(
      Space space, String point, Failing failing, UnaryOperator<Execution> how) {
    return run.probe(space, point, running -> judge(failing, how, running).judgement());
  }

  public Execution.Result judge(Failing failing, RunningProbe running) {
    return judge(failing, execution -> execution, running);
  }

  /** Runs a compilation inside a running probe. Nothing is journalled. */
  public Execution.Result judge(
      Failing failing, UnaryOperator<Execution> how, RunningProbe running) {
    return how.apply(execution(failing.compilation()))
        .judge(failing.oracle(), failing.repeats(), running);
  }

  /** The results of {@code work} on each item, in order, as many at once as there are jobs. */
  public <T, R> List<R> each(List<T> items, Function<T, R> work) {
    return Jobs.each(jobs, items, work);
  }

  private Path scratchRoot() {
    return run.folder().resolve("scratch");
  }
}
