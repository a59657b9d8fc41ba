package dev.inquest.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to run one program. Get one from {@link Processes#command}. */
public final class Launch {
  private static final int POLL_MILLIS = 50;
  private static final int POLLS_AFTER_ABORT = 200;

  private List<String> arguments;
  private final Map<String, @Nullable String> variables = new HashMap<>();
  private Path folder = Path.of("").toAbsolutePath();
  private @Nullable Duration timeLimit;
  private BooleanSupplier clockRuns = () -> true;
  private BooleanSupplier endsEarly = () -> false;
  private int outputLimit = 16 << 20;
  private Consumer<String> listener = _ -> {};
  private @Nullable InputStream input;
  private volatile @Nullable Consumer<String> divertedTo;
  private @Nullable Consumer<String> abortListener;
  private @Nullable Path standardOutput;
  private @Nullable Sandbox sandbox;

  /** The program is missing, or the system would not start it. */
  public static final class CannotStart extends UserError {
    private final String problem;

    CannotStart(String program, String why) {
      super("Cannot start " + program + ": " + why);
      problem = program + ": " + why;
    }

    /** The program and what is wrong with it. */
    public String problem() {
      return problem;
    }
  }

  Launch(List<String> arguments) {
    this.arguments = List.copyOf(arguments);
  }

  public List<String> arguments() {
    return arguments;
  }

  /** Has another program, such as srun, start it. */
  public Launch through(List<String> launcher) {
    arguments = Stream.concat(launcher.stream(), arguments.stream()).toList();
    return this;
  }

  /** The working folder. A relative path to the program starts here too. */
  public Launch in(Path value) {
    folder = value.toAbsolutePath();
    return this;
  }

  /** Sets an environment variable; null removes it. */
  public Launch with(String variable, @Nullable String value) {
    variables.put(variable, value);
    return this;
  }

  /** Null, the default, is no limit. */
  public Launch timeLimit(@Nullable Duration value) {
    timeLimit = value;
    return this;
  }

  /** The time limit does not run until this holds, as while a job waits in a queue. */
  public Launch clockStartsWhen(BooleanSupplier value) {
    clockRuns = value;
    return this;
  }

  /** Once this holds, the time limit counts as reached. */
  public Launch endWhen(BooleanSupplier value) {
    endsEarly = value;
    return this;
  }

  /** How many characters are kept. Of longer output, the middle is dropped. */
  public Launch outputLimit(int characters) {
    outputLimit = characters;
    return this;
  }

  /** Receives all of the output as it comes, in pieces, on another thread. */
  public Launch onOutput(Consumer<String> value) {
    listener = listener.andThen(value);
    return this;
  }

  /**
   * At the time limit, first sends SIGABRT to the process that does the work, for the stack that a
   * compiler then prints. Output after the signal goes only to {@code value}. Windows has no such
   * signal.
   */
  public Launch abortAtTimeLimit(Consumer<String> value) {
    abortListener = Host.CURRENT == Host.WINDOWS ? null : value;
    return this;
  }

  /** The standard input; empty by default. */
  public Launch input(String text) {
    return input(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  /** Each piece is passed on as soon as it can be read. */
  public Launch input(InputStream stream) {
    input = stream;
    return this;
  }

  /** Sends standard output to a file, so that only standard error counts as output. */
  public Launch stdoutTo(Path file) {
    standardOutput = file;
    return this;
  }

  /**
   * Runs it in a sandbox, which must let it see its working folder. Past the sandbox's limits it is
   * {@link Exit#killed killed}, and the last line of its output says why.
   *
   * @throws Sandbox.Unavailable when the system has none
   */
  public Launch inside(Sandbox value) {
    Optional<String> why = Sandbox.whyNone();
    if (why.isPresent()) {
      throw new Sandbox.Unavailable(why.get());
    }
    return tryInside(value);
  }

  Launch tryInside(Sandbox value) {
    sandbox = value;
    return this;
  }

  /**
   * Runs the program to its end, then ends whatever it left running.
   *
   * @throws CannotStart when it never ran
   * @throws CancellationException when cancelled or interrupted, once everything has been ended
   */
  public Exit run(Progress progress) {
    progress.checkCancelled();
    var output = new CappedText(outputLimit);
    var watch = sandbox == null ? null : new UsageWatch(sandbox);
    try {
      ProcessBuilder builder = builder();
      Process process;
      Thread reader;
      boolean inTime;
      double seconds;
      try (var tree = ProcessTree.of(Host.CURRENT, sandbox != null)) {
        long start = System.nanoTime();
        process = tree.start(builder);
        reader = copyStreams(process, output);
        inTime = await(process, watch, progress);
        seconds = (System.nanoTime() - start) / 1e9;
        if (!inTime && abortListener != null) {
          divertedTo = abortListener;
          abort(process, progress);
        }
      }
      reader.join(Duration.ofSeconds(10));
      int status = process.waitFor();
      if (watch != null && watch.excess() != null) {
        output.append("\nStopped by the sandbox: " + watch.excess() + "\n");
        status = Exit.KILLED;
      }
      return new Exit(status, !inTime, output.toString(), output.cut(), seconds);
    } catch (IOException e) {
      throw new CannotStart(arguments.getFirst(), String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  /** Signals the leaf process, since a compiler driver or a sandbox only waits for its child. */
  private static void abort(Process process, Progress progress) throws InterruptedException {
    ProcessHandle worker =
        process
            .descendants()
            .filter(child -> child.children().findAny().isEmpty())
            .findFirst()
            .orElse(process.toHandle());
    Processes.command("/bin/sh", "-c", "kill -ABRT " + worker.pid()).run(progress);
    for (int i = 0;
        i < POLLS_AFTER_ABORT && !process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
        i++) {
      progress.checkCancelled();
    }
  }

  private ProcessBuilder builder() throws IOException {
    var builder = new ProcessBuilder().directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    variables.forEach((name, value) -> environment.compute(name, (_, _) -> value));
    String name = arguments.getFirst();
    Path program =
        Processes.find(Host.CURRENT, name, folder, environment.getOrDefault("PATH", ""))
            .orElseThrow(() -> new CannotStart(name, whyMissing(name)));
    var words = new ArrayList<>(arguments);
    if (Host.CURRENT == Host.WINDOWS) {
      words = new ArrayList<>(WindowsArguments.forJava(words));
      // Windows would look for it from Inquest's own folder.
      words.set(0, program.toString());
    }
    if (sandbox != null) {
      var inside = new HashMap<String, String>();
      inside.put("PATH", environment.getOrDefault("PATH", ""));
      variables.forEach((variable, value) -> inside.compute(variable, (_, _) -> value));
      // bwrap itself gets a clean environment: the user's could leak, and a report's could set
      // LD_PRELOAD.
      environment.clear();
      environment.put("PATH", System.getenv().getOrDefault("PATH", ""));
      words.set(0, program.toString());
      words =
          new ArrayList<>(
              sandbox
                  .running(program)
                  .wrap(Host.CURRENT, words, folder, inside, Folders.userHome()));
    }
    return standardOutput == null
        ? builder.command(words).redirectErrorStream(true)
        : builder.command(words).redirectOutput(standardOutput.toFile());
  }

  private String whyMissing(String name) {
    if (!name.contains("/") && !name.contains("\\")) {
      return "it is not on the PATH";
    }
    return Files.exists(folder.resolve(name)) ? "it is not executable" : "no such file";
  }

  private Thread copyStreams(Process process, CappedText output) {
    InputStream source = input;
    Runnable feed =
        () -> {
          try (var in = process.getOutputStream()) {
            byte[] buffer = new byte[1 << 14];
            for (int count; source != null && (count = source.read(buffer)) >= 0; ) {
              in.write(buffer, 0, count);
              in.flush();
            }
          } catch (IOException _) {
            // A program need not read its input.
          }
        };
    if (source == null) {
      feed.run();
    } else {
      Thread.ofPlatform().daemon().start(feed);
    }
    var stream = standardOutput == null ? process.getInputStream() : process.getErrorStream();
    return Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try (var reader = new InputStreamReader(stream, UTF_8)) {
                char[] buffer = new char[1 << 14];
                for (int count; (count = reader.read(buffer)) >= 0; ) {
                  var piece = new String(buffer, 0, count);
                  Consumer<String> diverted = divertedTo;
                  if (diverted != null) {
                    diverted.accept(piece);
                    continue;
                  }
                  output.append(piece);
                  listener.accept(piece);
                }
              } catch (IOException _) {
                // Ending a process closes its streams.
              }
            });
  }

  private boolean await(Process process, @Nullable UsageWatch watch, Progress progress)
      throws InterruptedException {
    long start = System.nanoTime();
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      progress.checkCancelled();
      if (watch != null && watch.exceeded(process)) {
        return true;
      }
      if (endsEarly.getAsBoolean()) {
        return false;
      } else if (!clockRuns.getAsBoolean()) {
        start = System.nanoTime();
      } else if (timeLimit != null && System.nanoTime() - start > timeLimit.toNanos()) {
        return false;
      }
    }
    return true;
  }
}
