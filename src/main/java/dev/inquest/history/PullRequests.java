package dev.inquest.history;

import dev.inquest.model.Commit;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pull request that brought a commit in, from the messages that forges and bots write.
 */
public final class PullRequests {
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile(
              "\\A(?:Auto merge of|Rollup merge of|Merge pull request|Merge) #(\\d{1,9})\\b"),
          Pattern.compile("\\A.*\\(#(\\d{1,9})\\) *$", Pattern.MULTILINE),
          Pattern.compile(
              "^(?:See merge request \\S*!|(?:Pull Request|Pull Request resolved|PR-URL|Part-of):"
                  + " <?\\S*/(?:pull|merge_requests)/)(\\d{1,9})\\b",
              Pattern.MULTILINE));

  private PullRequests() {}

  static @Nullable Integer namedIn(String message) {
    for (Pattern form : FORMS) {
      Matcher matcher = form.matcher(message);
      if (matcher.find()) {
        return Integer.valueOf(matcher.group(1));
      }
    }
    return null;
  }

  /**
   * A commit of {@code graph}, with the number of its own pull request or else of the innermost
   * merge that brought it in: within a rollup, that of the rolled-up request.
   */
  public static Commit describe(GitRepository repository, CommitGraph graph, String hash) {
    Commit commit = repository.commit(hash);
    int target = graph.indexOf(hash);
    if (commit.pullRequest() != null || target < 0) {
      return commit;
    }
    BitSet holders = graph.descendants(target);
    Integer number = null;
    for (int at = graph.tip(); at != target; ) {
      int next = -1;
      for (int parent : graph.parents(at)) {
        next = next < 0 && holders.get(parent) ? parent : next;
      }
      if (next != graph.firstParent(at)) {
        Integer merged = repository.commit(graph.hash(at)).pullRequest();
        number = merged == null ? number : merged;
      }
      at = next;
    }
    return new Commit(
        hash, commit.subject(), commit.message(), commit.author(), commit.time(), number);
  }
}
