package dev.inquest.model.search;

import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of trying the code of an issue. The range of versions that fail is in the {@link
 * VersionRange} beside it.
 *
 * @param tool the compiler that was tried; empty when nothing was
 * @param versions oldest first
 * @param files the code that was run, the main source first
 * @param commands to be run in order in a folder with those files; the last is the one that fails
 * @param guesses what the issue did not say
 * @param pass the pass or query that was running when it failed here
 * @param links to code that the issue keeps elsewhere
 */
public record IssueVerdict(
    Status status,
    Complaint symptom,
    String tool,
    List<Version> versions,
    List<Code> files,
    List<Invocation> commands,
    List<String> guesses,
    @Nullable String pass,
    List<String> links)
    implements Conclusion {

  public enum Status {
    REPRODUCES,
    FIXED,
    NOT_REPRODUCED,
    UNDEFINED_BEHAVIOUR,
    NO_REPRODUCER
  }

  public enum Result {
    FAILS,
    PASSES,
    /** With an ordinary error. */
    REJECTS,
    OTHER_FAILURE,
    /** It lacks what the bug needs, and so says nothing of a regression or a fix. */
    NOT_APPLICABLE,
    /** Only while a search is under way. */
    PENDING;

    public static Result of(Judgement.Outcome outcome) {
      return switch (outcome) {
        case FAILED -> FAILS;
        case PASSED -> PASSES;
        case ERROR, CLEAN_ERROR, BUILD_BROKEN -> REJECTS;
        case OTHER_FAILURE, CANNOT_TELL, TIMED_OUT, KILLED -> OTHER_FAILURE;
        default -> NOT_APPLICABLE;
      };
    }
  }

  /**
   * @param detail the failure or the first error, in one line; may be empty
   * @param probe the number of the probe, which names its log; 0 while it is pending
   */
  public record Version(String version, Result result, String detail, int probe) {}

  public record Code(String name, String text) {}

  /** The newest with one of these results. */
  public Optional<Version> last(Result... results) {
    return versions.reversed().stream()
        .filter(one -> List.of(results).contains(one.result()))
        .findFirst();
  }

  /**
   * Drops the searches that followed an earlier verdict on other code or another command: their
   * pass and reduced input do not apply to the latest one.
   */
  public static List<SearchResult> standing(List<SearchResult> results) {
    IssueVerdict latest =
        latestIn(results).flatMap(result -> result.conclusion(IssueVerdict.class)).orElse(null);
    if (latest == null) {
      return results;
    }
    var standing = new ArrayList<SearchResult>();
    boolean stands = true;
    for (SearchResult result : results) {
      stands =
          result
              .conclusion(IssueVerdict.class)
              .map(one -> one.files.equals(latest.files) && one.words().equals(latest.words()))
              .orElse(stands);
      if (stands || result.space() == SearchResult.Space.COMMITS) {
        standing.add(result);
      }
    }
    return List.copyOf(standing);
  }

  private List<List<String>> words() {
    return commands.stream().map(Invocation::words).toList();
  }

  /** The last result that holds a verdict on an issue. */
  public static Optional<SearchResult> latestIn(List<SearchResult> results) {
    return results.reversed().stream()
        .filter(result -> result.conclusion(IssueVerdict.class).isPresent())
        .findFirst();
  }
}
