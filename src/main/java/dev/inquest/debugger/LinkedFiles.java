package dev.inquest.debugger;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.Host;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.Progress;
import dev.inquest.symbols.dwarf.Dwarf;
import dev.inquest.symbols.dwarf.ExternalFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The further files that a debugger looks for once it has a binary: split DWARF ({@code
 * DW_AT_dwo_name} below {@code DW_AT_comp_dir}, or a {@code .dwp}), {@code .gnu_debugaltlink},
 * {@code .gnu_debuglink} and a PE file's PDB. Whoever built the binary chose those paths.
 */
final class LinkedFiles {
  /** bwrap takes 9,000 arguments and slows with each mount; LLVM has thousands of .dwo files. */
  private static final int MOST_MOUNTS = 256;

  private final Set<String> named = new LinkedHashSet<>();
  private final Set<Path> debugFiles = new LinkedHashSet<>();
  private final List<Path> corrupt = new ArrayList<>();

  /** Follows links only to debug files on a local disk, as Inquest's own DWARF reader does. */
  LinkedFiles(Collection<Path> binaries, Progress progress) {
    var pending = new ArrayDeque<>(binaries);
    var seen = new HashSet<>(binaries);
    for (Path file; (file = pending.poll()) != null; ) {
      for (Path found : linkedFrom(file.toAbsolutePath(), progress)) {
        if (seen.add(found) && hasDwarf(found)) {
          debugFiles.add(found);
          pending.add(found);
        }
      }
    }
  }

  /** What a sandbox should show: the debug files or, if there are too many, their folders. */
  Set<Path> readable() {
    Set<Path> paths = debugFiles;
    while (paths.size() > MOST_MOUNTS) {
      int deepest = paths.stream().mapToInt(Path::getNameCount).max().orElseThrow();
      paths =
          paths.stream()
              .map(path -> path.getNameCount() == deepest ? path.resolveSibling("") : path)
              .collect(Collectors.toSet());
    }
    return paths;
  }

  /** Why a debugger must not read these binaries outside a sandbox; empty if it may. */
  Optional<String> risk() {
    return named.stream()
        .filter(path -> !isSafeToLookUp(path))
        .map(path -> "it would look for " + path + ", which may not be a file on this machine")
        .findFirst()
        .or(
            () ->
                corrupt.stream().findFirst().map(file -> file + " has corrupt debug information"));
  }

  /** The local files that lie where gdb or lldb would look for this one's debug files. */
  private List<Path> linkedFrom(Path file, Progress progress) {
    String folder = file.getParent() + File.separator;
    String own = String.valueOf(file.getFileName());
    var found = new ArrayList<Path>();
    var siblings = new ArrayList<>(List.of(own + ".dwp", own.replaceFirst("\\.debug$", ".dwp")));
    for (String name : namedBy(file)) {
      progress.checkCancelled();
      siblings.add(ForeignPaths.fileName(name));
      for (String path : List.of(name, folder + name)) {
        named.add(path);
        // Also as it is spelled, since the way to it may pass through a symbolic link.
        PathHints.localFile(path)
            .ifPresent(real -> found.addAll(List.of(real, Path.of(path).normalize())));
      }
    }
    // The user chose the binary's folder, so it may be on any disk.
    siblings.stream()
        .map(name -> new File(folder + name))
        .filter(File::isFile)
        .map(File::toPath)
        .filter(sibling -> !Files.isSymbolicLink(sibling))
        .forEach(found::add);
    return found;
  }

  private List<String> namedBy(Path file) {
    var names = new ArrayList<String>();
    try {
      for (Binary binary : Binary.in(Bytes.map(file))) {
        names.addAll(ExternalFiles.namedBy(binary));
        // The debugger is handed the files that these two stand for, so they are only checked.
        Optional.ofNullable(binary.identity().debugFile()).ifPresent(named::add);
        binary
            .section(".gnu_debuglink")
            .map(link -> link.data().cString(0))
            .filter(name -> !name.equals(ForeignPaths.fileName(name)))
            .ifPresent(name -> named.addAll(List.of(name, file.getParent() + "/" + name)));
      }
    } catch (IOException | MalformedData _) {
      corrupt.add(file);
    }
    return names;
  }

  private static boolean hasDwarf(Path file) {
    try {
      return Binary.in(Bytes.map(file)).stream()
          .anyMatch(
              binary ->
                  Dwarf.isIn(binary)
                      || binary.section(".debug_info.dwo").isPresent()
                      || binary.section(".debug_str").isPresent());
    } catch (IOException | MalformedData _) {
      return false;
    }
  }

  /** True if the path is missing or a plain file, and looking it up touches only local disks. */
  private static boolean isSafeToLookUp(String path) {
    if (Host.CURRENT == Host.WINDOWS) {
      // \??\UNC\server\share is another spelling of \\server\share.
      return !PathHints.mayBeRemote(path) && !path.replace('/', '\\').startsWith("\\??");
    }
    try {
      // A relative path starts in the debugger's scratch folder, and ".." leads out of that.
      Path absolute = Path.of("/").resolve(path);
      // The kernel resolves ".." after symbolic links, and lldb before them.
      return staysLocal(absolute) && staysLocal(absolute.normalize());
    } catch (InvalidPathException _) {
      return false;
    }
  }

  private static boolean staysLocal(Path path) {
    Path here = Path.of("/");
    for (Path name : path) {
      Path next = here.resolve(name).normalize();
      if (PathHints.mayBeRemote(next.toString())) {
        return false;
      } else if (!Files.exists(next, NOFOLLOW_LINKS)) {
        return true;
      } else if (next.getParent() != null) {
        next = PathHints.localPath(next.toString()).orElse(null);
      }
      if (next == null) {
        return false;
      }
      here = next;
    }
    return true;
  }
}
