package dev.inquest.bisect;

import dev.inquest.model.Failure;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Comparison.Shared;
import dev.inquest.triage.Headline;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether a program's run shows the failure that a search looks for. Every search takes any
 * oracle, and none decides this for itself.
 */
public interface Oracle {
  /** {@code git bisect run} skips a commit at this exit status, and aborts above 127. */
  int GIT_SKIP = 125;

  /**
   * @throws UserError when the disk is full
   */
  Judgement judge(Exit exit);

  /** Judges a build, or another step that only prepares the test. Empty to go on. */
  default Optional<Judgement> judgePreparation(Exit exit) {
    Judgement judgement = exit.succeeded() ? null : new NoFailure().judge(exit);
    return Optional.ofNullable(judgement).map(Oracle::ofBuild);
  }

  /** The given failure is bad whatever the exit status. Only a clean success is good. */
  record SameFailure(Failure wanted, Shared shared) implements Oracle {
    @Override
    public Judgement judge(Exit exit) {
      if (exit.timedOut() && wanted.kind() == Failure.Kind.HANG) {
        return found(Outcome.FAILED, Exits.hang(exit));
      }
      List<Judgement> seen = Exits.failures(exit).stream().map(this::judge).toList();
      return first(seen, Outcome.FAILED)
          .orElseGet(
              () ->
                  withoutWantedFailure(
                      exit, first(seen, Outcome.CANNOT_TELL).or(() -> seen.stream().findFirst())));
    }

    public Judgement judge(Failure seen) {
      return found(
          switch (Comparison.of(wanted, seen, shared).verdict()) {
            case SAME -> Outcome.FAILED;
            case DIFFERENT -> Outcome.OTHER_FAILURE;
            case CANNOT_TELL -> Outcome.CANNOT_TELL;
          },
          seen);
    }

    /** A link error, or a compiler's crash, shows in the build. */
    @Override
    public Optional<Judgement> judgePreparation(Exit exit) {
      Judgement judgement = judge(exit);
      boolean shown = judgement.verdict() == Verdict.BAD && !exit.timedOut();
      return shown
          ? Optional.of(judgement.noting("in the build"))
          : Oracle.super.judgePreparation(exit);
    }

    private static Optional<Judgement> first(List<Judgement> seen, Outcome outcome) {
      return seen.stream().filter(judgement -> judgement.outcome() == outcome).findFirst();
    }
  }

  /** For a first run, when there is nothing to compare with: any failure or a hang is bad. */
  record AnyFailure() implements Oracle {
    @Override
    public Judgement judge(Exit exit) {
      Exits.requireSpace(exit);
      return Exits.failures(exit).stream()
          .findFirst()
          .or(() -> Optional.of(exit).filter(Exit::timedOut).map(Exits::hang))
          .map(failure -> found(Outcome.FAILED, failure))
          .orElseGet(() -> withoutWantedFailure(exit, Optional.empty()));
    }

    /** With nothing to compare with, what a successful build prints is no failure. */
    @Override
    public Optional<Judgement> judgePreparation(Exit exit) {
      Optional<Judgement> broken = Oracle.super.judgePreparation(exit);
      return broken.map(build -> build.failure() == null ? build : build.as(Outcome.FAILED));
    }
  }

  /** For a run that should succeed: any failure is a skip, never bad. */
  record NoFailure() implements Oracle {
    @Override
    public Judgement judge(Exit exit) {
      return withoutWantedFailure(
          exit,
          Exits.failures(exit).stream()
              .findFirst()
              .map(seen -> found(Outcome.OTHER_FAILURE, seen)));
    }
  }

  /**
   * As {@code git bisect run}, except that a crash is bad, and that a kill or a command that never
   * ran is a skip.
   */
  record ExitStatus() implements Oracle {
    @Override
    public Judgement judge(Exit exit) {
      Judgement plain = withoutWantedFailure(exit, Optional.empty());
      if (exit.succeeded()) {
        return Judgement.of(Outcome.PASSED);
      } else if (plain.outcome() != Outcome.ERROR) {
        return plain;
      } else if (exit.crash(Host.CURRENT) == null
          && (exit.status() < 0 || exit.status() >= GIT_SKIP)) {
        return plain.as(Outcome.UNTESTABLE);
      }
      return Exits.failures(exit).stream()
          .findFirst()
          .map(failure -> found(Outcome.FAILED, failure))
          .orElse(plain.as(Outcome.FAILED));
    }
  }

  /**
   * For a failure that is only an error message: compares the first error, ignoring paths and
   * numbers.
   */
  record SameError(String firstError) implements Oracle {
    @Override
    public Judgement judge(Exit exit) {
      Judgement judgement = new ExitStatus().judge(exit);
      boolean other = !words(Exits.firstError(exit)).equals(words(firstError));
      return judgement.verdict() == Verdict.BAD && other
          ? judgement.as(Outcome.OTHER_FAILURE)
          : judgement;
    }

    private static String words(String error) {
      return error.replaceAll("\\S*[/\\\\]\\S*|(?<!status )\\b\\d[\\w.]*", "");
    }
  }

  /** A judgement whose detail is the headline of the failure that was seen. */
  static Judgement found(Outcome outcome, Failure failure) {
    return new Judgement(outcome, Headline.of(failure).line(), failure);
  }

  /** For a run that does not show the wanted failure. */
  private static Judgement withoutWantedFailure(Exit exit, Optional<Judgement> otherFailure) {
    Exits.requireSpace(exit);
    Judgement cutShort = Exits.cutShort(exit);
    if (cutShort != null) {
      return cutShort;
    } else if (otherFailure.isPresent()) {
      return otherFailure.get();
    } else if (exit.neverRan(Host.CURRENT)) {
      return Judgement.of(Outcome.CANNOT_START, Exits.firstError(exit));
    } else if (!exit.succeeded()) {
      return Judgement.of(
          exit.status() == GIT_SKIP ? Outcome.UNTESTABLE : Outcome.ERROR, Exits.firstError(exit));
    }
    return exit.cut()
        ? Judgement.of(Outcome.UNTESTABLE, "printed too much for all of it to be read")
        : Judgement.of(Outcome.PASSED);
  }

  private static Judgement ofBuild(Judgement judgement) {
    return switch (judgement.outcome()) {
      case ERROR, CANNOT_START -> judgement.as(Outcome.BUILD_BROKEN);
      default -> judgement.noting("in the build");
    };
  }
}
