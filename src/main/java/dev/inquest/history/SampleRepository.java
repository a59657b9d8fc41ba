package dev.inquest.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Objects;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A small C program's history, with a regression between its tags v1.0 and v1.1, to try a bisection
 * on.
 */
public final class SampleRepository {
  private static final int COMMITS = 64;
  private static final int CULPRIT = 41;
  private static final String MAKEFILE = "till: till.c items.def\n\t$(CC) -g -o $@ till.c\n";
  private static final String BINARY_SEARCH =
      "  return bsearch(name, items, COUNT, sizeof *items, by_name);\n";

  private SampleRepository() {}

  /** Makes it, as a bare repository, unless it is there. */
  public static void create(Path folder) {
    if (Files.exists(folder.resolve("refs/tags/v1.1"))) {
      return;
    }
    ReadOnlyGit.install();
    try (Repository git = new FileRepositoryBuilder().setGitDir(folder.toFile()).setBare().build();
        var resource =
            Objects.requireNonNull(SampleRepository.class.getResourceAsStream("till.c"))) {
      if (!Files.exists(folder.resolve("config"))) {
        git.create(true);
      }
      fill(git, new String(resource.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw UserError.cannot("make the sample repository in " + folder, e);
    }
  }

  private static void fill(Repository git, String source) throws IOException {
    try (ObjectInserter objects = git.newObjectInserter()) {
      var items = new StringBuilder("{\"tea\", 250},\n{\"bread\", 320},\n");
      ObjectId first = commit(objects, null, 0, "Add the till", source, items);
      ObjectId last = first;
      String faster = source.replaceFirst("(?s)  for \\(size_t.*?return NULL;\n", BINARY_SEARCH);
      for (int i = 1; i <= COMMITS; i++) {
        if (i != CULPRIT) {
          items.append("{\"voucher ").append(i).append("\", ").append(100 * i).append("},\n");
        }
        last =
            commit(
                objects,
                last,
                i,
                i == CULPRIT ? "Search the price list by halves" : "Sell voucher " + i,
                i < CULPRIT ? source : faster,
                items);
      }
      objects.flush();
      point(git, Constants.HEAD, last);
      point(git, "refs/tags/v1.0", first);
      point(git, "refs/tags/v1.1", last);
    }
  }

  private static ObjectId commit(
      ObjectInserter objects,
      @Nullable ObjectId parent,
      int day,
      String subject,
      String source,
      CharSequence items)
      throws IOException {
    var tree = new TreeFormatter();
    tree.append(
        "Makefile",
        FileMode.REGULAR_FILE,
        objects.insert(Constants.OBJ_BLOB, MAKEFILE.getBytes(UTF_8)));
    tree.append(
        "items.def",
        FileMode.REGULAR_FILE,
        objects.insert(Constants.OBJ_BLOB, items.toString().getBytes(UTF_8)));
    tree.append(
        "till.c",
        FileMode.REGULAR_FILE,
        objects.insert(Constants.OBJ_BLOB, source.getBytes(UTF_8)));
    var author =
        new PersonIdent(
            "Inquest sample",
            "",
            Instant.parse("2026-01-01T12:00:00Z").plus(Duration.ofDays(day)),
            ZoneOffset.UTC);
    var commit = new CommitBuilder();
    commit.setTreeId(objects.insert(tree));
    if (parent != null) {
      commit.setParentId(parent);
    }
    commit.setAuthor(author);
    commit.setCommitter(author);
    commit.setMessage(subject + "\n");
    return objects.insert(commit);
  }

  private static void point(Repository git, String name, ObjectId commit) throws IOException {
    RefUpdate update = git.updateRef(name);
    update.setNewObjectId(commit);
    update.forceUpdate();
  }
}
