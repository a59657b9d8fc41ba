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
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run of llvm-reduce or cvise. What it has reached is kept, however it ends.
 *
 * <p>llvm-reduce writes only IR that verifies, so the version that checks validity hardly ever
 * rejects a candidate. Its candidates are therefore run only on the failing version, and the latest
 * is tested in full about once a second. Nothing else becomes the best so far.
 */
final class ToolRun {
  private static final int POLL_MILLIS = 1;
  private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A candidate that the tool was told to keep has failed the full test. */
  private static final class Drifted extends RuntimeException {}

  private final Best best;
  private final RunningProbe running;
  private final Map<String, Boolean> verdicts;
  private boolean defersValidity;
  private @Nullable String unchecked;
  private long lastCheck = System.nanoTime();

  /**
   * @param verdicts by a candidate's digest, shared between runs: llvm-reduce tests the same module
   *     again before each of its passes
   */
  ToolRun(Best best, RunningProbe running, Map<String, Boolean> verdicts) {
    this.best = best;
    this.running = running;
    this.verdicts = verdicts;
  }

  /** Returns how the tool ended. */
  Exit run(ExternalReducer tool, ExternalReducer.Depth depth) throws IOException {
    if (tool instanceof ExternalReducer.LlvmReduce
        && best.criterion.other() != null
        && !best.drifted) {
      defersValidity = true;
      try {
        Exit exit = launch(tool, depth);
        check(takeUnchecked());
        return exit;
      } catch (Drifted _) {
        best.drifted = true;
        defersValidity = false;
        verdicts.clear();
      } catch (Best.OutOfTime end) {
        Optional.ofNullable(takeUnchecked()).ifPresent(text -> best.takeIfHolds(text, running));
        throw end;
      }
    }
    return launch(tool, depth);
  }

  private Exit launch(ExternalReducer tool, ExternalReducer.Depth depth) throws IOException {
    Prober prober = best.criterion.prober();
    Compilation compilation = best.criterion.failing().compilation();
    // C-Vise makes a socket in its temporary folder, and a socket's path must be short.
    try (Scratch scratch =
        tool instanceof ExternalReducer.CVise ? Scratch.withShortPath() : prober.scratch()) {
      String input =
          "input." + FilenameUtils.getExtension(best.file.toString()).replaceAll("[^\\w+]", "");
      scratch.copy(best.file, input);
      var callback = new Callback(Host.CURRENT, scratch.folder(), input);
      List<String> command = tool.command(callback.script(), input, prober.jobs(), depth);
      Launch launch =
          scratch.confine(Processes.command(command), compilation, false).outputLimit(1 << 16);
      Exit exit = serve(launch, callback, prober.jobs());
      Exits.requireSpace(exit);
      return exit;
    }
  }

  private Exit serve(Launch launch, Callback callback, int jobs) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(jobs + 1);
    try {
      var work = new ExecutorCompletionService<Optional<Exit>>(threads);
      var _ = work.submit(() -> Optional.of(running.run(launch)));
      while (true) {
        for (Path candidate : callback.asked()) {
          var _ =
              work.submit(
                  () -> {
                    callback.answer(candidate, this::test);
                    return Optional.empty();
                  });
        }
        Future<Optional<Exit>> done = work.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (done != null && done.get().isPresent()) {
          return done.get().get();
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      threads.shutdownNow();
      threads.close();
    }
  }

  private boolean test(String candidate) {
    String digest = DigestUtils.sha256Hex(candidate);
    Boolean known = verdicts.get(digest);
    boolean holds =
        known != null
            ? known
            : defersValidity ? stillFails(candidate) : best.test(candidate, running);
    verdicts.put(digest, holds);
    return holds;
  }

  private boolean stillFails(String candidate) {
    best.countTest(running);
    boolean fails = best.criterion.alone().test(candidate, running).holds();
    String due = null;
    synchronized (this) {
      if (fails && (unchecked == null || candidate.length() < unchecked.length())) {
        unchecked = candidate;
      }
      if (System.nanoTime() - lastCheck > CHECK_NANOS) {
        due = takeUnchecked();
      }
    }
    check(due);
    return fails;
  }

  private synchronized @Nullable String takeUnchecked() {
    String text = unchecked;
    unchecked = null;
    lastCheck = System.nanoTime();
    return text;
  }

  private void check(@Nullable String text) {
    if (text != null && !best.takeIfHolds(text, running)) {
      throw new Drifted();
    }
  }
}
