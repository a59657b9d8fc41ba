package dev.inquest.platform;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a program may touch while it works on a stranger's code. Give it to {@link Launch#inside}.
 *
 * <p>The program sees the system's programs, headers and libraries, its own installation, and what
 * is named here. It has no network, no home folder, and of the environment only the PATH and what
 * its {@link Launch} sets.
 *
 * @param writable the only folder that it can change
 * @param readable further files and folders. One that holds the home folder is left out.
 * @param memoryBytes how much it may keep resident, with all that it starts
 * @param diskBytes how large {@code writable} may grow
 */
public record Sandbox(Path writable, List<Path> readable, long memoryBytes, long diskBytes) {
  /** The folders beside {@code bin} that a compiler needs. The last form is a target's sysroot. */
  private static final Pattern INSTALLED =
      Pattern.compile(
          "bin|lib(?:32|64|exec)?|include|[\\w.]+(?:-[\\w.]+)*-(?:gnu|musl|elf|eabi|mingw|darwin)[\\w.]*");

  /** There is no sandbox here, so nothing was run. */
  public static final class Unavailable extends UserError {
    public Unavailable(String why) {
      super("There is no sandbox: " + why);
    }
  }

  private static final class Checked {
    static final Optional<String> WHY_NONE = check();
  }

  public static Sandbox writingTo(Path folder) {
    return new Sandbox(folder.toAbsolutePath(), List.of(), 4L << 30, 4L << 30);
  }

  /** Why this system has no sandbox and what to do about it, or empty when it has one. */
  public static Optional<String> whyNone() {
    return Checked.WHY_NONE;
  }

  public Sandbox reading(Collection<Path> paths) {
    var all = Stream.concat(readable.stream(), paths.stream().map(Path::toAbsolutePath));
    return new Sandbox(writable, all.toList(), memoryBytes, diskBytes);
  }

  /** Adds a program that the first one starts, with its libraries and headers. */
  public Sandbox running(Path program) {
    var paths = new ArrayList<Path>();
    Path link = program.toAbsolutePath();
    try {
      for (int hop = 0; hop < 16 && Files.isSymbolicLink(link); hop++) {
        paths.add(link);
        link = link.resolveSibling(Files.readSymbolicLink(link));
      }
      Path real = link.toRealPath();
      paths.addAll(List.of(link, real));
      Path folder = real.getParent();
      // Not the whole prefix, which can be ~/.cargo with its credentials, or the home folder.
      if (folder != null && folder.endsWith("bin") && folder.getParent() != null) {
        try (var children = Files.newDirectoryStream(folder.getParent())) {
          for (Path child : children) {
            if (INSTALLED.matcher(String.valueOf(child.getFileName())).matches()) {
              paths.add(child);
            }
          }
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // The program fails to start, and says so.
    }
    return reading(paths);
  }

  public Sandbox withLimits(long memory, long disk) {
    return new Sandbox(writable, readable, memory, disk);
  }

  /** The command that runs {@code arguments} in here, with {@code variables} set inside only. */
  List<String> wrap(
      Host host, List<String> arguments, Path folder, Map<String, String> variables, Path home)
      throws IOException {
    var environment = new TreeMap<String, String>();
    environment.put("HOME", writable.toString());
    environment.put("TMPDIR", writable.toString());
    environment.putAll(variables);
    Path realHome = Files.exists(home) ? home.toRealPath() : home;
    var shown = new TreeMap<Path, Path>();
    for (Path path : readable) {
      if (Files.exists(path) && !realHome.startsWith(path.toRealPath())) {
        shown.put(path.normalize(), path.toRealPath());
      }
    }
    return host == Host.MAC
        ? Seatbelt.command(writable.toRealPath(), shown.values(), environment, arguments)
        : Bubblewrap.command(writable, shown, realHome, folder, environment, arguments);
  }

  private static Optional<String> check() {
    if (Host.CURRENT == Host.WINDOWS) {
      return Optional.of("Windows has none that Inquest can use. Under WSL, install bubblewrap.");
    }
    boolean mac = Host.CURRENT == Host.MAC;
    if (Processes.find(mac ? Seatbelt.PROGRAM : Bubblewrap.PROGRAM).isEmpty()) {
      return Optional.of(
          mac ? "this macOS has no sandbox-exec." : "install the package bubblewrap to get one.");
    }
    try {
      Path folder = Files.createTempDirectory("inquest");
      try {
        Exit exit =
            Processes.command("/bin/sh", "-c", ":")
                .in(folder)
                .tryInside(writingTo(folder))
                .timeLimit(Duration.ofSeconds(30))
                .run(Progress.NONE);
        return exit.succeeded()
            ? Optional.empty()
            : Optional.of("it fails to start on this system (" + exit.lastLine() + ").");
      } finally {
        Files.delete(folder);
      }
    } catch (IOException | UserError e) {
      return Optional.of("it could not be tested (" + e.getMessage() + ").");
    }
  }
}
