package dev.inquest.symbols.store;

import dev.inquest.platform.Folders;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Downloads and inflated sections. Past its capacity it drops what was used longest ago.
 *
 * @param capacity in bytes
 */
public record SymbolCache(Path root, long capacity) {
  private record Entry(Path file, long size, FileTime used) {}

  public static SymbolCache of(Folders folders, int gibibytes) {
    return new SymbolCache(folders.cache().resolve("symbols"), (long) gibibytes << 30);
  }

  /** A symbol store. */
  public Path downloads() {
    return root.resolve("downloads");
  }

  Path sections() {
    return root.resolve("sections");
  }

  public void markUsed(Path file) {
    try {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
    } catch (IOException _) {
      // It will only be dropped sooner.
    }
  }

  /** Makes room for a file that has just been added. */
  void trim(Path added) throws IOException {
    List<Entry> entries = entries();
    entries.sort(Comparator.comparing(Entry::used));
    long total = 0;
    for (Entry entry : entries) {
      total += entry.size;
    }
    for (Entry entry : entries) {
      if (total > capacity && !entry.file.equals(added) && delete(entry.file)) {
        total -= entry.size;
      }
    }
  }

  /** Also removes the folders that this leaves empty. Windows keeps a file that is mapped. */
  public boolean delete(Path file) {
    boolean deleted = file.toFile().delete();
    Path folder = file.getParent();
    while (folder != null && folder.startsWith(downloads()) && folder.toFile().delete()) {
      folder = folder.getParent();
    }
    return deleted;
  }

  private List<Entry> entries() throws IOException {
    var entries = new ArrayList<Entry>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            entries.add(new Entry(file, attributes.size(), attributes.lastModifiedTime()));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException goneMeanwhile) {
            return FileVisitResult.CONTINUE;
          }
        });
    return entries;
  }
}
