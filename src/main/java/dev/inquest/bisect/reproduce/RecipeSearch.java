package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.bisect.reproduce.Wanted.Fit;
import dev.inquest.issue.FileType;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.search.Judgement.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Looks for a recipe and a version that show an issue's failure. */
final class RecipeSearch {
  /** Beyond the first recipe, which every version gets. */
  private static final int MOST_TRIES = 48;

  private static final int MOST_ALTERNATIVES = 4;

  /** One recipe on one version. */
  record Trial(IssueRecipe recipe, VersionOutcome row) {}

  private record Pair(IssueRecipe recipe, Toolchain version) {}

  private final Trials trials;
  private final Wanted wanted;
  private final List<Trial> done = new ArrayList<>();

  RecipeSearch(Trials trials, Wanted wanted) {
    this.trials = trials;
    this.wanted = wanted;
  }

  /** Tries the first recipe everywhere, then guesses on ever farther versions. */
  void tryInstalled(Consumer<Trial> firstRows) {
    var pairs = new ArrayList<Map.Entry<Integer, Pair>>();
    List<IssueRecipe> recipes =
        trials.recipes().stream().filter(recipe -> !trials.versions(recipe).isEmpty()).toList();
    for (int rank = 0; rank < recipes.size(); rank++) {
      List<Toolchain> versions =
          trials.versions(recipes.get(rank)).stream().sorted(wanted.nearestFirst()).toList();
      for (int distance = 0; distance < versions.size(); distance++) {
        pairs.add(
            Map.entry(rank * (distance + 1), new Pair(recipes.get(rank), versions.get(distance))));
      }
    }
    run(
        pairs.stream().filter(pair -> pair.getKey() == 0).map(Map.Entry::getValue).toList(),
        firstRows);
    guess(
        pairs.stream()
            .filter(pair -> pair.getKey() > 0)
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .limit(MOST_TRIES)
            .toList());
  }

  /** On a version that has just been fetched. */
  void tryOn(Toolchain version) {
    guess(
        trials.recipes().stream()
            .filter(recipe -> trials.versions(recipe).contains(version))
            .map(recipe -> new Pair(recipe, version))
            .toList());
  }

  private void guess(List<Pair> pairs) {
    int width = trials.prober().jobs();
    for (int at = 0; at < pairs.size() && best(Fit.NOT_CONTRADICTED).isEmpty(); at += width) {
      // Code that hangs would hang under most guesses, each time up to the limit.
      if (done.stream().filter(trial -> Exits.isHang(trial.row().judgement().failure())).count()
          > MOST_ALTERNATIVES) {
        return;
      }
      run(pairs.subList(at, Math.min(pairs.size(), at + width)), _ -> {});
    }
  }

  private void run(List<Pair> pairs, Consumer<Trial> listener) {
    done.addAll(
        trials
            .prober()
            .each(
                pairs,
                pair -> {
                  var trial = new Trial(pair.recipe(), trials.row(pair.recipe(), pair.version()));
                  listener.accept(trial);
                  return trial;
                }));
  }

  /**
   * The run that fits best, if it is no worse than {@code least}. Of two that cannot be compared,
   * one that prints the quoted assertion is better than a bare signal.
   */
  Optional<Trial> best(Fit least) {
    return done.stream()
        .filter(trial -> wanted.fit(trial.row()).compareTo(least) <= 0)
        .min(
            Comparator.comparing((Trial trial) -> wanted.fit(trial.row()))
                .thenComparing(trial -> !wanted.hasQuotedSignature(trial.row())));
  }

  /** What to show when nothing fails: the likeliest recipe that is at least accepted. */
  Optional<IssueRecipe> likeliest() {
    Optional<IssueRecipe> first = done.stream().map(Trial::recipe).findFirst();
    Predicate<Trial> accepted = trial -> trial.row().outcome() == Outcome.PASSED;
    // Other code that compiles may be the workaround; and only a fragment is worse than an error.
    return done.stream()
        .filter(
            accepted.and(
                trial ->
                    trial.recipe().hasCodeOf(first.orElseThrow()) || !first.orElseThrow().whole()))
        .map(Trial::recipe)
        .min(Comparator.comparingInt(trials.recipes()::indexOf))
        .or(() -> first);
  }

  /**
   * A wrong guess, such as too old an edition, can leave the crash and add an error. The newest
   * version would then seem to reject code that it takes, or on which it still fails.
   */
  Trial withSoundGuesses(Trial found) {
    Toolchain newest = trials.versions(found.recipe()).getLast();
    // In C++ the crash can come before the parser reaches what the standard lacks.
    boolean suspect =
        !found.row().errors().isEmpty()
            || found.recipe().files().getFirst().language() == FileType.CXX;
    if (!suspect
        || found.recipe().guesses().isEmpty()
        || trials.row(found.recipe(), newest).outcome() != Outcome.ERROR) {
      return found;
    }
    return others(
            found,
            recipe ->
                recipe.hasCodeOf(found.recipe())
                    && recipe.command().program().equals(found.recipe().command().program())
                    && !recipe.dialect().equals(found.recipe().dialect()),
            IssueRecipe::dialect)
        .filter(recipe -> trials.row(recipe, newest).outcome() != Outcome.ERROR)
        .flatMap(recipe -> alike(found, recipe))
        .findFirst()
        .orElse(found);
  }

  /** Smaller code from the same thread that fails in the same way, the smallest first. */
  Stream<Trial> smaller(Trial found) {
    return others(
            found,
            recipe ->
                !recipe.hasCodeOf(found.recipe())
                    && recipe.whole()
                    && recipe.size() < found.recipe().size(),
            IssueRecipe::size)
        .sorted(Comparator.comparingInt(IssueRecipe::size))
        .flatMap(recipe -> alike(found, recipe));
  }

  /**
   * The same failure from rustc alone, whose passes and input can be searched as cargo's cannot.
   */
  Stream<Trial> withoutCargo(Trial found) {
    Toolchain cargo = found.row().toolchain();
    return cargo.compiler() != Compiler.CARGO
        ? Stream.of()
        : trials.recipes().stream()
            .filter(recipe -> Trials.compiler(recipe) == Compiler.RUSTC)
            .limit(MOST_ALTERNATIVES)
            .flatMap(
                recipe ->
                    cargo
                        .beside(Compiler.RUSTC)
                        .map(rustc -> new Trial(recipe, trials.row(recipe, rustc)))
                        .stream())
            .filter(trial -> Wanted.failsAlike(found.row(), trial.row()))
            .limit(1);
  }

  /** Of each kind, the recipe whose options are most like those that worked. */
  private Stream<IssueRecipe> others(
      Trial found, Predicate<IssueRecipe> taken, Function<IssueRecipe, Object> kind) {
    var kinds = new HashSet<Object>();
    List<String> worked = found.recipe().command().arguments();
    return trials.recipes().stream()
        .filter(taken.and(recipe -> Trials.compiler(recipe) == Trials.compiler(found.recipe())))
        .sorted(
            Comparator.comparingLong(
                recipe ->
                    worked.stream()
                        .filter(
                            word ->
                                word.startsWith("-")
                                    && !recipe.command().arguments().contains(word))
                        .count()))
        .toList()
        .stream()
        .filter(recipe -> kinds.add(kind.apply(recipe)))
        .limit(MOST_ALTERNATIVES);
  }

  private Stream<Trial> alike(Trial found, IssueRecipe recipe) {
    VersionOutcome row = trials.row(recipe, found.row().toolchain());
    return Wanted.failsAlike(found.row(), row) ? Stream.of(new Trial(recipe, row)) : Stream.of();
  }
}
