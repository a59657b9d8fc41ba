package dev.inquest.history;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;
import org.jspecify.annotations.Nullable;

/** An entry of {@code .gitmodules}. */
record Submodule(String name, String path) {
  /** By path. Entries that lead out of the work tree are left out, as git leaves them out. */
  static Map<String, Submodule> listedIn(Path workTree) throws IOException {
    var found = new TreeMap<String, Submodule>();
    Path file = workTree.resolve(".gitmodules");
    if (!Files.isRegularFile(file)) {
      return found;
    }
    var config = new Config();
    try {
      config.fromText(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
    } catch (ConfigInvalidException e) {
      throw new PrivateClone.Incomplete(".gitmodules cannot be read: " + e.getMessage());
    }
    for (String name : config.getSubsections("submodule")) {
      String path = config.getString("submodule", name, "path");
      if (path != null && inside(workTree, path) && inside(workTree, name)) {
        found.put(path, new Submodule(name, path));
      }
    }
    return found;
  }

  private static boolean inside(Path folder, String relative) throws IOException {
    Path root = folder.toRealPath();
    Path place = root.resolve(relative).normalize();
    Path real = Files.exists(place) ? place.toRealPath() : place;
    return real.startsWith(root) && !real.equals(root);
  }

  /** Where the user's own copy is, if they have initialised it. */
  @Nullable Path repositoryIn(GitRepository owner) {
    for (var git : new File[] {owner.git.getDirectory(), owner.git.getCommonDirectory()}) {
      Path kept = git.toPath().resolve("modules").resolve(name);
      if (Files.exists(kept.resolve("HEAD"))) {
        return kept;
      }
    }
    Path embedded = owner.git.isBare() ? null : owner.git.getWorkTree().toPath().resolve(path);
    return embedded != null && Files.exists(embedded.resolve(".git")) ? embedded : null;
  }
}
