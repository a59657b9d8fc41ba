package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Oracle;
import dev.inquest.model.Failure;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.Exit;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Headline;
import org.jspecify.annotations.Nullable;

public sealed interface Symptom extends Oracle {
  record Any() implements Symptom {}

  record None() implements Symptom {}

  record Hang() implements Symptom {}

  record Crash(Failure failure, boolean sameBuild) implements Symptom {}

  static Symptom shownBy(Judgement judgement) {
    return judgement.failure() == null ? new Hang() : new Crash(judgement.failure(), true);
  }

  default String describe() {
    return this instanceof Crash crash ? Headline.of(crash.failure()).line() : "the hang";
  }

  default boolean hasSignalOf(@Nullable Failure other) {
    String signal = other == null ? null : other.details().get(Failure.SIGNAL);
    return signal != null
        && this instanceof Crash crash
        && signal.equals(crash.failure().details().get(Failure.SIGNAL));
  }

  @Override
  default Judgement judge(Exit exit) {
    Oracle oracle =
        switch (this) {
          case Any _ -> new Oracle.AnyFailure();
          case None _ -> new Oracle.NoFailure();
          case Hang _ -> new Oracle.SameFailure(Exits.hang(exit), Comparison.Shared.INPUT);
          case Crash(Failure failure, boolean same) ->
              new Oracle.SameFailure(
                  failure, same ? Comparison.Shared.BUILD : Comparison.Shared.INPUT);
        };
    return oracle.judge(exit);
  }

  default Judgement judge(Failure seen) {
    return this instanceof Crash crash
        ? new Oracle.SameFailure(crash.failure(), Comparison.Shared.INPUT).judge(seen)
        : new Judgement(Judgement.Outcome.OTHER_FAILURE, "", seen);
  }
}
