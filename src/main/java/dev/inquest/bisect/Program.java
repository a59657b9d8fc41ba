package dev.inquest.bisect;

import dev.inquest.command.Syntax;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Emulator;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a built program is run.
 *
 * @param input the file that is its standard input
 * @param test the user's shell line that runs it, as {@code $INQUEST_PROGRAM}, and succeeds if it
 *     is right
 * @param readable the files and folders that the sandbox shows it
 */
public record Program(
    List<String> arguments,
    @Nullable String input,
    @Nullable String test,
    boolean sandboxed,
    List<String> readable) {
  /** Its name in a probe's folder. */
  public static final String FILE = Host.CURRENT == Host.WINDOWS ? "program.exe" : "program";

  private static final long MEMORY = 4L << 30;
  private static final long DISK = 1L << 30;
  private static final int MOST_OUTPUT = 64 << 20;

  /** A reference build must behave alike in so many runs. */
  public static final int REFERENCE_RUNS = 3;

  /** The seconds after which a run counts as endless: 20 times the reference's, and at least 5. */
  public static double secondsAllowed(double referenceSeconds) {
    return Math.max(5, 20 * referenceSeconds);
  }

  /** Runs the {@link #FILE} in {@code folder}. The exit's output is only its standard output. */
  public Exit run(Path folder, Toolbox tools, Duration limit, RunningProbe running) {
    // Outside the folder, so that the program cannot replace it with a link or a FIFO.
    Path stdout = folder.resolveSibling(folder.getFileName() + ".out");
    try {
      // A program that floods its output is ended as if it had timed out.
      Exit exit =
          running.run(
              launch(folder, tools)
                  .stdoutTo(stdout)
                  .timeLimit(limit)
                  .endWhen(() -> stdout.toFile().length() > MOST_OUTPUT));
      String output;
      try (InputStream in = Files.newInputStream(stdout, StandardOpenOption.DELETE_ON_CLOSE)) {
        output = new String(in.readNBytes(MOST_OUTPUT), StandardCharsets.UTF_8);
      }
      running.note(StringUtils.abbreviate(output, 1 << 16));
      tools.errors().accept(exit.output());
      return new Exit(
          exit.status(), exit.timedOut(), test == null ? output : "", false, exit.seconds());
    } catch (IOException e) {
      throw UserError.cannot("run the program in " + folder, e);
    }
  }

  /**
   * What running the program needs besides its folder.
   *
   * @param compiler whose libraries and symbolizer the program may use
   * @param errors receives its standard error
   */
  public record Toolbox(Path compiler, Consumer<String> errors) {}

  /** The command that a user would type to run it. */
  public Invocation command() {
    String line =
        Syntax.POSIX.join(Stream.concat(Stream.of("./" + FILE), arguments.stream()).toList());
    if (test != null) {
      return new Invocation(
          "sh", List.of("-c", test), Map.of("INQUEST_PROGRAM", "./" + FILE), null);
    }
    return input == null
        ? Invocation.of("./" + FILE, arguments)
        : Invocation.of("sh", List.of("-c", line + " < " + Syntax.POSIX.quote(input)));
  }

  private Launch launch(Path folder, Toolbox tools) throws IOException {
    Path program = folder.resolve(FILE);
    List<String> emulator = test == null ? Emulator.of(program) : List.of();
    List<String> words =
        test != null
            ? Processes.shell(Host.CURRENT, test)
            : Stream.of(emulator, List.of(program.toString()), arguments)
                .flatMap(List::stream)
                .toList();
    Launch launch =
        Processes.command(words)
            .in(folder)
            .outputLimit(1 << 20)
            .with("INQUEST_PROGRAM", program.toString())
            .with("ASAN_OPTIONS", "detect_leaks=0")
            .with("UBSAN_OPTIONS", "print_stacktrace=1")
            .with("DEBUGINFOD_URLS", null);
    if (input != null) {
      launch.input(new ByteArrayInputStream(Files.readAllBytes(Path.of(input))));
    }
    if (!sandboxed) {
      return launch;
    }

    return launch.inside(
        Sandbox.writingTo(folder)
            .reading(readable.stream().map(Path::of).toList())
            .running(tools.compiler())
            .withLimits(MEMORY, DISK));
  }
}
