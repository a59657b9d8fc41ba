package dev.inquest.history;

import dev.inquest.model.Commit;
import dev.inquest.platform.Progress;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jgit.blame.BlameGenerator;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.ObjectId;

/** The commit that last changed each line of a file, as {@code git blame -w} tells it. */
public final class LineOrigins {
  private LineOrigins() {}

  /**
   * Keyed by line, from 0. It goes back only until the lines from {@code from} up to {@code to} are
   * known, or a partial clone lacks a version.
   */
  public static Map<Integer, Commit> of(
      GitRepository repository, String hash, String path, int from, int to, Progress progress) {
    return repository.walking(
        _ -> {
          var origins = new HashMap<Integer, Commit>();
          try (var blame = new BlameGenerator(repository.git, path)) {
            blame
                .setTextComparator(RawTextComparator.WS_IGNORE_ALL)
                .push(null, ObjectId.fromString(hash));
            int missing = to - from;
            while (missing > 0 && blame.next()) {
              progress.checkCancelled();
              Commit commit = repository.commit(blame.getSourceCommit().name());
              for (int line = Math.max(from, blame.getResultStart());
                  line < Math.min(to, blame.getResultEnd());
                  line++) {
                origins.put(line, commit);
                missing--;
              }
            }
          } catch (MissingObjectException _) {
            return origins;
          }
          return origins;
        });
  }
}
