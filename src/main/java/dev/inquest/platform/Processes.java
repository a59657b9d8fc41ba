package dev.inquest.platform;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds and runs programs. Nothing that a program starts outlives its run, or Inquest. */
public final class Processes {
  private Processes() {}

  /** A program and its arguments, to be run without a shell. */
  public static Launch command(List<String> arguments) {
    return new Launch(arguments);
  }

  public static Launch command(String... arguments) {
    return command(List.of(arguments));
  }

  /** The arguments that run a command line in the system's shell. */
  public static List<String> shell(Host host, String line) {
    return host == Host.WINDOWS
        ? List.of("cmd.exe", "/d", "/s", "/c", line)
        : List.of("/bin/sh", "-c", line);
  }

  /** The program of that name on the PATH. */
  public static Optional<Path> find(String name) {
    return find(Path.of(""), name);
  }

  /** The same, for a name that may be a path from {@code folder}. */
  public static Optional<Path> find(Path folder, String name) {
    return find(Host.CURRENT, name, folder, System.getenv().getOrDefault("PATH", ""));
  }

  /**
   * As a shell in {@code folder} would: a name with a separator is a path, any other is looked up
   * on the PATH.
   */
  static Optional<Path> find(Host host, String name, Path folder, String searchPath) {
    boolean windows = host == Host.WINDOWS;
    var places = new ArrayList<String>();
    if (name.contains("/") || (windows && name.contains("\\"))) {
      places.add(name);
    } else {
      for (String entry : searchPath.split(File.pathSeparator, -1)) {
        if (!entry.isEmpty()) {
          places.add(entry + File.separator + name);
        }
      }
    }
    for (String place : places) {
      for (String suffix : windows ? List.of(".exe", ".cmd", ".bat", "") : List.of("")) {
        try {
          Path file = folder.resolve(place + suffix);
          if (Files.isRegularFile(file) && Files.isExecutable(file)) {
            return Optional.of(file.toAbsolutePath());
          }
        } catch (InvalidPathException _) {
          // Not a name that a file can have here, so the search goes on.
        }
      }
    }
    return Optional.empty();
  }
}
