package dev.inquest.model.commits;

import dev.inquest.model.search.Verdict;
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
    FIRST_PARENT_THEN_INSIDE
  }

  public @Nullable String oldEnd() {
    return findFix ? bad : good;
  }

  public String newEnd() {
    return findFix ? Objects.requireNonNull(good) : bad;
  }

  /** The verdict of the commit sought, and of those after it. */
  public Verdict newVerdict() {
    return findFix ? Verdict.GOOD : Verdict.BAD;
  }

  public Verdict oldVerdict() {
    return findFix ? Verdict.BAD : Verdict.GOOD;
  }
}
