package dev.inquest.bisect.commits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.commits.Preset;
import dev.inquest.model.commits.Range;
import dev.inquest.platform.Host;
import dev.inquest.platform.Parallel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The usual way to build each kind of project. */
public final class Presets {
  private Presets() {}

  /**
   * What a preset may look at.
   *
   * @param oldest the oldest commit known to be in the range
   * @param test the program to be built and its arguments; may be empty
   */
  public record Facts(
      GitRepository repository, String oldest, @Nullable Failure failure, List<String> test) {
    /** A file of the oldest commit; empty if there is none. */
    String read(String path) {
      return repository.read(oldest, path).map(bytes -> new String(bytes, UTF_8)).orElse("");
    }

    /** The program's name may come from a report, so only a plain one is used. */
    String program(String usual) {
      String given = test.isEmpty() ? "" : ForeignPaths.fileName(test.getFirst());
      return given.matches("\\w[\\w.+-]*") ? given.replaceFirst("\\.exe$", "") : usual;
    }
  }

  /**
   * @param build a line for the shell
   * @param program where that leaves the program
   */
  public record Usual(String build, String program, Range.Steps steps) {}

  public static Optional<Preset> detect(GitRepository repository, String commit) {
    return Stream.of(Preset.values()).filter(p -> repository.has(commit, p.marker())).findFirst();
  }

  public static Usual of(Preset preset, Facts facts) {
    return switch (preset) {
      case LLVM -> LlvmBuild.of(facts, Host.CURRENT, LlvmBuild.symbolizer().isPresent());
      case RUSTC -> RustcBuild.of(facts, Host.CURRENT, Instant.now());
      case CARGO -> plain("cargo build --target-dir target", "target/debug/", facts);
      case CMAKE ->
          plain(
              "cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build --parallel "
                  + Parallel.CORES,
              "build/",
              facts);
      case MAKE -> plain("make -j" + Parallel.CORES, "./", facts);
    };
  }

  private static Usual plain(String build, String folder, Facts facts) {
    return new Usual(build, folder + facts.program("PROGRAM"), Range.Steps.ALL_COMMITS);
  }
}
