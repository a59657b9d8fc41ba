package dev.inquest.debugger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Json;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** A gdb or lldb of this machine. */
public record Debugger(Kind kind, Path program) {
  /** Names the debugger to use, in place of the search on the PATH. */
  public static final String VARIABLE = "INQUEST_DEBUGGER";

  private static final int NEWEST_LLDB = 30;
  private static final int OLDEST_LLDB = 14;

  public enum Kind {
    GDB,
    LLDB
  }

  /**
   * The best first. gdb reads GCC's debug information better, but works only with Linux's cores.
   */
  public static List<Debugger> installed() {
    String chosen = System.getenv().getOrDefault(VARIABLE, "");
    if (!chosen.isEmpty()) {
      return List.of(named(chosen));
    }
    var lldbs = new ArrayList<>(List.of("lldb"));
    for (int version = NEWEST_LLDB; version >= OLDEST_LLDB; version--) {
      lldbs.add("lldb-" + version);
    }
    Optional<Debugger> gdb = first(Kind.GDB, List.of("gdb-multiarch", "gdb"));
    Optional<Debugger> lldb = first(Kind.LLDB, lldbs);
    return (Host.CURRENT == Host.LINUX ? Stream.of(gdb, lldb) : Stream.of(lldb, gdb))
        .flatMap(Optional::stream)
        .toList();
  }

  /** By its name on the PATH, or its path. */
  public static Debugger named(String name) {
    Kind kind = ForeignPaths.fileName(name).contains("lldb") ? Kind.LLDB : Kind.GDB;
    return first(kind, List.of(name))
        .orElseThrow(() -> new UserError("The debugger " + name + " was not found"));
  }

  private static Optional<Debugger> first(Kind kind, List<String> names) {
    return names.stream()
        .flatMap(name -> Processes.find(name).stream())
        .findFirst()
        .map(program -> new Debugger(kind, program));
  }

  /** What to install, as a sentence. */
  public static String advice(Host host, boolean onlyLldb) {
    return switch (host) {
      case LINUX ->
          onlyLldb ? "Install lldb (apt install lldb)." : "Install gdb or lldb (apt install gdb).";
      case MAC -> "Install lldb (xcode-select --install).";
      case WINDOWS -> "Install LLVM, which has lldb, and the Python that it asks for.";
    };
  }

  public String name() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  /** Where a gdb outside /usr keeps its Python modules, which a sandbox would not show. */
  List<Path> dataFolders() {
    try {
      return List.of(program.toRealPath().resolveSibling("../share/gdb").normalize());
    } catch (IOException _) {
      return List.of();
    }
  }

  /** Only its owner can read a temporary folder, and dumps hold secrets. */
  static Path newFolder(Path parent) {
    try {
      return Files.createTempDirectory(Files.createDirectories(parent), "debugger")
          .toAbsolutePath();
    } catch (IOException e) {
      throw UserError.cannot("write in " + parent, e);
    }
  }

  /** Writes the driver and its job into a new folder, and gives the launch that carries it out. */
  Launch launch(Path folder, Map<String, ?> request, boolean withDebugInformation) {
    try {
      Files.writeString(
          folder.resolve("inquest_driver.py"),
          resource("driver.py") + resource(name() + "_half.py") + "main()\n");
      try (OutputStream out = Files.newOutputStream(folder.resolve("request.json"))) {
        Json.MAPPER.writeValue(out, request);
      }
    } catch (IOException e) {
      throw UserError.cannot("write in " + folder, e);
    }
    var words = new ArrayList<>(List.of(program.toString()));
    if (kind == Kind.LLDB) {
      words.addAll(
          List.of(
              "--no-lldbinit",
              "--batch",
              "--source-quietly",
              "-o",
              "command script import inquest_driver.py"));
    } else {
      words.addAll(List.of("-nx", "-q", "-batch", "-x", "inquest_driver.py"));
      if (!withDebugInformation) {
        words.add("--readnever");
      }
    }
    // gdb starts programs through $SHELL, which may read the user's start-up files.
    return Processes.command(words)
        .in(folder)
        .with("DEBUGINFOD_URLS", null)
        .with("SHELL", "/bin/sh");
  }

  /** The last line of the log of a debugger that ended before its job was done. */
  static String whyEnded(Path folder, Exit exit) {
    try {
      String log = new String(Files.readAllBytes(folder.resolve("debugger.log")), UTF_8);
      return log.lines()
          .filter(line -> !line.isBlank())
          .reduce("it ended with status " + exit.status(), (_, line) -> line.strip());
    } catch (IOException _) {
      return "it could not run a Python script: " + exit.lastLine();
    }
  }

  private static String resource(String name) throws IOException {
    return IOUtils.resourceToString("/dev/inquest/debugger/" + name, UTF_8);
  }
}
