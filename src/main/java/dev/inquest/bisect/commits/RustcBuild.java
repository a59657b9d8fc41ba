package dev.inquest.bisect.commits;

import dev.inquest.command.Syntax;
import dev.inquest.model.commits.Range;
import dev.inquest.platform.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds rustc's first stage, in the way that the range's oldest commit understands. */
final class RustcBuild {
  /** The project deletes the LLVM that its CI built after 168 days. */
  private static final Duration CI_KEEPS = Duration.ofDays(150);

  private static final int LIBRARY_ALIAS = 64;
  private static final int HOST_LINK = 69;

  private static final Pattern TOOL =
      Pattern.compile(
          "src/(?:tools/|lib)(rustdoc|clippy|miri|rustfmt|rust-analyzer|cargo|tidy|compiletest)(/.*)?");

  private RustcBuild() {}

  static Presets.Usual of(Presets.Facts facts, Host host, Instant now) {
    Matcher version = Pattern.compile("^1\\.(\\d+)").matcher(facts.read("src/version"));
    int minor = version.find() ? Integer.parseInt(version.group(1)) : 0;
    boolean rustdoc = facts.program("rustc").equals("rustdoc");
    boolean moved = facts.repository().has(facts.oldest(), "library");
    String build =
        (host == Host.WINDOWS ? "python" : "python3")
            + " x.py build --stage 1 "
            + (minor >= LIBRARY_ALIAS ? "library" : moved ? "library/std" : "src/libstd")
            + (rustdoc ? " src/tools/rustdoc" : "");
    Optional<Path> own =
        facts.repository().workTree().stream()
            .flatMap(tree -> Stream.of("bootstrap.toml", "config.toml").map(tree::resolve))
            .filter(Files::isRegularFile)
            .findFirst();
    if (own.isPresent()) {

      build += " --config " + Syntax.of(host).quote(own.get().toString());
      // The configuration may name the user's own build folder.
      build += minor >= HOST_LINK ? " --build-dir build" : "";
    } else {
      boolean kept = facts.repository().commit(facts.oldest()).time().isAfter(now.minus(CI_KEEPS));
      build = "echo llvm.download-ci-llvm = " + kept + " > config.toml && " + build;
    }
    String folder = minor >= HOST_LINK ? "host" : triple(host);
    // A pull request's own commits need not build, but a rollup has many pull requests.
    return new Presets.Usual(
        build,
        "build/" + folder + "/stage1/bin/" + (rustdoc ? "rustdoc" : "rustc"),
        Range.Steps.FIRST_PARENT_THEN_INSIDE);
  }

  /** The tools that a line for x.py does not name. */
  static Predicate<String> leftOutBy(String build) {
    return path -> {
      Matcher tool = TOOL.matcher(path);
      return build.contains("library") && tool.matches() && !build.contains(tool.group(1));
    };
  }

  private static String triple(Host host) {
    return Host.processor()
        + switch (host) {
          case LINUX -> "-unknown-linux-gnu";
          case MAC -> "-apple-darwin";
          case WINDOWS -> "-pc-windows-msvc";
        };
  }
}
