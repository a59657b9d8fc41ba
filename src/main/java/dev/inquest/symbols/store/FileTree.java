package dev.inquest.symbols.store;

import dev.inquest.platform.Progress;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** The files under a folder that the user pointed to, such as a build tree, shallowest first. */
public final class FileTree {
  public static final int MOST_FILES = 500_000;

  private final List<Path> files = new ArrayList<>();
  private final Map<String, List<Path>> byName = new HashMap<>();

  public FileTree(Path root, Progress progress) {
    progress.report("Searching " + root, -1);
    var folders = new ArrayDeque<>(List.of(root));
    while (!folders.isEmpty() && !isCut()) {
      progress.checkCancelled();
      for (Path entry : entries(folders.pop())) {
        String name = entry.getFileName().toString().toLowerCase(Locale.ROOT);
        if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          files.add(entry);
          byName.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(entry);
        } else if (!name.equals(".git")) {
          folders.add(entry);
        }
      }
    }
  }

  private static Iterable<Path> entries(Path folder) {
    var entries = new TreeSet<Path>();
    try (var stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (IOException | DirectoryIteratorException _) {
      // A folder that cannot be read holds nothing.
    }
    return entries;
  }

  /** Whether the search stopped at its limit. */
  public boolean isCut() {
    return files.size() >= MOST_FILES;
  }

  public List<Path> files() {
    return files;
  }

  public List<Path> named(String name) {
    return byName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
  }
}
