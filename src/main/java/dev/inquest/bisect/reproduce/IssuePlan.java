package dev.inquest.bisect.reproduce;

import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.text.Document;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to try one issue, or to go on with it.
 *
 * @param text the whole issue
 * @param edited the user's own code and command, in place of those in the text
 */
public record IssuePlan(String name, String text, @Nullable IssueRecipe edited, Options options) {
  public static final String KIND = "issue";

  /**
   * @param toolchains programs and folders beyond the usual places
   * @param probeSeconds after which a compiler counts as hanging; null to work it out
   * @param sandboxed false only if the system has no sandbox and the user agreed to run without
   * @param fetch whether releases that are not installed may be offered for download
   * @param adopt whether a failure other than the quoted one counts
   */
  public record Options(
      List<String> toolchains,
      int jobs,
      @Nullable Integer probeSeconds,
      boolean sandboxed,
      boolean fetch,
      boolean adopt) {}

  public Issue issue() {
    return Issue.read(Document.of(name, text));
  }
}
