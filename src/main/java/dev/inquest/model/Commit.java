package dev.inquest.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A commit, as far as a reader needs it.
 *
 * @param pullRequest the number of the pull request that brought it in
 */
public record Commit(
    String hash,
    String subject,
    String message,
    String author,
    Instant time,
    @Nullable Integer pullRequest) {
  public String shortHash() {
    return hash.substring(0, Math.min(hash.length(), 10));
  }
}
