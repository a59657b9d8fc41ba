package dev.inquest.bisect;

import dev.inquest.model.search.Judgement;
import dev.inquest.platform.Exit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What is done at one point of a search: some steps, and the oracle that judges them. The last step
 * is the test; those before it fetch, build or compile what it needs.
 *
 * @param repeats how often a flaky test must pass before the point counts as good
 */
public record Probe(List<Step> steps, Oracle oracle, int repeats) {
  /** {@code activity} is a word for the user, such as "building". */
  public record Step(String activity, Function<RunningProbe, Exit> work) {
    public Exit run(RunningProbe running) {
      running.report(activity, -1);
      return work.apply(running);
    }
  }

  public Judgement run(RunningProbe running) {
    return prepare(running).orElseGet(() -> Flakiness.repeat(repeats, () -> test(running)));
  }

  /** Runs all steps but the last. Empty unless one of them already decides the verdict. */
  public Optional<Judgement> prepare(RunningProbe running) {
    for (Step step : steps.subList(0, steps.size() - 1)) {
      Optional<Judgement> decided = oracle.judgePreparation(step.run(running));
      if (decided.isPresent()) {
        return decided;
      }
    }
    return Optional.empty();
  }

  /** Runs the last step once. */
  public Judgement test(RunningProbe running) {
    return oracle.judge(steps.getLast().run(running));
  }
}
