package dev.inquest.bisect.commits;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.history.GitRepository;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Recipe;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Checks a plan against its repository, and fills in what it leaves open. */
public final class Plans {
  private static final int JOB_LIMIT = 256;

  private Plans() {}

  /** The same plan with full hashes and paths, or an error that says why it cannot work. */
  public static CommitPlan resolve(CommitPlan plan) {
    if (plan.jobs() < 1 || plan.jobs() > JOB_LIMIT) {
      throw new UserError("The number of jobs must be from 1 to " + JOB_LIMIT);
    }
    CommitPlan.Verdicts given = plan.verdicts();
    double confidence = Objects.requireNonNullElse(given.confidence(), 0.5);
    if (!(confidence >= 0.5 && confidence <= 0.9999)) {
      throw new UserError("The confidence must be from 0.5 to 0.9999, such as 0.99");
    }
    Recipe recipe = plan.recipe();
    Rule rule = rule(plan);
    try (var git = open(plan.range())) {
      Range range = resolve(plan.range(), git);
      boolean buildCanFail = recipe.build() != null && rule == Rule.SIGNATURE;
      if (recipe.test().isEmpty() && rule != Rule.MANUAL && !buildCanFail) {
        throw new UserError(
            "Give a test command. Only a search by signature can do with a build command alone.");
      }
      if (rule == Rule.WRONG_CODE
          && Compiler.named(recipe.test().getFirst())
              .filter(kind -> !kind.compilesC() && kind != Compiler.RUSTC)
              .isPresent()) {
        throw new UserError(
            "To run what it compiles, the test must be a command of a C, C++ or Rust compiler");
      }
      return new CommitPlan(
          range,
          resolve(recipe, git),
          new CommitPlan.Verdicts(rule, given.errorsPass(), given.confidence(), given.checkEnds()),
          plan.crash(),
          rule == Rule.MANUAL ? 1 : plan.jobs());
    }
  }

  public static GitRepository open(Range range) {
    return GitRepository.open(Path.of(range.repository()));
  }

  private static Rule rule(CommitPlan plan) {
    if (plan.verdicts().rule() != Rule.AUTOMATIC) {
      return plan.verdicts().rule();
    }
    boolean reported = !plan.crash().equals(CommitPlan.Crash.NONE);
    return reported || plan.recipe().test().isEmpty() || plan.verdicts().errorsPass()
        ? Rule.SIGNATURE
        : Rule.EXIT_CODE;
  }

  static Range resolve(Range range, GitRepository git) {
    if (range.findFix() && range.good() == null) {
      throw new UserError("The search for a fix needs a good commit that has the fix");
    }
    String recent = git.resolve(range.newEnd(), "HEAD");
    String given = range.oldEnd();
    String old = given == null ? null : git.resolve(given, recent);
    if (old != null) {
      requireOrder(range, git, old, recent);
    }
    List<String> paths =
        range.paths().stream()
            .map(path -> path.replace('\\', '/').replaceAll("^(\\.?/)+|/+$|^\\.$", ""))
            .filter(path -> !path.isEmpty())
            .toList();
    for (String path : paths) {
      if (!git.has(recent, path) && (old == null || !git.has(old, path))) {
        throw new UserError(
            "Neither end has " + path + ". Paths start at the top of the repository.");
      }
    }
    String folder = absolute(range.repository());
    return range.findFix()
        ? new Range(folder, recent, Objects.requireNonNull(old), true, range.steps(), paths)
        : new Range(folder, old, recent, false, range.steps(), paths);
  }

  private static void requireOrder(Range range, GitRepository git, String old, String recent) {
    if (old.equals(recent)) {
      throw new UserError("The good end and the bad end are the same commit");
    }
    String base = git.mergeBase(old, recent).orElse(null);
    if (base == null) {
      throw new UserError(
          "The ends are unrelated: %s and %s have no ancestor in common%s"
              .formatted(
                  range.good(),
                  range.bad(),
                  git.shallowCommits().isEmpty()
                      ? ""
                      : " in this shallow clone. git fetch --unshallow brings the rest"));
    }
    if (base.equals(recent)) {
      throw new UserError(
          range.findFix()
              ? "The ends are swapped: in a search for a fix, the good end must be the newer"
              : "The ends are swapped: the bad end is an ancestor of the good end. If the failure"
                  + " has gone away, search for the fix (--find-fix).");
    }
  }

  private static Recipe resolve(Recipe recipe, GitRepository git) {
    if (Stream.of(recipe.buildSeconds(), recipe.testSeconds())
        .anyMatch(limit -> limit != null && !(limit > 0))) {
      throw new UserError("A time limit must be more than 0 seconds");
    }
    String folder = recipe.folder();
    if (folder == null && Processes.find("git").isEmpty()) {
      throw new UserError("Checking commits out needs git on the PATH");
    } else if (folder != null && !recipe.apply().isEmpty()) {
      throw new UserError("A commit cannot be applied without a checkout");
    } else if (folder != null && !Files.isDirectory(Path.of(folder))) {
      throw new UserError("There is no folder " + folder);
    }
    return new Recipe(
        recipe.build(),
        recipe.test(),
        folder == null ? null : absolute(folder),
        recipe.apply().stream().map(fix -> git.resolve(fix, "HEAD")).toList(),
        recipe.launcher(),
        recipe.buildSeconds(),
        recipe.testSeconds());
  }

  private static String absolute(String folder) {
    return Path.of(folder).toAbsolutePath().normalize().toString();
  }
}
