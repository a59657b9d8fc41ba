package dev.inquest.history;

import dev.inquest.model.Commit;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.LargeObjectException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/** A repository of the user's, opened for reading only. Commits are named by full hashes. */
public final class GitRepository implements AutoCloseable {
  private static final int FILE_LIMIT = 32 << 20;

  final Repository git;

  /** A function of a RevWalk that may throw IOException. */
  interface Walking<T> {
    T on(RevWalk walk) throws IOException;
  }

  private GitRepository(Repository git) {
    this.git = git;
  }

  /** Opens the repository that holds a folder, as git would: bare or not, or a linked work tree. */
  public static GitRepository open(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new UserError("There is no folder " + folder);
    }
    return find(folder).orElseThrow(() -> new UserError(folder + " is not in a git repository"));
  }

  /** As {@link #open}, but empty for a folder that is in no repository. */
  public static Optional<GitRepository> find(Path folder) {
    ReadOnlyGit.install();
    try {
      var builder = new FileRepositoryBuilder().findGitDir(folder.toRealPath().toFile());
      if (builder.getGitDir() == null) {
        return Optional.empty();
      }
      Repository git = builder.setMustExist(true).build();
      if ("sha256".equals(git.getConfig().getString("extensions", null, "objectformat"))) {
        git.close();
        throw new UserError(folder + " names its objects by SHA-256, which Inquest cannot read");
      }
      git.getConfig().setBoolean("core", null, "commitGraph", true);
      return Optional.of(new GitRepository(git));
    } catch (IOException e) {
      throw UserError.cannot("open the repository at " + folder, e);
    } catch (IllegalArgumentException e) {
      throw new UserError("Cannot open the repository at " + folder + ": " + e.getMessage(), e);
    }
  }

  /** The top of the user's own files; empty for a bare repository. */
  public Optional<Path> workTree() {
    return git.isBare() ? Optional.empty() : Optional.of(git.getWorkTree().toPath());
  }

  /** The commit that a hash, branch, tag or expression such as {@code HEAD~3} names. */
  public Optional<String> lookUp(String revision) {
    return Revisions.lookUp(this, revision);
  }

  /**
   * As {@link #lookUp}, but it must exist, and may be a date: the last commit by then on the
   * first-parent line of {@code tip}.
   */
  public String resolve(String revision, String tip) {
    return Revisions.resolve(this, revision, tip);
  }

  public Commit commit(String hash) {
    return walking(
        walk -> {
          RevCommit commit = parse(walk, hash);
          return new Commit(
              hash,
              commit.getShortMessage(),
              commit.getFullMessage().strip(),
              commit.getAuthorIdent() == null ? "" : commit.getAuthorIdent().getName(),
              Instant.ofEpochSecond(Integer.toUnsignedLong(commit.getCommitTime())),
              PullRequests.namedIn(commit.getFullMessage()));
        });
  }

  public List<String> parents(String hash) {
    return walking(walk -> Stream.of(parse(walk, hash).getParents()).map(RevCommit::name).toList());
  }

  /** The commit that many first parents back, or the oldest if there are fewer. */
  public String back(String hash, long steps) {
    return walking(
        walk -> {
          walk.setRetainBody(false);
          RevCommit commit = parse(walk, hash);
          for (long i = 0; i < steps && commit.getParentCount() > 0; i++) {
            commit = walk.parseCommit(commit.getParent(0));
          }
          return commit.name();
        });
  }

  /** A commit counts as its own ancestor. */
  public boolean isAncestor(String ancestor, String descendant) {
    return walking(
        walk -> {
          walk.setRetainBody(false);
          return walk.isMergedInto(parse(walk, ancestor), parse(walk, descendant));
        });
  }

  public Optional<String> mergeBase(String one, String other) {
    return walking(
        walk -> {
          walk.setRetainBody(false);
          walk.setRevFilter(RevFilter.MERGE_BASE);
          walk.markStart(List.of(parse(walk, one), parse(walk, other)));
          return Optional.ofNullable(walk.next()).map(RevCommit::name);
        });
  }

  /** The commits whose parents a shallow clone lacks. */
  public List<String> shallowCommits() {
    return walking(
        _ -> git.getObjectDatabase().getShallowCommits().stream().map(ObjectId::name).toList());
  }

  /** The path of every file of a commit. */
  public List<String> files(String hash) {
    return walking(
        walk -> {
          var paths = new ArrayList<String>();
          try (var tree = new TreeWalk(walk.getObjectReader())) {
            tree.addTree(parse(walk, hash).getTree());
            tree.setRecursive(true);
            while (tree.next()) {
              paths.add(tree.getPathString());
            }
          }
          return paths;
        });
  }

  /** Whether a commit has a file or folder at a path. */
  public boolean has(String hash, String path) {
    return walking(walk -> idAt(walk, hash, path) != null);
  }

  /**
   * A file of a commit. Empty when there is none, a partial clone lacks it, or it is over 32 MB.
   */
  public Optional<byte[]> read(String hash, String path) {
    return walking(
        walk -> {
          ObjectId id = idAt(walk, hash, path);
          return Optional.ofNullable(
              id == null ? null : blob(walk.getObjectReader(), id, FILE_LIMIT));
        });
  }

  private static @Nullable ObjectId idAt(RevWalk walk, String hash, String path)
      throws IOException {
    try (var tree = TreeWalk.forPath(walk.getObjectReader(), path, parse(walk, hash).getTree())) {
      return tree == null ? null : tree.getObjectId(0);
    }
  }

  static byte @Nullable [] blob(ObjectReader reader, AnyObjectId id, int limit) throws IOException {
    try {
      var loader = reader.open(id);
      return loader.getType() == Constants.OBJ_BLOB && loader.getSize() <= limit
          ? loader.getCachedBytes(limit)
          : null;
    } catch (MissingObjectException | LargeObjectException _) {
      return null;
    }
  }

  static RevCommit parse(RevWalk walk, String hash) throws IOException {
    return walk.parseCommit(ObjectId.fromString(hash));
  }

  <T> T walking(Walking<T> work) {
    try (var walk = new RevWalk(git)) {
      return work.on(walk);
    } catch (IOException e) {
      throw UserError.cannot("read the repository at " + git.getDirectory(), e);
    }
  }

  @Override
  public void close() {
    git.close();
  }
}
