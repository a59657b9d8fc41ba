package dev.inquest.bisect;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.triage.Headline;
import java.util.List;
import java.util.Optional;

/** Lets the user search for the failure seen here when it differs from the reported one. */
public final class Adoption {
  private static final int FRAMES_SHOWN = 6;

  private static final String CHOSEN = "ADOPT";

  private Adoption() {}

  public static void choose(Run run) {
    run.remember(CHOSEN, true);
  }

  public static boolean isChosen(Run run) {
    return run.recall(CHOSEN, Boolean.class).orElse(false);
  }

  /** Whether the run showed a failure that could be adopted in place of the report's. */
  public static boolean isPossible(Judgement first) {
    return first.failure() != null
        && (first.outcome() == Outcome.CANNOT_TELL || first.outcome() == Outcome.OTHER_FAILURE);
  }

  /**
   * Describes the reported and the seen failure for the user to compare; empty if none was seen.
   */
  public static Optional<Conclusion> offer(Failure reported, Judgement first) {
    return Optional.ofNullable(first.failure())
        .filter(_ -> isPossible(first))
        .map(
            seen ->
                new Conclusion.Unmatched(
                    sketch(reported), sketch(seen), first.outcome() == Outcome.OTHER_FAILURE));
  }

  private static Conclusion.Sketch sketch(Failure failure) {
    List<Frame> frames = failure.frames();
    Frame blamed = failure.blamedFrame();
    return new Conclusion.Sketch(
        Headline.of(failure).line(),
        frames.stream()
            .skip(blamed == null ? 0 : Math.max(0, frames.indexOf(blamed)))
            .limit(FRAMES_SHOWN)
            .map(f -> f.function() == null ? f.label() : Demangler.shortForm(f.function()))
            .toList());
  }
}
