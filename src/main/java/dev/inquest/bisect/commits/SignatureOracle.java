package dev.inquest.bisect.commits;

import dev.inquest.bisect.Adoption;
import dev.inquest.bisect.Oracle;
import dev.inquest.model.Failure;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Triage;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Looks for the reported failure, or the bad end's, and takes the stack of a crash that printed
 * none.
 *
 * @param wanted the failure to look for, then the bad end's, which may have a fuller stack; empty
 *     while the bad end has yet to show one
 * @param adopts whether a failure that is not the wanted one is to take its place
 * @param errorsPass whether an ordinary error is good
 */
record SignatureOracle(
    List<Failure> wanted, boolean adopts, boolean errorsPass, Supplier<Optional<Failure>> debugged)
    implements Oracle {

  @Override
  public Judgement judge(Exit exit) {
    Judgement judgement = wanted.isEmpty() ? new AnyFailure().judge(exit) : ask(o -> o.judge(exit));
    if (judgement.outcome() == Outcome.ERROR && errorsPass && exit.status() < GIT_SKIP) {
      return judgement.as(Outcome.CLEAN_ERROR);
    }
    Failure seen = judgement.failure();
    if (seen != null
        && exit.crash(Host.CURRENT) != null
        && seen.frames().isEmpty()
        && (isBare(seen) || judgement.outcome() == Outcome.CANNOT_TELL)) {
      judgement =
          debugged
              .get()
              .map(dumped -> seen.message() == null ? dumped : withStacks(seen, dumped))
              .map(
                  full ->
                      wanted.isEmpty()
                          ? Oracle.found(Outcome.FAILED, full)
                          : ask(o -> o.judge(full)))
              .orElse(wanted.isEmpty() ? judgement.as(Outcome.CANNOT_TELL) : judgement);
    }
    return adopted(judgement);
  }

  @Override
  public Optional<Judgement> judgePreparation(Exit exit) {
    return (wanted.isEmpty() ? new AnyFailure() : same(wanted.getFirst()))
        .judgePreparation(exit)
        .map(this::adopted);
  }

  private Judgement ask(Function<SameFailure, Judgement> question) {
    Judgement judgement = question.apply(same(wanted.getFirst()));
    return judgement.outcome() == Outcome.CANNOT_TELL && wanted.size() > 1
        ? question.apply(same(wanted.getLast()))
        : judgement;
  }

  private Judgement adopted(Judgement judgement) {
    Failure seen = judgement.failure();
    return adopts && seen != null && !isBare(seen) && Adoption.isPossible(judgement)
        ? judgement.as(Outcome.FAILED).noting("adopted")
        : judgement;
  }

  /** True for a signal with no message or stack, which cannot be compared with another crash. */
  private static boolean isBare(Failure failure) {
    return failure.kind() == Failure.Kind.CRASH
        && failure.frames().isEmpty()
        && failure.message() == null;
  }

  private static Failure withStacks(Failure printed, Failure dumped) {
    return Triage.of(printed.toBuilder().stacks(dumped.stacks()).build());
  }

  private static SameFailure same(Failure failure) {
    return new SameFailure(failure, Comparison.Shared.INPUT);
  }
}
