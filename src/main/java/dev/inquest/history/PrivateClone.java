package dev.inquest.history;

import dev.inquest.platform.Exit;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;

/**
 * A work tree of Inquest's own that borrows a repository's objects through git's alternates, so
 * that whatever is fetched or written lands here and not there. It uses the git program, because
 * JGit cannot fetch what a partial clone lacks.
 */
public final class PrivateClone {
  /** Inherited from a hook or a shell, these would point git back at the user's repository. */
  private static final List<String> REDIRECTS =
      List.of(
          "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR");

  /** How ls-tree starts the line of a submodule. */
  private static final String GITLINK = "160000 commit ";

  private final GitRepository source;
  private final Path folder;
  private final Function<Launch, Exit> runner;

  /** A commit cannot be had whole, because a submodule's commit is nowhere to be found. */
  public static final class Incomplete extends UserError {
    Incomplete(String message) {
      super(message);
    }
  }

  /** The clone in {@code folder}, which is made at the first checkout. */
  public PrivateClone(GitRepository source, Path folder, Function<Launch, Exit> runner) {
    this.source = source;
    this.folder = folder;
    this.runner = runner;
  }

  /** Keeps any git that a program runs away from the user's repository. */
  public static Launch isolate(Launch launch) {
    REDIRECTS.forEach(variable -> launch.with(variable, null));
    return launch;
  }

  /** Makes the tracked files those of a commit. Files that it leaves alone keep their times. */
  public void checkOut(String hash) {
    try {
      if (!Files.exists(folder.resolve(".git"))) {
        create();
      }
      checkOutWithSubmodules(hash);
    } catch (IOException e) {
      throw UserError.cannot("make a checkout in " + folder, e);
    }
  }

  private void checkOutWithSubmodules(String hash) throws IOException {
    Map<String, Submodule> old = Submodule.listedIn(folder);
    require(
        git("checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules", hash), hash);
    Map<String, Submodule> current = Submodule.listedIn(folder);
    for (Submodule submodule : old.values()) {
      Path place = folder.resolve(submodule.path());
      if (!current.containsKey(submodule.path()) && Files.exists(place.resolve(".git"))) {
        // git leaves a submodule's files behind, even where the commit has its own in their place.
        FileTrees.delete(place);
        require(git("reset", "--quiet", "--hard"), hash);
      }
    }
    for (Submodule submodule : current.values()) {
      checkOut(submodule);
    }
  }

  /** One that the user has not initialised stays empty, as it is in their own work tree. */
  private void checkOut(Submodule submodule) throws IOException {
    Exit pinned = git("ls-tree", "HEAD", "--", submodule.path());
    Path usersCopy = submodule.repositoryIn(source);
    if (!pinned.output().startsWith(GITLINK) || usersCopy == null) {
      return;
    }
    String hash =
        pinned
            .output()
            .substring(GITLINK.length(), GITLINK.length() + Constants.OBJECT_ID_STRING_LENGTH);
    try (var repository = GitRepository.open(usersCopy)) {
      var clone = new PrivateClone(repository, folder.resolve(submodule.path()), runner);
      if (!Files.exists(clone.folder.resolve(".git"))) {
        clone.create();
      }
      if (repository.lookUp(hash).isEmpty()
          && !clone
              .git("fetch", "--quiet", "--no-recurse-submodules", "origin", hash)
              .succeeded()) {
        throw new Incomplete("submodule " + submodule.path() + " has no commit " + hash);
      }
      clone.checkOutWithSubmodules(hash);
    }
  }

  /**
   * Puts a commit's changes on the work tree. False, with nothing changed, when they do not fit.
   */
  public boolean apply(String hash) {
    Exit before = git("write-tree");
    require(before, hash);
    if (git("cherry-pick", "--no-commit", "--mainline", "1", hash).succeeded()) {
      return true;
    }
    require(git("read-tree", "--reset", "-u", before.lastLine()), hash);
    return false;
  }

  private void create() throws IOException {
    Files.createDirectories(folder);
    require(git("init", "--quiet", "--template="), "a new clone");
    Path git = folder.resolve(".git");
    Path objects = source.git.getCommonDirectory().toPath().resolve("objects").toAbsolutePath();
    Files.createDirectories(git.resolve("objects/info"));
    Files.writeString(git.resolve("objects/info/alternates"), objects + "\n");
    if (!source.shallowCommits().isEmpty()) {
      Files.writeString(git.resolve("shallow"), String.join("\n", source.shallowCommits()) + "\n");
    }
    // Builds take their version from git describe.
    var tags = new StringBuilder();
    for (Ref tag : source.git.getRefDatabase().getRefsByPrefix(Constants.R_TAGS)) {
      tags.append(ObjectId.toString(tag.getObjectId()) + " " + tag.getName() + "\n");
    }
    Files.writeString(git.resolve("packed-refs"), tags);
    Files.writeString(git.resolve("config"), Files.readString(git.resolve("config")) + settings());
  }

  /** The remotes are where a partial clone, a submodule or Git LFS gets what it lacks. */
  private String settings() {
    Config theirs = source.git.getConfig();
    var ours = new Config();
    for (String remote : theirs.getSubsections("remote")) {
      ours.setStringList(
          "remote",
          remote,
          "url",
          Stream.of(theirs.getStringList("remote", remote, "url"))
              .map(this::fromAnywhere)
              .toList());
      for (String key : List.of("promisor", "partialclonefilter", "uploadpack", "proxy")) {
        ours.setStringList(
            "remote", remote, key, List.of(theirs.getStringList("remote", remote, key)));
      }
      if (remote.equals(theirs.getString("extensions", null, "partialclone"))) {
        ours.setBoolean("remote", remote, "promisor", true);
      }
    }
    for (String base : theirs.getSubsections("url")) {
      ours.setStringList(
          "url",
          fromAnywhere(base),
          "insteadOf",
          List.of(theirs.getStringList("url", base, "insteadOf")));
    }
    ours.setString("core", null, "hooksPath", "no-hooks");
    ours.setBoolean("core", null, "fsmonitor", false);
    ours.setBoolean("core", null, "longpaths", true);
    ours.setInt("gc", null, "auto", 0);
    ours.setBoolean("maintenance", null, "auto", false);
    return ours.toText();
  }

  /** git takes a relative path from the top of the repository, which this clone is not. */
  private String fromAnywhere(String url) {
    Config config = source.git.getConfig();
    boolean alias =
        config.getSubsections("url").stream()
            .flatMap(base -> Stream.of(config.getStringList("url", base, "insteadOf")))
            .anyMatch(url::startsWith);
    if (alias || url.matches("[^/]*:.*|[/\\\\~].*")) {
      return url;
    }
    return source.workTree().orElse(source.git.getDirectory().toPath()) + "/" + url;
  }

  private Exit git(String... arguments) {
    var words = new ArrayList<>(List.of("git"));
    words.addAll(List.of(arguments));
    return runner.apply(
        isolate(Processes.command(words))
            .in(folder)
            // Were this clone's .git lost, git must not find a repository above it.
            .with("GIT_CEILING_DIRECTORIES", String.valueOf(folder.getParent()))
            .with("GIT_TERMINAL_PROMPT", "0")
            .with("LC_ALL", "C"));
  }

  private static void require(Exit exit, String what) {
    // Some versions of git exit with 0 after failing to write a file.
    if (!exit.succeeded() || exit.output().lines().anyMatch(line -> line.startsWith("error: "))) {
      throw new UserError("Cannot check out " + what + ": " + exit.lastLine());
    }
  }
}
