package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.search.InputSize;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * The smallest input so far. It is on disk at all times, and only an input that fails on the bad
 * version by the full signature, and passes on the good one, takes its place.
 */
final class Best {
  final Prober prober;
  final Failing failing;
  final @Nullable Toolchain good;
  final Path file;
  private final SizeLog log;
  private final long start;
  private byte[] content;
  private long smallestShown = Long.MAX_VALUE;
  private double smallestReported = Double.MAX_VALUE;
  private boolean finishing;

  /** Goes on from what an earlier try left in the run's folder. */
  Best(Prober prober, Failing original, @Nullable Toolchain good) throws IOException {
    this.prober = prober;
    this.good = good;
    Source input = original.compilation().input();
    file = prober.file("reduced", "reduced." + FilenameUtils.getExtension(input.word()));
    // Release 0.1.0 named it after the input.
    Path earlierName = file.resolveSibling(ForeignPaths.fileName(input.word()));
    if (!Files.exists(file) && Files.exists(earlierName)) {
      Files.copy(earlierName, file);
    }
    failing = original.with(original.compilation().withInput(Source.of(file)));
    if (!Files.exists(file)) {
      AtomicFiles.write(file, Files.readAllBytes(Path.of(input.path())));
    }
    content = Files.readAllBytes(file);
    log = SizeLog.ofRun(prober.run().folder());
    List<InputSize> earlier = log.read();
    start =
        System.nanoTime() - (earlier.isEmpty() ? 0 : (long) (earlier.getLast().seconds() * 1e9));
    show(content);
  }

  InputSize size() {
    return InputSize.of(seconds(), content);
  }

  InputSize first() {
    return log.read().getFirst();
  }

  long bytes() {
    return content.length;
  }

  long linesOfCode() {
    return text().lines().filter(line -> !line.isBlank()).count();
  }

  /** One character a byte, so that whatever is not touched comes back as it was. */
  String text() {
    return new String(content, ISO_8859_1);
  }

  /** Takes {@code candidate} if it is smaller and stands the test. */
  boolean offer(byte[] candidate, RunningProbe attempt) throws IOException {
    if (candidate.length >= content.length) {
      return false;
    }
    try (Scratch scratch = prober.scratch()) {
      Path copy =
          Files.write(scratch.folder().resolve(failing.compilation().input().word()), candidate);
      Compilation compilation = failing.compilation().withInput(Source.of(copy));
      List<Compilation> versions =
          good == null ? List.of(compilation) : List.of(compilation, compilation.on(good));
      List<Verdict> verdicts = prober.each(versions, version -> verdict(version, attempt));
      if (verdicts.getFirst() != Verdict.BAD
          || (good != null && verdicts.getLast() != Verdict.GOOD)) {
        return false;
      }
    }
    AtomicFiles.write(file, candidate);
    content = candidate;
    show(candidate);
    return true;
  }

  /** After a stop, lets the last candidates still be tested. */
  void finishing() {
    finishing = true;
  }

  /** Adds a point to the chart. */
  void show(byte[] candidate) throws IOException {
    if (candidate.length < smallestShown) {
      smallestShown = candidate.length;
      InputSize size = InputSize.of(seconds(), candidate);
      log.add(size);
      // A line of its own for every step would bury the rest.
      if (size.bytes() < smallestReported * 0.75) {
        smallestReported = size.bytes();
        prober.run().report("Reducing: " + size.text(), -1);
      }
    }
  }

  private Verdict verdict(Compilation compilation, RunningProbe attempt) {
    return prober
        .judge(
            failing.with(compilation),
            execution -> finishing ? execution.despiteStop() : execution,
            attempt)
        .judgement()
        .verdict();
  }

  private double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }
}
