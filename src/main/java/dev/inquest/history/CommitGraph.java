package dev.inquest.history;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/**
 * A range of commits, numbered so that parents come before their children, the commits of a branch
 * stay together, and the tip is last.
 */
public final class CommitGraph {
  private final List<String> hashes;
  private final int[][] links;
  private final int[][] parents;
  private final Map<String, Integer> indexes = new HashMap<>();

  /** Which parents a range follows. */
  public enum Follow {
    ALL_PARENTS,
    FIRST_PARENTS,
    /** Every parent of the tip, and first parents from there: the steps inside one merge. */
    INSIDE_TIP;

    private int count(RevCommit commit, RevCommit tip) {
      boolean all = this == ALL_PARENTS || (this == INSIDE_TIP && commit.equals(tip));
      return all ? commit.getParentCount() : Math.min(1, commit.getParentCount());
    }
  }

  /** {@code links} has the parents that each commit follows, with -1 for one outside the range. */
  public CommitGraph(List<String> hashes, int[][] links) {
    this.hashes = List.copyOf(hashes);
    this.links = links;
    parents = new int[links.length][];
    for (int i = 0; i < links.length; i++) {
      indexes.put(hashes.get(i), i);
      parents[i] = Arrays.stream(links[i]).filter(parent -> parent >= 0).toArray();
    }
  }

  /** The commits of {@code base..tip}; with no base, all that lead to the tip. */
  public static CommitGraph between(
      GitRepository repository, @Nullable String base, String tip, Follow follow) {
    return repository.walking(
        walk -> {
          walk.setRetainBody(false);
          RevCommit start = GitRepository.parse(walk, tip);
          walk.markStart(start);
          if (base != null) {
            walk.markUninteresting(GitRepository.parse(walk, base));
          }
          var unplaced = new HashSet<RevCommit>();
          for (RevCommit commit; (commit = walk.next()) != null; ) {
            unplaced.add(commit);
          }
          var placed = new HashMap<RevCommit, Integer>();
          var hashes = new ArrayList<String>();
          var links = new ArrayList<int[]>();
          var path = new ArrayDeque<RevCommit>();
          if (unplaced.remove(start)) {
            path.push(start);
          }
          while (!path.isEmpty()) {
            RevCommit commit = path.peek();
            int[] own = new int[follow.count(commit, start)];
            int done = 0;
            for (; done < own.length && !unplaced.remove(commit.getParent(done)); done++) {
              own[done] = placed.getOrDefault(commit.getParent(done), -1);
            }
            if (done < own.length) {
              path.push(commit.getParent(done));
            } else {
              placed.put(path.pop(), hashes.size());
              hashes.add(commit.name());
              links.add(own);
            }
          }
          return new CommitGraph(hashes, links.toArray(int[][]::new));
        });
  }

  public int size() {
    return parents.length;
  }

  public int tip() {
    return size() - 1;
  }

  public String hash(int index) {
    return hashes.get(index);
  }

  /** -1 for a commit outside the range. */
  public int indexOf(String hash) {
    return indexes.getOrDefault(hash, -1);
  }

  /** Those within the range. The array must not be changed. */
  public int[] parents(int index) {
    return parents[index];
  }

  /** -1 when it is outside the range. */
  int firstParent(int index) {
    return links[index].length == 0 ? -1 : links[index][0];
  }

  /** How many parents are followed, within the range or not. */
  public int parentCount(int index) {
    return links[index].length;
  }

  /** With the commit itself. */
  public BitSet ancestors(int index) {
    var found = new BitSet(index + 1);
    found.set(index);
    for (int i = index; i >= 0; i = found.previousSetBit(i - 1)) {
      for (int parent : parents[i]) {
        found.set(parent);
      }
    }
    return found;
  }

  /** With the commit itself. */
  public BitSet descendants(int index) {
    var found = new BitSet(size());
    found.set(index);
    for (int i = index + 1; i < size(); i++) {
      for (int parent : parents[i]) {
        if (found.get(parent)) {
          found.set(i);
        }
      }
    }
    return found;
  }
}
