package dev.inquest.debugger;

import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Json;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program under the user's debugger, which writes a dump if it crashes or outlasts its time.
 * That works where cores are switched off. Its children are not followed. Without a debugger that
 * can trace it, the program runs all the same.
 */
public final class Watch {
  /** What the debugger may take beyond the time limit, to start and to write a large dump. */
  private static final Duration GRACE = Duration.ofMinutes(2);

  private final List<String> command;
  private final Map<String, @Nullable String> variables = new LinkedHashMap<>();
  private List<Debugger> debuggers = Debugger.installed();
  private Path folder = Path.of("").toAbsolutePath();
  private @Nullable Duration timeLimit;
  private UnaryOperator<Launch> adjustment = launch -> launch;
  private Consumer<String> listener = _ -> {};
  private BooleanSupplier snapshotWanted = () -> false;
  private boolean ownProgram;

  private record Outcome(int status, boolean hung, boolean dumped, double seconds) {}

  private Watch(List<String> command) {
    this.command = List.copyOf(command);
  }

  public static Watch of(List<String> command) {
    return new Watch(command);
  }

  /** Whether {@link #run} can give a dump on this machine. */
  public static boolean isAvailable() {
    return Debugger.installed().stream().anyMatch(Watch::canRun);
  }

  private static boolean canRun(Debugger debugger) {
    return debugger.kind() == Debugger.Kind.LLDB || Host.CURRENT == Host.LINUX;
  }

  public Watch under(List<Debugger> value) {
    debuggers = value;
    return this;
  }

  /** The program's working folder. */
  public Watch in(Path value) {
    folder = value.toAbsolutePath();
    return this;
  }

  /** Sets a variable for the program, and not for the debugger; null removes it. */
  public Watch with(String variable, @Nullable String value) {
    variables.put(variable, value);
    return this;
  }

  /** When it has run this long, a snapshot is taken and it is ended. */
  public Watch timeLimit(@Nullable Duration value) {
    timeLimit = value;
    return this;
  }

  /** Once this holds, the time limit counts as reached. */
  public Watch snapshotWhen(BooleanSupplier value) {
    snapshotWanted = value;
    return this;
  }

  /** Hears the program's output as it comes, on another thread. */
  public Watch onOutput(Consumer<String> value) {
    listener = value;
    return this;
  }

  /**
   * Changes the launch of the debugger, as to give the program input or to put both in a sandbox.
   */
  public Watch adjusting(UnaryOperator<Launch> value) {
    adjustment = value;
    return this;
  }

  /**
   * For a program that a person is watching. It writes to a terminal, so that it holds no output
   * back, and a Rust panic that ends it counts as a crash.
   */
  public Watch attended() {
    ownProgram = true;
    return this;
  }

  /**
   * @param scratch gets a new folder with the dump, which the caller deletes
   * @throws Launch.CannotStart when the program is missing
   */
  public Watched run(Path scratch, Progress progress) {
    Executable executable = Executable.of(command, folder, ownProgram).orElse(null);
    String why = "No debugger was found. " + Debugger.advice(Host.CURRENT, false);
    if (executable == null) {
      return alone("It is neither a binary nor a script that names its interpreter.", progress);
    } else if (executable.checksLeaks() && timeLimit == null) {
      return alone(
          "Its sanitizer cannot look for leaks under a debugger. Give a time limit to use one.",
          progress);
    }
    for (Debugger debugger : debuggers.stream().filter(Watch::canRun).toList()) {
      Path own = Debugger.newFolder(scratch);
      Exit exit = launch(debugger, executable, own).run(askingForSnapshot(own, progress));
      if (Files.exists(own.resolve("outcome.json"))) {
        return ended(own, dumpIn(own, debugger), exit);
      }
      String problem = exit.timedOut() ? "it stopped answering" : Debugger.whyEnded(own, exit);
      boolean started = Files.exists(own.resolve("started"));
      FileUtils.deleteQuietly(own.toFile());
      if (started) {
        throw new UserError(debugger.name() + " failed while the program ran: " + problem);
      }
      why = debugger.name() + " could not start it: " + problem;
    }
    return alone(why, progress);
  }

  private Launch launch(Debugger debugger, Executable executable, Path own) {
    var environment = new LinkedHashMap<String, @Nullable String>();
    for (String changed : List.of("SHELL", "DEBUGINFOD_URLS", "LINES", "COLUMNS")) {
      environment.put(changed, ownProgram ? System.getenv(changed) : null);
    }
    environment.putAll(variables);
    if (executable.checksLeaks()) {
      environment.put("LSAN_OPTIONS", "detect_leaks=0");
    }
    var request = new HashMap<String, Object>();
    request.put("program", executable.words().getFirst());
    request.put("arguments", executable.words().subList(1, executable.words().size()));
    request.put("folder", folder.toString());
    request.put("environment", environment);
    request.put("panic", Objects.requireNonNullElse(executable.panic(), ""));
    request.put("lastChoice", debugger.equals(debuggers.getLast()));
    request.put("terminal", ownProgram);
    request.put("seconds", timeLimit == null ? Double.MAX_VALUE : timeLimit.toMillis() / 1e3);
    request.put("dump", dumpIn(own, debugger).toString());
    return adjustment.apply(
        debugger
            .launch(own, request, false)
            .timeLimit(timeLimit == null ? null : timeLimit.plus(GRACE))
            .onOutput(listener));
  }

  /** A launch looks at its progress many times a second. */
  private Progress askingForSnapshot(Path own, Progress progress) {
    return new Progress() {
      @Override
      public void report(String activity, double fraction) {
        progress.report(activity, fraction);
      }

      @Override
      public boolean cancelled() {
        if (snapshotWanted.getAsBoolean()) {
          var _ = own.resolve("snapshot").toFile().mkdir();
        }
        return progress.cancelled();
      }
    };
  }

  private static Path dumpIn(Path own, Debugger debugger) {
    return own.resolve(debugger.kind() == Debugger.Kind.GDB ? "dump.core" : "dump.dmp");
  }

  private static Watched ended(Path own, Path dump, Exit debugger) {
    Outcome outcome = Json.MAPPER.readValue(own.resolve("outcome.json"), Outcome.class);
    var exit =
        new Exit(
            outcome.status(), outcome.hung(), debugger.output(), debugger.cut(), outcome.seconds());
    if (!outcome.dumped()) {
      FileUtils.deleteQuietly(own.toFile());
    }
    return new Watched(exit, outcome.dumped() ? dump : null, null);
  }

  private Watched alone(String why, Progress progress) {
    Launch launch = Processes.command(command).in(folder).timeLimit(timeLimit).onOutput(listener);
    variables.forEach(launch::with);
    if (timeLimit == null) {
      launch.timeLimit(Duration.ZERO).clockStartsWhen(snapshotWanted);
    }
    return new Watched(adjustment.apply(launch).run(progress), null, why);
  }
}
