package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the searches of one run share: its journal, its folders, and how probes may run. */
public final class Prober {
  private static final Duration FIRST_LIMIT = Duration.ofSeconds(60);
  private static final int LEAST_SECONDS = 10;
  private static final int PATIENCE = 20;

  private final Run run;
  private final int jobs;
  private final @Nullable Duration chosenLimit;
  private volatile Duration limit = FIRST_LIMIT;

  /** With no {@code timeLimit}, one is worked out from the first run. */
  public Prober(Run run, int jobs, @Nullable Duration timeLimit) {
    this.run = run;
    this.jobs = jobs;
    chosenLimit = timeLimit;
    if (Files.exists(scratchRoot())) {
      // A kill leaves the folders of the probes that were under way.
      new Scratch(scratchRoot()).close();
    }
  }

  public Run run() {
    return run;
  }

  public int jobs() {
    return jobs;
  }

  public Duration timeLimit() {
    return chosenLimit != null ? chosenLimit : limit;
  }

  /** From now on a probe hangs when it takes many times as long as those that ended. */
  public void calibrate(double plainSeconds, double symbolizedSeconds) {
    double patience = Math.max(PATIENCE * plainSeconds, 3 * symbolizedSeconds);
    limit = Duration.ofSeconds(Math.max(LEAST_SECONDS, Math.round(patience)));
  }

  public Scratch scratch() throws IOException {
    return Scratch.under(scratchRoot());
  }

  /** A file to keep with the run. Its folder exists. */
  public Path file(String folder, String name) {
    try {
      return Files.createDirectories(run.folder().resolve(folder)).resolve(name);
    } catch (IOException e) {
      throw UserError.cannot("write to " + run.folder(), e);
    }
  }

  public Execution execution(Compilation compilation) {
    return new Execution(this, compilation);
  }

  public ProbeResult probe(Space space, String point, Failing failing) {
    return probe(space, point, execution(failing.compilation()), failing.symptom());
  }

  public ProbeResult probe(Space space, String point, Execution execution, Symptom symptom) {
    return run.probe(space, point, attempt -> symptom.judge(execution.run(attempt)));
  }

  /** The results of {@code work} on each item, in order, as many at once as there are jobs. */
  public <T, R> List<R> each(List<T> items, Function<T, R> work) {
    return Jobs.each(jobs, items, work);
  }

  private Path scratchRoot() {
    return run.folder().resolve("scratch");
  }
}
