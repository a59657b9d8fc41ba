package dev.inquest.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevTree;

/** A commit's difference from its first parent, as a unified diff. */
public final class Patch {
  private static final int LIMIT = 2 << 20;

  private Patch() {}

  public static String of(GitRepository repository, String hash) {
    return repository.walking(
        walk -> {
          var out = new ByteArrayOutputStream();
          RevCommit commit = GitRepository.parse(walk, hash);
          RevTree before =
              commit.getParentCount() == 0 ? null : walk.parseCommit(commit.getParent(0)).getTree();
          try (var formatter = new DiffFormatter(out)) {
            formatter.setReader(walk.getObjectReader(), new Config());
            formatter.setDetectRenames(true);
            for (DiffEntry entry : formatter.scan(before, commit.getTree())) {
              if (out.size() > LIMIT) {
                return out.toString(UTF_8) + "[The other files are left out.]\n";
              }
              formatter.format(entry);
            }
          } catch (MissingObjectException _) {
            return out.toString(UTF_8) + "[This clone lacks some of the files.]\n";
          }
          return out.toString(UTF_8);
        });
  }
}
