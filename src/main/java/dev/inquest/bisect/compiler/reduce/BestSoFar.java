package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.search.InputSize;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.function.FailableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The smallest input that has met the criterion, and the working text, which is larger for a while
 * after preprocessing. Both are on disk at all times. Text is read and written as ISO-8859-1, so
 * that any bytes survive.
 */
final class BestSoFar {
  private static final int PAUSE_MILLIS = 50;

  /** The time that the user gave the reduction is over. */
  static final class OutOfTime extends RuntimeException {}

  final Criterion criterion;
  final Path file;

  private final Run run;
  private final ReductionLog history;
  private final long start;
  private final @Nullable Instant deadline;
  private final AtomicInteger tests = new AtomicInteger();

  /** By a candidate's digest: llvm-reduce tests the same module again before each of its passes. */
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  private String smallest;
  private String working;

  /** While {@link #quickly} runs, the test in use. What it accepts is not yet in {@link #file}. */
  private volatile @Nullable Criterion provisional;

  /** False once a text that hung within the short limit has ended within the real one. */
  private boolean trustsShortLimit = true;

  /** Goes on from what an earlier try left in the run's folder. */
  BestSoFar(Criterion criterion, @Nullable Integer seconds) throws IOException {
    this.criterion = criterion;
    run = criterion.prober().run();
    deadline = seconds == null ? null : Instant.now().plusSeconds(seconds);
    Source input = criterion.failing().compilation().input();
    file =
        criterion.prober().file("reduced", "reduced." + FilenameUtils.getExtension(input.word()));
    history = new ReductionLog(run.folder());
    // Release 0.1.0 named it after the input.
    Path earlierName = file.resolveSibling(ForeignPaths.fileName(input.word()));
    Path latest =
        Stream.of(file, earlierName)
            .filter(Files::exists)
            .findFirst()
            .orElse(Path.of(input.path()));
    smallest = Files.readString(latest, ISO_8859_1);
    working =
        Files.exists(history.working())
            ? Files.readString(history.working(), ISO_8859_1)
            : smallest;
    List<InputSize> earlier = history.sizes();
    start =
        System.nanoTime() - (earlier.isEmpty() ? 0 : (long) (earlier.getLast().seconds() * 1e9));
    AtomicFiles.write(file, smallest.getBytes(ISO_8859_1));
    workOn(working);
  }

  InputSize first() {
    return history.sizes().getFirst();
  }

  synchronized InputSize size() {
    return sizeOf(smallest);
  }

  synchronized String text() {
    return smallest;
  }

  synchronized String working() {
    return working;
  }

  int tests() {
    return tests.get();
  }

  long linesOfCode() {
    return text().lines().filter(line -> !line.isBlank()).count();
  }

  /** Call before every test. It blocks while the run is paused, and throws when time is up. */
  void countTest(RunningProbe running) {
    while (run.paused() && !running.cancelled() && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
    }
    running.checkCancelled();
    if (deadline != null && Instant.now().isAfter(deadline)) {
      throw new OutOfTime();
    }
    tests.incrementAndGet();
  }

  /** Says whether the candidate meets the criterion, and takes it if it is also smaller. */
  boolean test(String candidate, RunningProbe running) {
    String digest = DigestUtils.sha256Hex(candidate);
    Boolean known = verdicts.get(digest);
    if (known == null) {
      countTest(running);
    }

    boolean holds =
        known != null
            ? known
            : Objects.requireNonNullElse(provisional, criterion).test(candidate, running).holds();
    verdicts.put(digest, holds);
    synchronized (this) {
      if (holds && candidate.length() < smallest.length()) {
        if (provisional == null) {
          take(candidate);
        } else {
          smallest = candidate;
          workOn(candidate);
        }
      }
    }
    return holds;
  }

  /**
   * Runs a step that calls {@link #test}. For a hang it runs under a short time limit, and its
   * result is tested under the real one; if that ends, the step is run again under the real limit.
   */
  <T> T quickly(FailableSupplier<T, IOException> step, RunningProbe running) throws IOException {
    String before = text();
    provisional = trustsShortLimit ? criterion.withShortLimit(before, running).orElse(null) : null;
    if (provisional == null) {
      return step.get();
    }
    try {
      T result = step.get();
      if (confirm(before, running)) {
        return result;
      }
    } catch (OutOfTime end) {
      confirm(before, running);
      throw end;
    } finally {
      provisional = null;
      revertToFile();
    }
    trustsShortLimit = false;
    verdicts.clear();
    return step.get();
  }

  private boolean confirm(String before, RunningProbe running) {
    boolean holds = text().equals(before) || criterion.test(text(), running).holds();
    if (holds) {
      take(text());
    }
    return holds;
  }

  private void revertToFile() throws IOException {
    take(Files.readString(file, ISO_8859_1));
  }

  /** Writes the best so far into a tool's folder. */
  void copyTo(Scratch scratch, String name) throws IOException {
    Files.writeString(scratch.folder().resolve(name), text(), ISO_8859_1);
  }

  /** Tests the candidate only if it is smaller. */
  boolean offer(String candidate, RunningProbe running) {
    return candidate.length() < text().length() && test(candidate, running);
  }

  /** Makes a text that meets the criterion the result, whatever its size. */
  synchronized void take(String text) {
    smallest = text;
    try {
      AtomicFiles.write(file, text.getBytes(ISO_8859_1));
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
    if (!text.equals(working)) {
      workOn(text);
    }
  }

  synchronized void workOn(String text) {
    working = text;
    try {
      AtomicFiles.write(history.working(), text.getBytes(ISO_8859_1));
      history.add(sizeOf(text));
    } catch (IOException e) {
      throw UserError.cannot("write to " + run.folder(), e);
    }
  }

  private InputSize sizeOf(String text) {
    return InputSize.of((System.nanoTime() - start) / 1e9, text.getBytes(ISO_8859_1));
  }
}
