package dev.inquest.bisect.compiler.reduce;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One run of a reducer, watched so that what it has reached is never lost. */
final class Round {
  private static final int POLL_MILLIS = 100;

  private final Best best;
  private final RunningProbe attempt;
  private final Scratch scratch;
  private final List<Path> unchecked = new ArrayList<>();
  private long smallest;
  private long lastSeen;

  private Round(Best best, RunningProbe attempt, Scratch scratch) {
    this.best = best;
    this.attempt = attempt;
    this.scratch = scratch;
    smallest = best.bytes();
  }

  /** Returns how the reducer ended. */
  static Exit run(
      Best best,
      Reducer reducer,
      Reducer.Depth depth,
      TestScript test,
      @Nullable Duration limit,
      RunningProbe attempt)
      throws IOException {
    // C-Vise makes a socket in its temporary folder, and a socket's path must be short.
    try (Scratch scratch = best.prober.scratch();
        Scratch temporary =
            reducer instanceof Reducer.CVise ? Scratch.withShortPath() : best.prober.scratch()) {
      scratch.copy(best.file, test.input());
      Path script = test.write(Host.CURRENT, scratch.folder());
      List<String> command = reducer.command(script, test.input(), best.prober.jobs(), depth);
      Launch launch =
          scratch.confine(
              Processes.command(command), best.failing.compilation().environment(), false);
      launch.with("TMPDIR", temporary.folder().toString());
      Exit exit =
          new Round(best, attempt, scratch)
              .watch(launch.timeLimit(limit).outputLimit(1 << 16), test.seconds());
      Exits.requireSpace(exit);
      return exit;
    }
  }

  private Exit watch(Launch launch, int checkSeconds) throws IOException {
    try (var thread = Executors.newSingleThreadExecutor()) {
      Future<Exit> reducer = thread.submit(() -> attempt.run(launch));
      try {
        return follow(reducer, TimeUnit.SECONDS.toNanos(checkSeconds));
      } finally {
        reducer.cancel(true);
      }
    } catch (CancellationException stopped) {
      look();
      best.finishing();
      check();
      throw stopped;
    }
  }

  private Exit follow(Future<Exit> reducer, long checkNanos) throws IOException {
    for (long checked = System.nanoTime(); ; ) {
      try {
        Exit exit = reducer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        look();
        check();
        return exit;
      } catch (TimeoutException _) {
        look();
        if (System.nanoTime() - checked > checkNanos) {
          check();
          checked = System.nanoTime();
        }
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
  }

  /** Sets aside the latest candidate that the script accepted, if it is the smallest yet. */
  private void look() throws IOException {
    Path latest = scratch.folder().resolve(TestScript.LATEST);
    try {
      long size = Files.size(latest);
      byte[] candidate = size < smallest && size != lastSeen ? Files.readAllBytes(latest) : null;
      lastSeen = size;
      if (candidate != null && candidate.length < smallest) {
        smallest = candidate.length;
        unchecked.add(Files.write(scratch.folder().resolve("seen-" + smallest), candidate));
        best.show(candidate);
      }
    } catch (NoSuchFileException _) {
      // Nothing has been accepted yet.
    }
  }

  /** The script's test is coarser than the signature. If it has slipped, this steps back. */
  private void check() throws IOException {
    for (int back = 1; back <= unchecked.size(); back *= 2) {
      if (best.offer(Files.readAllBytes(unchecked.get(unchecked.size() - back)), attempt)) {
        break;
      }
    }
    for (Path seen : unchecked) {
      Files.delete(seen);
    }
    unchecked.clear();
  }
}
