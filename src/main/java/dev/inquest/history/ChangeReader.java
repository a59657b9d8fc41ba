package dev.inquest.history;

import dev.inquest.platform.Parallel;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** Reads what commits changed, for one thread. What a partial clone lacks is passed over. */
public final class ChangeReader {
  private static final int FILE_LIMIT = 4 << 20;

  private final RevWalk walk;

  private ChangeReader(RevWalk walk) {
    this.walk = walk;
    walk.setRetainBody(false);
  }

  /**
   * Does some reading for each item, on every core, and returns the results in order. A thread
   * takes neighbouring items, because they tend to be packed as deltas of each other.
   */
  public static <T, R> List<R> forEach(
      GitRepository repository,
      List<T> items,
      Progress progress,
      String activity,
      BiFunction<ChangeReader, T, R> work) {
    int threads = Math.min(8, Parallel.CORES);
    int batch = Math.max(1, items.size() / (threads * 16));
    var next = new AtomicInteger();
    var results = new ArrayList<R>(Collections.nCopies(items.size(), null));
    GitRepository.Walking<Boolean> worker =
        walk -> {
          var reader = new ChangeReader(walk);
          for (int from; (from = next.getAndAdd(batch)) < items.size(); ) {
            progress.report(activity, (double) from / items.size());
            for (int i = from; i < Math.min(from + batch, items.size()); i++) {
              progress.checkCancelled();
              results.set(i, work.apply(reader, items.get(i)));
            }
          }
          return true;
        };
    Parallel.forEach(threads, _ -> repository.walking(worker));
    return results;
  }

  /**
   * The changes of one commit; none for a merge whose branches are in the graph themselves. A
   * folder that is not worth entering counts as one change.
   */
  public List<FileChange> changes(CommitGraph graph, int index, Predicate<String> worthEntering) {
    var changes = new ArrayList<FileChange>();
    if (graph.parentCount(index) > 1) {
      return changes;
    }
    try (var tree = new TreeWalk(walk.getObjectReader())) {
      RevCommit commit = GitRepository.parse(walk, graph.hash(index));
      if (commit.getParentCount() == 0) {
        tree.addTree(new EmptyTreeIterator());
      } else {
        tree.addTree(walk.parseCommit(commit.getParent(0)).getTree());
      }
      tree.addTree(commit.getTree());
      tree.setFilter(TreeFilter.ANY_DIFF);
      while (tree.next()) {
        String path = tree.getPathString();
        if (tree.isSubtree() && worthEntering.test(path)) {
          tree.enterSubtree();
        } else {
          changes.add(new FileChange(index, path, tree.getObjectId(0), tree.getObjectId(1)));
        }
      }
    } catch (MissingObjectException _) {
      changes.clear();
    } catch (IOException e) {
      throw UserError.cannot("read commit " + graph.hash(index), e);
    }
    return changes;
  }

  public String message(String hash) {
    try {
      RevCommit commit = GitRepository.parse(walk, hash);
      walk.parseBody(commit);
      String message = commit.getFullMessage();
      commit.disposeBody();
      return message;
    } catch (IOException e) {
      throw UserError.cannot("read commit " + hash, e);
    }
  }

  /** A file's content: empty for the zero id, null when it is missing or too large for source. */
  public byte @Nullable [] content(ObjectId id) {
    try {
      return id.equals(ObjectId.zeroId())
          ? new byte[0]
          : GitRepository.blob(walk.getObjectReader(), id, FILE_LIMIT);
    } catch (IOException e) {
      throw UserError.cannot("read object " + id.name(), e);
    }
  }
}
