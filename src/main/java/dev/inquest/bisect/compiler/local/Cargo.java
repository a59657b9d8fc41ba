package dev.inquest.bisect.compiler.local;

import dev.inquest.model.search.Change;
import dev.inquest.platform.Folders;
import dev.inquest.platform.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * Makes a command of cargo local. Each probe builds a copy of the workspace from nothing, offline,
 * so that no version uses what another has built.
 */
final class Cargo {
  private static final String MANIFEST = "Cargo.toml";
  private static final String OPTION = "--manifest-path";
  private static final int MOST_FILES = 20_000;

  private Cargo() {}

  /** Takes the manifest out of the flags, since it is the compilation's input. */
  static String takeManifest(List<String> flags) {
    for (int at = 0; at < flags.size() && !flags.get(at).equals("--"); at++) {
      if (flags.get(at).startsWith(OPTION + "=")) {
        return flags.remove(at).substring(OPTION.length() + 1);
      } else if (flags.get(at).equals(OPTION) && at + 1 < flags.size()) {
        flags.remove(at);
        return flags.remove(at);
      }
    }
    return MANIFEST;
  }

  /** Adds --manifest-path again, unless the manifest is the default one. */
  static List<String> arguments(List<String> flags, String manifest) {
    var all = new ArrayList<>(flags);
    if (!manifest.equals(MANIFEST)) {
      all.addAll(all.contains("--") ? all.indexOf("--") : all.size(), List.of(OPTION, manifest));
    }
    return all;
  }

  /** Such as "build". The search over flags must keep it. */
  static List<String> subcommand(List<String> flags) {
    return flags.stream().filter(word -> !word.startsWith("-")).limit(1).toList();
  }

  static LocalizedCommand of(Request request) {
    var flags = new ArrayList<>(request.command().arguments());
    flags.removeIf(word -> word.startsWith("+"));
    String named = takeManifest(flags);
    Path folder = request.folder();
    Path manifest =
        request.input() != null ? request.input() : folder == null ? null : folder.resolve(named);
    boolean found = manifest != null && Files.isRegularFile(manifest);
    Path file = manifest == null ? Path.of(MANIFEST) : manifest.toAbsolutePath().normalize();
    Path root = found ? workspaceOf(file) : file;
    var input =
        new Compilation.Source(found ? word(root, file) : MANIFEST, found ? file.toString() : "");
    var changes =
        new ArrayList<>(
            List.of(
                Change.edit(
                    "",
                    "a copy of the workspace " + root,
                    "each version builds it anew, offline")));
    var environment = new TreeMap<>(request.command().environment());
    boolean sandboxed = !request.allowed().test(Change.UNSANDBOXED);
    changes.add(
        new Change(
            sandboxed ? Change.Kind.HELD : Change.Kind.ALLOWED,
            Change.UNSANDBOXED,
            sandboxed ? "" : Change.UNSANDBOXED,
            "build scripts and macros can run any code"));
    // The crates that the user has already downloaded, but not the credentials beside them.
    Path home =
        Path.of(
            System.getenv()
                .getOrDefault("CARGO_HOME", Folders.userHome().resolve(".cargo").toString()));
    boolean downloads = found && mentions(root.resolve("Cargo.lock"), "\nsource = ");
    if (downloads) {
      environment.putIfAbsent("CARGO_HOME", home.toString());
    }
    var staging =
        new Staging(
            found ? files(root) : List.of(),
            List.of(),
            downloads
                ? List.of(home.resolve("registry").toString(), home.resolve("git").toString())
                : List.of(),
            sandboxed,
            true);
    return new LocalizedCommand(
        new Compilation(
            request.toolchain(),
            List.copyOf(flags),
            subcommand(flags),
            List.of(input),
            environment,
            staging),
        changes,
        found ? null : "There is no " + named + " to build");
  }

  /** The folder of the nearest manifest with a workspace, from this one up; else this one's. */
  private static Path workspaceOf(Path manifest) {
    Path own = manifest.resolveSibling(".").normalize();
    for (Path folder = own; folder != null; folder = folder.getParent()) {
      if (mentions(folder.resolve(MANIFEST), "[workspace")) {
        return folder;
      }
    }
    return own;
  }

  private static boolean mentions(Path file, String text) {
    try {
      return Files.isRegularFile(file) && Files.readString(file).contains(text);
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  /** Every file of the workspace, except those in target and .git. */
  private static List<Compilation.Source> files(Path root) {
    var files = new ArrayList<Compilation.Source>();
    try {
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              boolean built =
                  folder.endsWith("target") && Files.exists(folder.resolveSibling(MANIFEST));
              return built || folder.endsWith(".git")
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()) {
                files.add(new Compilation.Source(word(root, file), file.toString()));
              }
              if (files.size() > MOST_FILES) {
                throw new UserError(
                    root
                        + " has more than "
                        + MOST_FILES
                        + " files, too many to copy for each probe");
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw UserError.cannot("read " + root, e);
    }
    return files;
  }

  private static String word(Path root, Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }
}
