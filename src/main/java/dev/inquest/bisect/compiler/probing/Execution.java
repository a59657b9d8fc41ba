package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.Transcript;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.command.CommandLines;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of a compilation, on copies of its inputs. */
public final class Execution {
  /** The name to give an output that is to be {@link #keeping kept}. */
  public static final String OUTPUT = "inquest-output";

  private final Prober prober;
  private final Compilation compilation;
  private boolean symbolized;
  private boolean stoppable = true;
  private @Nullable Path destination;
  private Predicate<String> taker = _ -> false;

  Execution(Prober prober, Compilation compilation) {
    this.prober = prober;
    this.compilation = compilation;
  }

  /** Without clang's second run that writes a reproducer, which doubles the time of a crash. */
  public static Compilation quiet(Compilation compilation) {
    boolean driver = compilation.compiler() == Compiler.CLANG && !compilation.isCc1();
    return driver ? compilation.plus("-fno-crash-diagnostics") : compilation;
  }

  /** Names the frames of a crash. That is slow, and needed only to compare different builds. */
  public Execution symbolized() {
    symbolized = true;
    return this;
  }

  /** Moves {@link #OUTPUT}, if it gets written, to a file. */
  public Execution keeping(Path file) {
    destination = file;
    return this;
  }

  /** Lets {@code lines} hear each line of output, and take it out of what is judged. */
  public Execution heardBy(Predicate<String> lines) {
    taker = lines;
    return this;
  }

  /** Runs to its end even if the run has been stopped. */
  public Execution despiteStop() {
    stoppable = false;
    return this;
  }

  public Exit run(RunningProbe attempt) {
    var command = quiet(compilation).invocation();
    attempt.note("$ " + CommandLines.display(command));
    var transcript =
        new Transcript(
            line -> {
              boolean kept = !taker.test(line) && !line.startsWith("BISECT: ");
              if (kept) {
                attempt.note(line);
              }
              return kept;
            });
    try (Scratch scratch = prober.scratch()) {
      for (Source input : compilation.inputs()) {
        if (input.copied()) {
          scratch.copy(Path.of(input.path()), input.word());
        }
      }
      Exit exit =
          scratch
              .confine(Processes.command(command.words()), compilation.environment(), symbolized)
              .stdoutTo(scratch.folder().resolve("inquest-stdout"))
              .timeLimit(prober.timeLimit())
              .outputLimit(1 << 10)
              .onOutput(transcript)
              .run(stoppable ? attempt : Progress.NONE);
      Path output = scratch.folder().resolve(OUTPUT);
      if (destination != null && exit.succeeded() && Files.exists(output)) {
        Files.move(output, destination, StandardCopyOption.REPLACE_EXISTING);
      }
      return transcript.of(exit);
    } catch (IOException e) {
      throw UserError.cannot("run a probe in " + prober.run().folder(), e);
    }
  }
}
