package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.compiler.BaselineResult;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.bisect.compiler.wrongcode.WrongCodeBaseline;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.SearchResult;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks for a recipe whose program behaves otherwise than its build without optimisation. */
final class WrongCodeRecipes {
  /** Each builds and runs the program on every version. */
  private static final int MOST_RECIPES = 5;

  record Tried(IssueRecipe recipe, BaselineResult start) {
    boolean isAnswer() {
      return !(start instanceof BaselineResult.Ends ends)
          || ends.outcome() == SearchResult.Outcome.UNDEFINED_BEHAVIOUR;
    }
  }

  private final RecipeRunner runner;
  private final IssueMatcher matcher;
  private final RunPlan plan;
  private @Nullable Tried best;

  WrongCodeRecipes(RecipeRunner runner, IssueMatcher matcher, RunPlan plan) {
    this.runner = runner;
    this.matcher = matcher;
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
    tryEach(recipe -> runner.versions(recipe).stream().min(matcher.nearestFirst()), true);
  }

  /** On a version that has just been fetched. */
  void tryOn(Toolchain version) {
    tryEach(recipe -> Optional.of(version).filter(runner.versions(recipe)::contains), false);
  }

  private void tryEach(Function<IssueRecipe, Optional<Toolchain>> first, boolean anyVersion) {
    for (IssueRecipe recipe : runner.recipes().stream().limit(MOST_RECIPES).toList()) {
      Toolchain version = first.apply(recipe).orElse(null);
      if (version != null && !hasAnswer()) {
        var baseline =
            new WrongCodeBaseline(
                runner.prober(),
                runner.search(recipe),
                runner.toolchains(),
                runner.compilation(recipe, version),
                plan);
        var tried = new Tried(recipe, baseline.establish(anyVersion));
        best = best == null || tried.isAnswer() ? tried : best;
      }
    }
  }
}
