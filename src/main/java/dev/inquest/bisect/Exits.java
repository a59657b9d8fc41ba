package dev.inquest.bisect;

import dev.inquest.model.Failure;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.ColourCodes;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads from a program's exit what an oracle needs to judge it. */
public final class Exits {
  private static final List<String> DISK_FULL =
      List.of("No space left on device", "Disk quota exceeded", "not enough space on the disk");

  /** What gcc, clang, cargo, make and Slurm print when a child process was killed. */
  private static final List<String> CHILD_KILLED =
      List.of(
          "Killed signal terminated program",
          "terminated with signal 9",
          "unable to execute command: Killed",
          "signal: 9, SIGKILL",
          "] Killed",
          "] Error 137",
          "oom-kill event",
          "oom_kill event");

  /**
   * Stricter than the bare word "error", which a build log has in lines such as "Looking for
   * strerror".
   */
  private static final Pattern ERROR =
      Pattern.compile("\\berror[:\\[]|CMake Error|undefined reference");

  private Exits() {}

  /** The failures in a program's output; for a crash that printed none, just its signal. */
  public static List<Failure> failures(Exit exit) {
    List<Failure> read = failuresIn(exit.output());
    String signal = exit.crash(Host.CURRENT);
    if (signal == null) {
      return read;
    }
    var failures = new ArrayList<>(read);
    Failure last =
        read.isEmpty() ? Failure.builder(Failure.Kind.CRASH).build() : failures.removeLast();
    // opt and llc print a stack but not the signal. A failure with a message needs none.
    if (last.message() == null && !last.details().containsKey(Failure.SIGNAL)) {
      var details = new LinkedHashMap<>(last.details());
      details.put(Failure.SIGNAL, signal);
      last = Triage.of(last.toBuilder().details(details).build());
    }
    failures.add(last);
    return failures;
  }

  /** The failures in some text, whatever the exit status was. */
  public static List<Failure> failuresIn(String output) {
    return output.isBlank()
        ? List.of()
        : Triage.read(Document.of("output", output), Progress.NONE).failures();
  }

  public static boolean isHang(@Nullable Failure failure) {
    return failure != null && failure.kind() == Failure.Kind.HANG;
  }

  /** A program that ran out of time, as a failure. */
  public static Failure hang(Exit exit) {
    return Triage.of(
        Failure.builder(Failure.Kind.HANG)
            .message("Still running after " + Math.round(exit.seconds()) + " s")
            .build());
  }

  /** Gives a hang the stack that SIGABRT or a debugger took of it. */
  public static Failure asHang(Failure snapshot, Failure hang) {
    var details = new LinkedHashMap<>(snapshot.details());
    details.remove(Failure.SIGNAL);
    return Triage.of(
        snapshot.toBuilder()
            .kind(Failure.Kind.HANG)
            .message(hang.message())
            .details(details)
            .build());
  }

  /** A skip if the program timed out or was killed for memory; otherwise null. */
  public static @Nullable Judgement cutShort(Exit exit) {
    if (exit.timedOut()) {
      return Judgement.of(
          Judgement.Outcome.TIMED_OUT, "still running after " + Math.round(exit.seconds()) + " s");
    }
    boolean killed =
        exit.killed(Host.CURRENT)
            || (exit.status() != 0 && CHILD_KILLED.stream().anyMatch(exit.output()::contains));
    return killed ? Judgement.of(Judgement.Outcome.KILLED) : null;
  }

  /**
   * @throws UserError when the disk is full, since then no verdict can be trusted
   */
  public static void requireSpace(Exit exit) {
    if (exit.status() != 0 && DISK_FULL.stream().anyMatch(exit.output()::contains)) {
      throw new UserError("The disk is full");
    }
  }

  /** The first error that was printed or else the last line, and any status other than 1. */
  public static String firstError(Exit exit) {
    String line =
        brief(
            exit.output()
                .lines()
                .filter(ERROR.asPredicate())
                .findFirst()
                .or(() -> exit.output().lines().filter(l -> l.contains("error")).findFirst())
                .orElseGet(exit::lastLine));
    String status = "exit status " + exit.status();
    return line.isEmpty() ? status : exit.status() == 1 ? line : status + ", " + line;
  }

  private static String brief(String text) {
    String line =
        ColourCodes.strip(text.lines().findFirst().orElse("")).replaceAll("\\p{Cntrl}", "");
    return StringUtils.abbreviate(line.strip(), "…", 200);
  }
}
