package dev.inquest.bisect.commits;

import dev.inquest.history.CommitGraph.Follow;
import dev.inquest.history.GitRepository;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where to search.
 *
 * @param good null to find a good commit by going back
 * @param findFix whether the bad end is the older, and the commit sought is the first good one
 * @param paths commits that touch these are tried first
 */
public record Range(
    String repository,
    @Nullable String good,
    String bad,
    boolean findFix,
    Steps steps,
    List<String> paths) {

  public enum Steps {
    ALL_COMMITS,
    /** A merge is one step. */
    FIRST_PARENT,
    /** A merge is one step, and the search goes on inside the one that it finds. */
    FIRST_PARENT_THEN_INSIDE;

    public static Steps of(boolean firstParent, boolean inside) {
      if (inside) {
        return FIRST_PARENT_THEN_INSIDE;
      }
      return firstParent ? FIRST_PARENT : ALL_COMMITS;
    }
  }

  @Nullable String oldEnd() {
    return findFix ? bad : good;
  }

  String newEnd() {
    return findFix ? Objects.requireNonNull(good) : bad;
  }

  /** The verdict of the commit sought, and of those after it. */
  Verdict newVerdict() {
    return findFix ? Verdict.GOOD : Verdict.BAD;
  }

  Follow follow() {
    return steps == Steps.ALL_COMMITS ? Follow.ALL_PARENTS : Follow.FIRST_PARENTS;
  }

  Range resolved(GitRepository git) {
    if (findFix && good == null) {
      throw new UserError("The search for a fix needs a good commit that has the fix");
    }
    String recent = git.resolve(newEnd(), "HEAD");
    String old = oldEnd() == null ? null : git.resolve(Objects.requireNonNull(oldEnd()), recent);
    if (old != null) {
      requireOrder(git, old, recent);
    }
    List<String> limits = paths.stream().map(Range::tidy).filter(path -> !path.isEmpty()).toList();
    for (String path : limits) {
      if (!git.has(recent, path) && (old == null || !git.has(old, path))) {
        throw new UserError(
            "Neither end has " + path + ". Paths start at the top of the repository.");
      }
    }
    String folder = Path.of(repository).toAbsolutePath().normalize().toString();
    return findFix
        ? new Range(folder, recent, Objects.requireNonNull(old), true, steps, limits)
        : new Range(folder, old, recent, false, steps, limits);
  }

  private void requireOrder(GitRepository git, String old, String recent) {
    if (old.equals(recent)) {
      throw new UserError("The good end and the bad end are the same commit");
    }
    String base = git.mergeBase(old, recent).orElse(null);
    if (base == null) {
      throw new UserError(
          "The ends are unrelated: %s and %s have no ancestor in common%s"
              .formatted(
                  good,
                  bad,
                  git.shallowCommits().isEmpty()
                      ? ""
                      : " in this shallow clone. git fetch --unshallow brings the rest"));
    }
    if (base.equals(recent)) {
      throw new UserError(
          findFix
              ? "The ends are swapped: in a search for a fix, the good end must be the newer"
              : "The ends are swapped: the bad end is an ancestor of the good end. If the failure"
                  + " has gone away, search for the fix (--find-fix).");
    }
  }

  private static String tidy(String path) {
    return path.replace('\\', '/').replaceAll("^(\\.?/)+|/+$|^\\.$", "");
  }
}
