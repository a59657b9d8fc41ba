package dev.inquest.dump;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.debugger.Debugger;
import dev.inquest.debugger.Watch;
import dev.inquest.debugger.Watched;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.intake.UnpackFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;

/** Builds {@code causes.cpp} once for all tests, and takes its cores. */
public final class Causes {
  public enum Build {
    GCC("g++", "-O2"),
    /** Unoptimised, so that {@code what()} calls through the library's helpers. */
    LIBCXX("clang++-19", "-O0", "-stdlib=libc++");

    private final String line;

    Build(String... words) {
      line = String.join(" ", words);
    }
  }

  private static final Set<String> HANGS =
      Set.of("three-locks", "join-cycle", "relock", "abandoned", "fifo", "slow-holder", "timed");
  private static final Path FOLDER =
      UnpackFolders.folder(Folders.under(Path.of("target/causes")), UUID.randomUUID().toString());

  private Causes() {}

  public static synchronized Path program(Build build) {
    Path program = FOLDER.resolve(build == Build.GCC ? "fast" : "plain");
    if (!Files.exists(program)) {
      var words = new ArrayList<Object>(List.of(build.line.split(" ")));
      words.set(0, RealTools.need(words.getFirst().toString()));
      if (build == Build.LIBCXX) {
        Assumptions.assumeTrue(
            System.getenv("INQUEST_NEED_TOOLS") != null
                || Files.exists(Path.of("/usr/lib/llvm-19/lib/libc++.so")),
            "needs libc++");
      }
      words.addAll(
          List.of(
              "-std=c++17",
              "-g",
              "-pthread",
              DumpFixtures.FOLDER.resolve("causes.cpp"),
              "-o",
              program));
      var _ = FOLDER.toFile().mkdirs();
      RealTools.run(FOLDER, words.toArray());
    }
    return program;
  }

  public static synchronized Path core(Build build, String way) {
    Path core = FOLDER.resolve(build + "-" + way + ".core");
    if (!Files.exists(core)) {
      var command =
          new Invocation(
              program(build).toString(), List.of(way), Map.of("MALLOC_ARENA_MAX", "1"), null);
      Watched watched =
          new Watch(command, FOLDER, Duration.ofSeconds(HANGS.contains(way) ? 1 : 60))
              .under(List.of(Debugger.named(RealTools.need("gdb").toString())))
              .run(FOLDER, Progress.NONE);
      assertThat(watched.dump().toFile().renameTo(core.toFile())).isTrue();
    }
    return core;
  }
}
