package dev.inquest.debugger;

import dev.inquest.model.Invocation;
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
import java.util.Objects;
import java.util.function.BooleanSupplier;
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

  private final Invocation command;
  private final Path folder;
  private final @Nullable Duration timeLimit;
  private List<Debugger> debuggers = Debugger.installed();
  private UnaryOperator<Launch> adjustment = launch -> launch;

  private BooleanSupplier snapshotWanted = () -> false;
  private boolean attended;

  private record Outcome(int status, boolean hung, boolean dumped, double seconds) {}

  /**
   * @param command its environment is set for the program, and not for the debugger
   * @param folder the program's working folder
   * @param timeLimit when the program is dumped as a hang and ended; null for no limit
   */
  public Watch(Invocation command, Path folder, @Nullable Duration timeLimit) {
    this.command = command;
    this.folder = folder.toAbsolutePath();
    this.timeLimit = timeLimit;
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

  /** Once this holds, the time limit counts as reached. */
  public Watch snapshotWhen(BooleanSupplier value) {
    snapshotWanted = value;
    return this;
  }

  /** Sets the input, output listener or sandbox, which the debugger and the program share. */
  public Watch adjusting(UnaryOperator<Launch> value) {
    adjustment = value;
    return this;
  }

  /**
   * For a program that a person is watching. It writes to a terminal, so that it holds no output
   * back, and a Rust panic that ends it counts as a crash.
   */
  public Watch attended() {
    attended = true;
    return this;
  }

  /**
   * @param scratch gets a new folder with the dump, which the caller deletes
   * @throws Launch.CannotStart when the program is missing
   */
  public Watched run(Path scratch, Progress progress) {
    Executable executable = Executable.of(command.words(), folder, attended).orElse(null);
    String why = "No debugger was found. " + Debugger.advice(Host.CURRENT, false);
    if (executable == null) {
      return withoutDebugger(
          "It is neither a binary nor a script that names its interpreter.", progress);
    } else if (executable.checksLeaks() && timeLimit == null) {
      return withoutDebugger(
          "Its sanitizer cannot look for leaks under a debugger. Give a time limit to use one.",
          progress);
    }
    for (Debugger debugger : debuggers.stream().filter(Watch::canRun).toList()) {
      Path work = Debugger.newFolder(scratch);
      Exit exit = launch(debugger, executable, work).run(askingForSnapshot(work, progress));
      if (Files.exists(work.resolve("outcome.json"))) {
        return ended(work, dumpIn(work, debugger), exit);
      }
      String problem = exit.timedOut() ? "it stopped answering" : Debugger.whyEnded(work, exit);
      boolean started = Files.exists(work.resolve("started"));
      FileUtils.deleteQuietly(work.toFile());
      if (started) {
        throw new UserError(debugger.name() + " failed while the program ran: " + problem);
      }
      why = debugger.name() + " could not start it: " + problem;
    }
    return withoutDebugger(why, progress);
  }

  private Launch launch(Debugger debugger, Executable executable, Path work) {
    var environment = new LinkedHashMap<String, @Nullable String>();
    for (String changed : List.of("SHELL", "DEBUGINFOD_URLS", "LINES", "COLUMNS")) {
      environment.put(changed, attended ? System.getenv(changed) : null);
    }
    environment.putAll(command.environment());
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
    request.put("terminal", attended);
    request.put("seconds", timeLimit == null ? Double.MAX_VALUE : timeLimit.toMillis() / 1e3);
    request.put("dump", dumpIn(work, debugger).toString());
    return adjustment.apply(
        debugger
            .launch(work, request, false)
            .timeLimit(timeLimit == null ? null : timeLimit.plus(GRACE)));
  }

  /** Launch polls {@code cancelled} often, so that is where a wanted snapshot is passed on. */
  private Progress askingForSnapshot(Path work, Progress progress) {
    return new Progress() {
      @Override
      public void report(String activity, double fraction) {
        progress.report(activity, fraction);
      }

      @Override
      public boolean cancelled() {
        if (snapshotWanted.getAsBoolean()) {
          var _ = work.resolve("snapshot").toFile().mkdir();
        }
        return progress.cancelled();
      }
    };
  }

  private static Path dumpIn(Path work, Debugger debugger) {
    return work.resolve(debugger.kind() == Debugger.Kind.GDB ? "dump.core" : "dump.dmp");
  }

  private static Watched ended(Path work, Path dump, Exit debugger) {
    Outcome outcome = Json.MAPPER.readValue(work.resolve("outcome.json"), Outcome.class);
    var exit =
        new Exit(
            outcome.status(), outcome.hung(), debugger.output(), debugger.cut(), outcome.seconds());
    if (!outcome.dumped()) {
      FileUtils.deleteQuietly(work.toFile());
    }
    return new Watched(exit, outcome.dumped() ? dump : null, null);
  }

  private Watched withoutDebugger(String why, Progress progress) {
    Launch launch = Processes.command(command.words()).in(folder).timeLimit(timeLimit);
    command.environment().forEach(launch::with);
    if (timeLimit == null) {
      launch.timeLimit(Duration.ZERO).clockStartsWhen(snapshotWanted);
    }
    return new Watched(adjustment.apply(launch).run(progress), null, why);
  }
}
