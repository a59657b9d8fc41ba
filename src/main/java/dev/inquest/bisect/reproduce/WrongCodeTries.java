package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.compiler.Start;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.bisect.compiler.wrongcode.WrongCodeBaseline;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.SearchResult;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks for a recipe whose program behaves otherwise than its build without optimisation. */
final class WrongCodeTries {
  /** Each builds and runs the program on every version. */
  private static final int MOST_RECIPES = 5;

  record Tried(IssueRecipe recipe, Start start) {
    boolean isAnswer() {
      return !(start instanceof Start.Ends ends)
          || ends.outcome() == SearchResult.Outcome.UNDEFINED_BEHAVIOUR;
    }
  }

  private final Trials trials;
  private final Wanted wanted;
  private final RunPlan plan;
  private @Nullable Tried best;

  WrongCodeTries(Trials trials, Wanted wanted, RunPlan plan) {
    this.trials = trials;
    this.wanted = wanted;
    this.plan = plan;
  }

  /** The one that shows it, or else the first that was tried. */
  Optional<Tried> best() {
    return Optional.ofNullable(best);
  }

  boolean hasAnswer() {
    return best != null && best.isAnswer();
  }

  void tryInstalled() {
    tryEach(recipe -> trials.versions(recipe).stream().min(wanted.nearestFirst()), true);
  }

  /** On a version that has just been fetched. */
  void tryOn(Toolchain version) {
    tryEach(recipe -> Optional.of(version).filter(trials.versions(recipe)::contains), false);
  }

  private void tryEach(Function<IssueRecipe, Optional<Toolchain>> first, boolean anyVersion) {
    for (IssueRecipe recipe : trials.recipes().stream().limit(MOST_RECIPES).toList()) {
      Toolchain version = first.apply(recipe).orElse(null);
      if (version != null && !hasAnswer()) {
        var baseline =
            new WrongCodeBaseline(
                trials.prober(),
                trials.search(recipe),
                trials.toolchains(),
                trials.compilation(recipe, version),
                plan);
        var tried = new Tried(recipe, baseline.establish(anyVersion));
        best = best == null || tried.isAnswer() ? tried : best;
      }
    }
  }
}
