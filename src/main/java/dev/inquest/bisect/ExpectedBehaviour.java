package dev.inquest.bisect;

import dev.inquest.model.Failure;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.triage.Triage;
import java.util.List;

/**
 * The oracle for wrong code: a program's run is bad when its output or its ending is not the
 * expected one.
 */
public record ExpectedBehaviour(Behaviour expected) implements Oracle {
  public static Behaviour of(Exit exit) {
    return new Behaviour(
        List.of(), exit.output(), exit.timedOut() ? null : exit.status(), exit.crash(Host.CURRENT));
  }

  @Override
  public Judgement judge(Exit exit) {
    if (exit.stoppedFromOutside(Host.CURRENT) && !exit.timedOut()) {
      return Judgement.of(Outcome.UNTESTABLE, Exits.firstError(exit));
    }
    Behaviour actual = of(exit);
    if (actual.isLike(expected)) {
      return Judgement.of(Outcome.PASSED);
    }
    String message =
        "The program "
            + actual.against(expected)
            + ", but the reference "
            + expected.against(actual);
    return new Judgement(
        Outcome.FAILED,
        actual.against(expected),
        Triage.of(Failure.builder(Failure.Kind.WRONG_CODE).message(message).build()));
  }
}
