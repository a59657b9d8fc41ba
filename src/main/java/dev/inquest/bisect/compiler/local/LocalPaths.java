package dev.inquest.bisect.compiler.local;

import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.Host;
import dev.inquest.platform.PathHints;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks on this machine for the paths that a command names.
 *
 * @param folder where the command is taken to have run; null when that is not known
 * @param trusted whether the paths are the user's own, and so may lead to a network share
 */
record LocalPaths(Host host, @Nullable Path folder, boolean trusted) {
  /** The file or folder itself, if it is here. */
  Optional<Path> find(String written) {
    try {
      Path path = Path.of(host == Host.WINDOWS || trusted ? written : written.replace('\\', '/'));
      if (written.isEmpty() || (folder == null && !path.isAbsolute())) {
        return Optional.empty();
      }
      Path plain = (folder == null ? path : folder.resolve(path)).toAbsolutePath().normalize();
      boolean chosen = trusted || (folder != null && plain.startsWith(folder));
      boolean here =
          chosen
              ? Files.isRegularFile(plain) || Files.isDirectory(plain)
              : PathHints.localPath(plain.toString()).isPresent();
      return here ? Optional.of(plain) : Optional.empty();
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** The file, or else the one in the folder whose path ends most like it. */
  Optional<Path> findFile(String written) {
    String rest = written.replace('\\', '/');
    for (int at = 0; ; ) {
      Optional<Path> found = find(rest.substring(at)).filter(Files::isRegularFile);
      at = rest.indexOf('/', at) + 1;
      if (found.isPresent() || at == 0) {
        return found;
      }
    }
  }

  /** A name for a file in the scratch folder that no program takes for anything else. */
  static String plainName(String written) {
    String name = ForeignPaths.fileName(written.replaceFirst("[/\\\\]+$", ""));
    name = name.replaceAll("[^\\w.+-]", "_").replaceFirst("^[.+-]+", "").replaceAll("\\.{2,}", ".");
    name = name.substring(Math.max(0, name.length() - 100));
    return name.matches("(?i)(?:con|prn|aux|nul|com\\d|lpt\\d)(?:\\..*)?|(?:[.+-].*)?")
        ? "file" + name
        : name;
  }
}
