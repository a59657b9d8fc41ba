package dev.inquest.bisect;

import dev.inquest.bisect.Judgement.Outcome;
import dev.inquest.model.Failure;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Headline;
import dev.inquest.triage.Triage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides from how a program ended, and what it printed, whether it shows a failure. */
public final class Judge {
  /** From this status up, {@code git bisect run} does not take a test to have failed. */
  public static final int GIT_SKIP = 125;

  private static final List<String> DISK_FULL =
      List.of("No space left on device", "Disk quota exceeded", "not enough space on the disk");

  /** What gcc, clang, cargo, make and Slurm say when a child of theirs was killed. */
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

  private Judge() {}

  /** The failures in a program's output; for a crash that printed none, just its signal. */
  public static List<Failure> failures(Exit exit) {
    List<Failure> read =
        exit.output().isBlank()
            ? List.of()
            : Triage.read(Document.of("output", exit.output()), Progress.NONE).failures();
    String signal = exit.crash(Host.CURRENT);
    if (signal == null) {
      return read;
    }
    var failures = new ArrayList<>(read);
    Failure last =
        read.isEmpty() ? Failure.builder(Failure.Kind.CRASH).build() : failures.removeLast();
    // opt and llc print a stack but not the signal. A message names the cause better than it does.
    if (last.message() == null && !last.details().containsKey(Failure.SIGNAL)) {
      var details = new LinkedHashMap<>(last.details());
      details.put(Failure.SIGNAL, signal);
      last = Triage.of(last.toBuilder().details(details).build());
    }
    failures.add(last);
    return failures;
  }

  /**
   * The wanted failure is bad whatever the exit status, a clean success is good, and all else is a
   * skip. With no wanted failure, the first that could be known again counts as it.
   *
   * @throws UserError when the disk is full, since then no verdict can be trusted
   */
  public static Judgement bySignature(Exit exit, @Nullable Failure wanted) {
    if (wanted == null) {
      requireSpace(exit);
    }
    Judgement other = null;
    for (Failure failure : failures(exit)) {
      Comparison comparison = Comparison.of(essence(wanted == null ? failure : wanted), failure);
      if (comparison.verdict() == Comparison.Verdict.SAME) {
        return new Judgement(Outcome.FAILED, describe(failure), failure);
      } else if (comparison.verdict() == Comparison.Verdict.CANNOT_TELL) {
        String reason = "cannot tell whether it is the same failure: " + describe(failure);
        other = new Judgement(Outcome.CANNOT_TELL, reason, failure);
      } else if (other == null) {
        other =
            new Judgement(Outcome.OTHER_FAILURE, "another failure: " + describe(failure), failure);
      }
    }
    requireSpace(exit);
    Judgement cutShort = cutShort(exit);
    if (cutShort != null) {
      return cutShort;
    } else if (other != null) {
      return other;
    } else if (exit.neverRan(Host.CURRENT)) {
      return cannotStart(exit);
    } else if (!exit.succeeded()) {
      return Judgement.of(
          exit.status() == GIT_SKIP ? Outcome.UNTESTABLE : Outcome.ERROR, ending(exit));
    }
    return exit.cut()
        ? Judgement.of(Outcome.UNTESTABLE, "printed too much for all of it to be read")
        : Judgement.of(Outcome.PASSED, "passed");
  }

  /** A link error is known by its first symbol, whichever others come and go around it. */
  private static Failure essence(Failure wanted) {
    return wanted.kind() == Failure.Kind.LINK_ERROR && wanted.symbols().size() > 1
        ? wanted.toBuilder().symbols(List.of(wanted.symbols().getFirst())).build()
        : wanted;
  }

  /**
   * As {@code git bisect run}, except that a crash is bad, and that a kill or a command that never
   * ran is a skip.
   */
  public static Judgement byExitCode(Exit exit) {
    requireSpace(exit);
    Judgement cutShort = cutShort(exit);
    String signal = exit.crash(Host.CURRENT);
    if (cutShort != null) {
      return cutShort;
    } else if (exit.succeeded()) {
      return Judgement.of(Outcome.PASSED, "passed");
    } else if (exit.neverRan(Host.CURRENT)) {
      return cannotStart(exit);
    } else if (signal == null && (exit.status() < 0 || exit.status() >= GIT_SKIP)) {
      return Judgement.of(Outcome.UNTESTABLE, ending(exit));
    }
    Failure failure = failures(exit).stream().findFirst().orElse(null);
    return new Judgement(
        Outcome.FAILED, failure == null ? ending(exit) : describe(failure), failure);
  }

  /** The skip of a program that ran out of time or memory; null for any other. */
  public static @Nullable Judgement cutShort(Exit exit) {
    if (exit.timedOut()) {
      return Judgement.of(
          Outcome.TIMED_OUT, "timed out after " + Math.round(exit.seconds()) + " s");
    }
    boolean killed =
        exit.killed(Host.CURRENT)
            || (exit.status() != 0 && CHILD_KILLED.stream().anyMatch(exit.output()::contains));
    return killed ? Judgement.of(Outcome.KILLED, "killed, probably for lack of memory") : null;
  }

  public static void requireSpace(Exit exit) {
    if (exit.status() != 0 && DISK_FULL.stream().anyMatch(exit.output()::contains)) {
      throw new UserError("The disk is full");
    }
  }

  /** The exit status, and the first error that was printed or else the last line. */
  public static String ending(Exit exit) {
    String line =
        exit.output()
            .lines()
            .filter(l -> l.contains("error"))
            .findFirst()
            .orElseGet(exit::lastLine);
    return "exit status " + exit.status() + (line.isEmpty() ? "" : ": " + brief(line));
  }

  /** A failure in one short line. */
  public static String describe(Failure failure) {
    Headline headline = Headline.of(failure);
    String message = headline.message();
    return brief(headline.title() + (message == null || message.isEmpty() ? "" : ": " + message));
  }

  private static Judgement cannotStart(Exit exit) {
    return Judgement.of(Outcome.CANNOT_START, "could not start, " + ending(exit));
  }

  private static String brief(String text) {
    String line =
        text.lines().findFirst().orElse("").replaceAll("\033\\[[0-9;]*\\w|\\p{Cntrl}", "");
    return StringUtils.abbreviate(line.strip(), "…", 200);
  }
}
