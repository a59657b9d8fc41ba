package dev.inquest.archive;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Turns an entry's name, which a stranger chose, into a new path below a folder on any system. */
final class EntryPaths {
  private static final int LONGEST_PART = 80;
  private static final int MOST_PARTS = 24;
  private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");
  private static final Pattern UNPORTABLE = Pattern.compile("[^ -~]|[<>:\"|?*]|[. ]$");
  private static final Pattern DEVICE =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d|conin\\$|conout\\$) *(\\..*)?");

  private EntryPaths() {}

  static Path below(Path folder, String name) {
    var parts =
        SEPARATOR
            .splitAsStream(name)
            .filter(part -> !part.isEmpty() && !part.equals(".") && !part.equals(".."))
            .map(EntryPaths::portable)
            .toList();
    if (parts.isEmpty()) {
      return unused(folder, "unnamed");
    }
    Path parent = folder;
    for (String part : parts.subList(Math.max(0, parts.size() - MOST_PARTS), parts.size() - 1)) {
      while (Files.isRegularFile(parent.resolve(part))) {
        part = "_" + part;
      }
      parent = parent.resolve(part);
    }
    return unused(parent, parts.getLast());
  }

  private static String portable(String part) {
    // The end holds the extension.
    String end = part.substring(Math.max(0, part.length() - LONGEST_PART));
    String plain = UNPORTABLE.matcher(end).replaceAll("_");
    return DEVICE.matcher(plain).matches() ? "_" + plain : plain;
  }

  private static Path unused(Path folder, String name) {
    // A binary search for the next free number, as thousands of entries may share a name.
    Path path = folder.resolve(name);
    int taken = 1;
    int free = 1;
    while (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      taken = free;
      free *= 2;
      path = folder.resolve(free + "-" + name);
    }
    while (free - taken > 1) {
      int middle = (taken + free) >>> 1;
      if (Files.exists(folder.resolve(middle + "-" + name))) {
        taken = middle;
      } else {
        free = middle;
      }
    }
    return free == 1 ? path : folder.resolve(free + "-" + name);
  }
}
