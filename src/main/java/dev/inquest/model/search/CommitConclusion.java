package dev.inquest.model.search;

import dev.inquest.model.Commit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a search over commits established. {@code fix} is set where the fix was sought. */
public sealed interface CommitConclusion extends Conclusion {
  record Culprit(Commit commit, boolean fix, boolean provisional) implements CommitConclusion {}

  /**
   * The culprit and its parents were probed once more. The counts are of the test's runs, and are
   * zero where the build decided.
   *
   * @param failing how often the failing side failed, of {@code runs}
   * @param passes how often the other side passed
   */
  record Confirmed(boolean fix, boolean cleanBuilds, int failing, int runs, int passes)
      implements CommitConclusion {}

  /** Why the culprit is provisional. */
  record Unconfirmed(Gap gap) implements CommitConclusion {}

  enum Gap {
    NOT_ASKED,
    BY_HAND,
    /** A probe of the culprit or its parent was skipped when it was repeated. */
    PARENT_NOT_JUDGED
  }

  record RootCommit() implements CommitConclusion {}

  /** The culprit is a merge, and this many of its commits could not be told apart. */
  record InsideMerge(int candidates) implements CommitConclusion {}

  /** Skipped commits lie before {@code first}, the earliest one with the new behaviour. */
  record Hidden(Commit first, boolean fix, Judgement skip, int candidates, int unprobed)
      implements CommitConclusion {}

  record ShallowEnd(Commit first, boolean fix) implements CommitConclusion {}

  /** This commit's verdict does not fit a single change of behaviour. */
  record Misfit(Commit commit) implements CommitConclusion {}

  /** A clean build contradicted an incremental one, and the search began again. */
  record StaleBuilds() implements CommitConclusion {}

  /** A good verdict took {@code passes} runs. */
  record FlakyTest(int failing, int runs, int passes) implements CommitConclusion {}

  record WrongEnd(Commit end, boolean badEnd, Judgement judgement) implements CommitConclusion {}

  record Interrupted() implements CommitConclusion {}

  record CommitsLeft(int count) implements CommitConclusion {}

  /** How to repeat the search. */
  record Searched(@Nullable String good, String bad, @Nullable String build, List<String> test)
      implements CommitConclusion {}
}
