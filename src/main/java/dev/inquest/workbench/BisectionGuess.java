package dev.inquest.workbench;

import dev.inquest.bisect.commits.Preset;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Reproduction;
import dev.inquest.bisect.compiler.local.Request;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a crash and a repository suggest for a search, for the user to look over.
 *
 * @param good empty when the report names no version that the repository has
 */
public record BisectionGuess(String good, String bad, @Nullable Preset preset) {
  /** A compiler built from its repository is taken to be newer than any that is installed. */
  private static final int NEWEST = 999;

  public static BisectionGuess of(Path folder, @Nullable Failure failure, List<Finding> findings) {
    try (var repository = GitRepository.open(folder)) {
      Tool tool = failure == null ? null : failure.tool();
      Stream<String> bads =
          Stream.of(
                  Stream.ofNullable(tool == null ? null : tool.commit()),
                  values(findings, Finding.BAD_VERSION),
                  values(findings, Finding.SUSPECT_COMMIT))
              .flatMap(each -> each);
      String bad = known(repository, bads).orElse("HEAD");
      return new BisectionGuess(
          known(repository, values(findings, Finding.GOOD_VERSION)).orElse(""),
          bad,
          repository.lookUp(bad).flatMap(hash -> Preset.detect(repository, hash)).orElse(null));
    }
  }

  private static Stream<String> values(List<Finding> findings, String key) {
    return findings.stream().map(finding -> finding.values().get(key)).filter(Objects::nonNull);
  }

  /** The first of some hashes and versions that the repository has, by any usual tag. */
  private static Optional<String> known(GitRepository repository, Stream<String> versions) {
    return versions
        .flatMap(version -> Stream.of(version, version + ".0", version + ".1.0", version + ".0.0"))
        .flatMap(
            version ->
                Stream.of("", "v", "llvmorg-", "releases/gcc-").map(prefix -> prefix + version))
        .filter(
            name ->
                name.matches("[\\w./-]*\\..*|\\p{XDigit}{7,40}")
                    && repository.lookUp(name).isPresent())
        .findFirst();
  }

  /** The name of the program that failed; empty when the report does not give it. */
  public static String program(@Nullable Failure failure) {
    if (failure == null) {
      return "";
    }
    if (failure.kind() == Failure.Kind.COMPILER_CRASH && failure.tool() != null) {
      return failure.tool().name();
    }
    // The outermost frames are the program's own, unless they are the system's.
    String module =
        failure.frames().reversed().stream()
            .map(Frame::moduleName)
            .filter(name -> name != null && !name.matches("(?i).*\\.(so|dll|dylib)\\b.*|dyld"))
            .findFirst()
            .orElse("");
    return ForeignPaths.fileName(failure.details().getOrDefault(Failure.PROGRAM, module));
  }

  /**
   * The test for a preset; none for a failed link, which the build shows. The report may be a
   * stranger's, so of its command only what is safe to give a compiler is kept.
   */
  public static List<String> test(Preset preset, @Nullable Failure failure) {
    if (failure != null && failure.kind() == Failure.Kind.LINK_ERROR) {
      return List.of();
    }
    String program = preset.program(program(failure));
    var words = new ArrayList<>(List.of(program));
    Invocation command = failure == null ? null : failure.command();
    Compiler compiler = command == null ? null : Compiler.named(command.program()).orElse(null);
    if (failure != null && command != null && compiler != null) {
      var built = new Toolchain(compiler, program, NEWEST + ".0", null, NEWEST);
      String target = failure.tool() == null ? null : failure.tool().target();
      Compilation safe =
          Reproduction.of(
                  new Request(
                      command, built, target, null, null, Request.Kind.REPORTED, _ -> false))
              .compilation();
      words.addAll(safe.flags());
      // An input that is not on this machine keeps its name, for the user to replace.
      safe.inputs()
          .forEach(input -> words.add(input.path().isEmpty() ? input.word() : input.path()));
    }
    return words;
  }
}
