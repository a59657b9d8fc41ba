package dev.inquest.history;

import dev.inquest.platform.UserError;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.eclipse.jgit.errors.AmbiguousObjectException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;

/** Turns what a user calls a commit into its hash. */
final class Revisions {
  private Revisions() {}

  static Optional<String> lookUp(GitRepository repository, String revision) {
    return repository.walking(
        walk -> {
          try {
            ObjectId id = repository.git.resolve(revision.strip());
            return id == null ? Optional.empty() : Optional.of(walk.parseCommit(id).name());
          } catch (AmbiguousObjectException e) {
            throw new UserError(revision + " is the start of several hashes; give more of it", e);
          } catch (RevisionSyntaxException
              | MissingObjectException
              | IncorrectObjectTypeException _) {
            return Optional.empty();
          }
        });
  }

  static String resolve(GitRepository repository, String revision, String tip) {
    return lookUp(repository, revision)
        .or(() -> time(revision).map(time -> lastBy(repository, time, tip, revision)))
        .orElseThrow(
            () -> new UserError("The repository has no commit " + revision + hint(repository)));
  }

  private static String hint(GitRepository repository) {
    return repository.shallowCommits().isEmpty()
        ? ""
        : ". It is a shallow clone: git fetch --unshallow brings the rest";
  }

  /** A day means its end. Without an offset, the time is UTC. */
  private static Optional<Instant> time(String text) {
    var format = DateTimeFormatter.ofPattern("uuuu-MM-dd['T'HH:mm[:ss][XXX]]");
    try {
      var parsed =
          format.parseBest(
              text.strip().replace(' ', 'T'),
              OffsetDateTime::from,
              LocalDateTime::from,
              LocalDate::from);
      return Optional.of(
          switch (parsed) {
            case LocalDate day -> day.atTime(LocalTime.MAX).toInstant(ZoneOffset.UTC);
            case LocalDateTime local -> local.toInstant(ZoneOffset.UTC);
            default -> Instant.from(parsed);
          });
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }

  private static String lastBy(GitRepository repository, Instant time, String tip, String date) {
    String start = lookUp(repository, tip).orElseGet(() -> resolve(repository, "HEAD", "HEAD"));
    return repository.walking(
        walk -> {
          walk.setRetainBody(false);
          RevCommit commit = GitRepository.parse(walk, start);
          while (Integer.toUnsignedLong(commit.getCommitTime()) > time.getEpochSecond()) {
            if (commit.getParentCount() == 0) {
              throw new UserError("No commit is as old as " + date + hint(repository));
            }
            commit = walk.parseCommit(commit.getParent(0));
          }
          return commit.name();
        });
  }
}
