package dev.inquest.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Paths that a stranger's report or binary names. Merely asking whether such a path exists can
 * contact a server, and opening one can block for ever, so each component is checked before it is
 * resolved.
 */
public final class PathHints {
  private static final int MOST_LINKS = 40;
  private static final List<String> SPECIAL_FOLDERS =
      List.of("/dev", "/proc", "/sys", "/net", "/afs", "/Network", "/Volumes");
  private static final Set<String> REMOTE_SYSTEMS =
      Set.of(
          "nfs", "nfs4", "cifs", "smb3", "smbfs", "afs", "autofs", "ceph", "lustre", "gpfs",
          "beegfs", "davfs", "fuse", "coda", "ncpfs");

  private final Host host;
  private final String homeDrive;
  private final List<String> blocked = new ArrayList<>(SPECIAL_FOLDERS);

  private static final class Current {
    static final PathHints HINTS =
        new PathHints(Host.CURRENT, System.getProperty("user.home"), mounts());
  }

  /** {@code mounts} are lines of Linux's mount table. */
  PathHints(Host host, String home, List<String> mounts) {
    this.host = host;
    homeDrive = home.startsWith(":", 1) ? home.substring(0, 2) : "C:";
    for (String mount : mounts) {
      String[] fields = mount.split(" ", 4);
      if (fields.length == 4
          && !fields[1].equals("/")
          && (REMOTE_SYSTEMS.contains(fields[2]) || fields[2].startsWith("fuse."))) {
        blocked.add(fields[1].replace("\\040", " "));
      }
    }
  }

  private static List<String> mounts() {
    try {
      return Files.readAllLines(Path.of("/proc/self/mounts"), ISO_8859_1);
    } catch (IOException _) {
      return List.of();
    }
  }

  /**
   * The real path of the file, if the hint is absolute and leads to a regular file on a local disk.
   */
  public static Optional<Path> localFile(String hint) {
    return Current.HINTS.follow(hint);
  }

  /** The same, for a file or a folder. */
  public static Optional<Path> localPath(String hint) {
    return Current.HINTS.reach(hint);
  }

  /** Whether asking for the path could contact another machine. */
  public static boolean mayBeRemote(String hint) {
    if (Host.CURRENT == Host.WINDOWS) {
      return hint.replace('/', '\\').startsWith("\\\\");
    }
    boolean device = hint.startsWith("/dev/") || hint.startsWith("/proc/");
    return hint.startsWith("/") && !device && !Current.HINTS.allows(hint);
  }

  Optional<Path> follow(String hint) {
    return reach(hint).filter(Files::isRegularFile);
  }

  private Optional<Path> reach(String hint) {
    try {
      return allows(hint) ? walk(Path.of(hint)) : Optional.empty();
    } catch (IOException | InvalidPathException _) {
      return Optional.empty();
    }
  }

  private Optional<Path> walk(Path hint) throws IOException {
    var steps = new ArrayDeque<Path>();
    hint.forEach(steps::add);
    Path here = hint.getRoot();
    int links = 0;
    while (here != null && !steps.isEmpty()) {
      Path next = here.resolve(steps.pop()).normalize();
      if (!allows(next.toString())) {
        break;
      }
      var kind = Files.readAttributes(next, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (kind.isSymbolicLink() && links++ < MOST_LINKS) {
        Path target = Files.readSymbolicLink(next);
        for (int i = target.getNameCount() - 1; i >= 0; i--) {
          steps.push(target.getName(i));
        }
        here = target.getRoot() != null ? target.getRoot() : here;
      } else if (steps.isEmpty() && (kind.isRegularFile() || kind.isDirectory())) {
        return Optional.of(next);
      } else {
        here = kind.isDirectory() ? next : null;
      }
    }
    return Optional.empty();
  }

  boolean allows(String path) {
    if (host == Host.WINDOWS) {
      // Any other drive letter may be a mapped share.
      String upper = path.toUpperCase(Locale.ROOT).replace('/', '\\');
      return upper.startsWith(homeDrive.toUpperCase(Locale.ROOT) + "\\")
          && !upper.matches(
              "(?s).*\\\\(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT).) *([.:\\\\].*)?");
    }
    if (!path.startsWith("/") || path.startsWith("//")) {
      return false;
    }
    for (String folder : blocked) {
      if ((path + "/").regionMatches(host == Host.MAC, 0, folder + "/", 0, folder.length() + 1)) {
        return false;
      }
    }
    return true;
  }
}
