package dev.inquest.bisect.compiler.toolchain;

import dev.inquest.platform.Host;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The folders that compilers are installed in. */
final class InstallFolders {
  private InstallFolders() {}

  /** The PATH, then where package managers put the versions that are not on it. */
  static List<Path> usual(Host host, Map<String, String> environment, Path home) {
    var folders = new ArrayList<Path>();
    for (String entry : environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      try {
        // A relative entry would take programs from whatever folder a report was unpacked in.
        if (Path.of(entry).isAbsolute()) {
          folders.add(Path.of(entry));
        }
      } catch (InvalidPathException _) {
        // Windows tolerates stray quotes in the PATH.
      }
    }
    List<String> patterns =
        switch (host) {
          case LINUX ->
              List.of(
                  "usr/lib/llvm*/bin",
                  "usr/lib64/llvm*/bin",
                  "usr/lib/llvm/*/bin",
                  "opt/rh/*/root/usr/bin");
          case MAC ->
              List.of(
                  "opt/homebrew/opt/llvm*/bin",
                  "usr/local/opt/llvm*/bin",
                  "opt/local/libexec/llvm*/bin");
          case WINDOWS -> List.of("LLVM*/bin", "Microsoft Visual Studio/*/*/VC/Tools/Llvm/x64/bin");
        };
    Path root = Path.of(host == Host.WINDOWS ? environment.getOrDefault("ProgramFiles", "/") : "/");
    patterns.forEach(pattern -> folders.addAll(matching(root, pattern)));
    folders.addAll(matching(rustup(environment, home), "*/bin"));
    return folders;
  }

  static Path rustup(Map<String, String> environment, Path home) {
    String own = environment.getOrDefault("RUSTUP_HOME", "");
    return (own.isEmpty() ? home.resolve(".rustup") : Path.of(own)).resolve("toolchains");
  }

  /** A folder that the user added holds programs, or one installation, or several. */
  static List<Path> within(Path folder) {
    var folders = new ArrayList<>(List.of(folder, folder.resolve("bin")));
    folders.addAll(matching(folder, "*/bin"));
    return folders;
  }

  /** What exists under {@code root} and fits a path whose parts are globs. */
  static List<Path> matching(Path root, String pattern) {
    List<Path> found = List.of(root);
    for (String part : pattern.split("/", -1)) {
      var next = new ArrayList<Path>();
      for (Path folder : found) {
        try (var children = Files.newDirectoryStream(folder, part)) {
          children.forEach(next::add);
        } catch (IOException | DirectoryIteratorException _) {
          // Most of these folders do not exist on any one machine.
        }
      }
      next.sort(null);
      found = next;
    }
    return found;
  }
}
