package dev.inquest.bisect.compiler.reduce;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One run of llvm-reduce or cvise. Each smaller candidate is saved as soon as it passes. */
final class ExternalReducerRun {
  private static final int POLL_MILLIS = 1;

  private final BestSoFar best;
  private final RunningProbe running;

  ExternalReducerRun(BestSoFar best, RunningProbe running) {
    this.best = best;
    this.running = running;
  }

  /** Returns how the tool ended. */
  Exit run(ExternalReducer tool, ExternalReducer.Depth depth) throws IOException {
    Prober prober = best.criterion.prober();
    Compilation compilation = best.criterion.failing().compilation();
    // C-Vise makes a socket in its temporary folder, and a socket's path must be short.
    try (Scratch scratch =
        tool instanceof ExternalReducer.CVise ? Scratch.withShortPath() : prober.scratch()) {
      String input =
          "input." + FilenameUtils.getExtension(best.file.toString()).replaceAll("[^\\w+]", "");
      best.copyTo(scratch, input);
      var script = new TestScript(Host.CURRENT, scratch.folder(), input);
      List<String> command = tool.command(script.script(), input, prober.jobs(), depth);
      Launch launch =
          scratch.confine(Processes.command(command), compilation, false).outputLimit(1 << 16);
      Exit exit = serve(launch, script, prober.jobs());
      Exits.requireSpace(exit);
      return exit;
    }
  }

  private Exit serve(Launch launch, TestScript script, int jobs) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(jobs + 1);
    try {
      var work = new ExecutorCompletionService<Optional<Exit>>(threads);
      var _ = work.submit(() -> Optional.of(running.run(launch)));
      while (true) {
        for (Path candidate : script.asked()) {
          var _ =
              work.submit(
                  () -> {
                    script.answer(candidate, text -> best.test(text, running));
                    return Optional.empty();
                  });
        }
        Future<Optional<Exit>> done = work.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (done != null && done.get().isPresent()) {
          return done.get().get();
        }
      }
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      threads.shutdownNow();
      threads.close();
    }
  }
}
