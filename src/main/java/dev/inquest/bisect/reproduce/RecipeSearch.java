package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.bisect.reproduce.IssueMatcher.Fit;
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
  /** The most runs of other recipes than the first, which runs on every version. */
  private static final int MOST_TRIES = 48;

  private static final int MOST_ALTERNATIVES = 4;

  /** One recipe on one version. */
  record RecipeRun(IssueRecipe recipe, VersionOutcome row) {}

  private record Pair(IssueRecipe recipe, Toolchain version) {}

  private final RecipeRunner runner;
  private final IssueMatcher matcher;
  private final List<RecipeRun> done = new ArrayList<>();

  RecipeSearch(RecipeRunner runner, IssueMatcher matcher) {
    this.runner = runner;
    this.matcher = matcher;
  }

  /**
   * Runs the first recipe on every version, then the others, nearest the reporter's version first.
   */
  void tryInstalled(Consumer<RecipeRun> firstRows) {
    var pairs = new ArrayList<Map.Entry<Integer, Pair>>();
    List<IssueRecipe> recipes =
        runner.recipes().stream().filter(recipe -> !runner.versions(recipe).isEmpty()).toList();
    for (int rank = 0; rank < recipes.size(); rank++) {
      List<Toolchain> versions =
          runner.versions(recipes.get(rank)).stream().sorted(matcher.nearestFirst()).toList();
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
        runner.recipes().stream()
            .filter(recipe -> runner.versions(recipe).contains(version))
            .map(recipe -> new Pair(recipe, version))
            .toList());
  }

  private void guess(List<Pair> pairs) {
    int width = runner.prober().jobs();
    for (int at = 0; at < pairs.size() && best(Fit.NOT_CONTRADICTED).isEmpty(); at += width) {
      // Code that hangs would hang under most guesses, each time up to the limit.
      if (done.stream().filter(tried -> Exits.isHang(tried.row().judgement().failure())).count()
          > MOST_ALTERNATIVES) {
        return;
      }
      run(pairs.subList(at, Math.min(pairs.size(), at + width)), _ -> {});
    }
  }

  private void run(List<Pair> pairs, Consumer<RecipeRun> listener) {
    done.addAll(
        runner
            .prober()
            .each(
                pairs,
                pair -> {
                  var tried =
                      new RecipeRun(pair.recipe(), runner.row(pair.recipe(), pair.version()));
                  listener.accept(tried);
                  return tried;
                }));
  }

  /**
   * The run that fits best, if it is no worse than {@code least}. Of two that cannot be compared,
   * one that prints the quoted assertion is better than a bare signal.
   */
  Optional<RecipeRun> best(Fit least) {
    return done.stream()
        .filter(tried -> matcher.fit(tried.row()).compareTo(least) <= 0)
        .min(
            Comparator.comparing((RecipeRun tried) -> matcher.fit(tried.row()))
                .thenComparing(tried -> !matcher.hasQuotedSignature(tried.row())));
  }

  /** What to show when nothing fails: the likeliest recipe that is at least accepted. */
  Optional<IssueRecipe> likeliest() {
    Optional<IssueRecipe> first = done.stream().map(RecipeRun::recipe).findFirst();
    Predicate<RecipeRun> accepted = tried -> tried.row().outcome() == Outcome.PASSED;
    // Other code that compiles may be a workaround, so it is shown only if the first is a fragment.
    return done.stream()
        .filter(
            accepted.and(
                tried ->
                    tried.recipe().hasCodeOf(first.orElseThrow()) || !first.orElseThrow().whole()))
        .map(RecipeRun::recipe)
        .min(Comparator.comparingInt(runner.recipes()::indexOf))
        .or(() -> first);
  }

  /**
   * A wrong guess, such as too old an edition, can leave the crash and add an error. The newest
   * version would then seem to reject code that it takes, or on which it still fails.
   */
  RecipeRun withSoundGuesses(RecipeRun found) {
    Toolchain newest = runner.versions(found.recipe()).getLast();
    // In C++ the crash can come before the parser reaches what the standard lacks.
    boolean suspect =
        !found.row().errors().isEmpty()
            || found.recipe().files().getFirst().language() == FileType.CXX;
    if (!suspect
        || found.recipe().guesses().isEmpty()
        || runner.row(found.recipe(), newest).outcome() != Outcome.ERROR) {
      return found;
    }
    return others(
            found,
            recipe ->
                recipe.hasCodeOf(found.recipe())
                    && recipe.command().program().equals(found.recipe().command().program())
                    && !recipe.dialect().equals(found.recipe().dialect()),
            IssueRecipe::dialect)
        .filter(recipe -> runner.row(recipe, newest).outcome() != Outcome.ERROR)
        .flatMap(recipe -> alike(found, recipe))
        .findFirst()
        .orElse(found);
  }

  /** Smaller code from the same thread that fails in the same way, the smallest first. */
  Stream<RecipeRun> smaller(RecipeRun found) {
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
  Stream<RecipeRun> withoutCargo(RecipeRun found) {
    Toolchain cargo = found.row().toolchain();
    return cargo.compiler() != Compiler.CARGO
        ? Stream.of()
        : runner.recipes().stream()
            .filter(recipe -> RecipeRunner.compiler(recipe) == Compiler.RUSTC)
            .limit(MOST_ALTERNATIVES)
            .flatMap(
                recipe ->
                    cargo
                        .beside(Compiler.RUSTC)
                        .map(rustc -> new RecipeRun(recipe, runner.row(recipe, rustc)))
                        .stream())
            .filter(tried -> IssueMatcher.failsAlike(found.row(), tried.row()))
            .limit(1);
  }

  /**
   * For each value of {@code kind}, the recipe whose options are closest to those that reproduced
   * it.
   */
  private Stream<IssueRecipe> others(
      RecipeRun found, Predicate<IssueRecipe> taken, Function<IssueRecipe, Object> kind) {
    var kinds = new HashSet<Object>();
    List<String> worked = found.recipe().command().arguments();
    return runner.recipes().stream()
        .filter(
            taken.and(
                recipe -> RecipeRunner.compiler(recipe) == RecipeRunner.compiler(found.recipe())))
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

  private Stream<RecipeRun> alike(RecipeRun found, IssueRecipe recipe) {
    VersionOutcome row = runner.row(recipe, found.row().toolchain());
    return IssueMatcher.failsAlike(found.row(), row)
        ? Stream.of(new RecipeRun(recipe, row))
        : Stream.of();
  }
}
