package dev.inquest.workbench.intake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * The files of a folder that are worth reading. Links and hidden files are left out.
 *
 * @param tree whether it is a build or source tree, of which only the top level is listed
 */
record FolderListing(List<Path> files, boolean tree) {
  /** More files than a reporter attaches. */
  static final int MOST_FILES = 500;

  static FolderListing of(Path folder) throws IOException {
    var files = new ArrayList<Path>();
    var pending = new ArrayDeque<Path>();
    list(folder, files, pending);
    int top = files.size();
    for (int seen = 0; !pending.isEmpty(); seen++) {
      Path next = pending.remove();
      if (Files.isReadable(next)) {
        list(next, files, pending);
      }
      if (files.size() > MOST_FILES || seen > MOST_FILES) {
        return new FolderListing(files.subList(0, top), true);
      }
    }
    return new FolderListing(files, files.size() > MOST_FILES);
  }

  private static void list(Path folder, List<Path> files, ArrayDeque<Path> folders)
      throws IOException {
    try (var entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        if (String.valueOf(entry.getFileName()).startsWith(".")) {
          continue;
        }
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          folders.add(entry);
        } else if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
          files.add(entry);
        }
      }
    }
  }
}
