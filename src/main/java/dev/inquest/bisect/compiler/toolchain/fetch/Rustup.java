package dev.inquest.bisect.compiler.toolchain.fetch;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Rust's own releases and nightlies. Each gets a rustup home of its own, apart from the user's. */
final class Rustup implements CompilerSource {
  /** The first release with the 2018 edition. Little of today's code is older. */
  private static final int OLDEST = 31;

  private final Path program;
  private final LocalDate today;
  private final Map<String, String> environment;

  Rustup(Path program, Map<String, String> environment, LocalDate today) {
    this.today = today;
    this.program = program;
    this.environment = environment;
  }

  static Optional<Path> find() {
    return Processes.find("rustup")
        .or(() -> Processes.find(Folders.userHome().resolve(".cargo/bin/rustup").toString()));
  }

  @Override
  public String name() {
    return "rustup";
  }

  /** rustup cannot list them. It takes 1.75 for the last 1.75.x. */
  @Override
  public List<String> versions(Compiler compiler, Progress progress) {
    return compiler.isRust()
        ? IntStream.rangeClosed(OLDEST, RustTrain.newest(today))
            .mapToObj(minor -> "1." + minor)
            .toList()
        : List.of();
  }

  @Override
  public boolean mayHave(Release release) {
    return release.compiler().isRust()
        && release.version().matches("1\\.\\d++(?:\\.\\d++)?|(?:nightly|beta)-[\\d-]{10}");
  }

  @Override
  public Path install(Release release, Path folder, Progress progress) {
    var words =
        new ArrayList<>(
            List.of(
                program.toString(),
                "toolchain",
                "install",
                release.version(),
                "--profile",
                "minimal",
                "--no-self-update"));
    if (release.compiler() == Compiler.CLIPPY) {
      words.addAll(List.of("--component", "clippy"));
    }
    Launch launch =
        Processes.command(words)
            .in(folder)
            .with("RUSTUP_HOME", folder.toString())
            .with("CARGO_HOME", folder.resolve("cargo").toString())
            .with("RUSTUP_TOOLCHAIN", null);
    environment.forEach(launch::with);
    Exit exit = CompilerSource.follow(launch, "Fetching " + release.name(), progress);
    if (!exit.succeeded()) {
      if (exit.output()
          .matches(
              "(?s).*(?:no release found|nonexistent rust version|status code: 404|unavailable for"
                  + " download).*")) {
        throw new Fetcher.Missing(release, name());
      }
      throw new UserError(
          "rustup failed: "
              + exit.output()
                  .lines()
                  .filter(line -> line.startsWith("error"))
                  .findFirst()
                  .orElse(exit.lastLine()));
    }
    try (var installed = Files.list(folder.resolve("toolchains"))) {
      return installed
          .findFirst()
          .orElseThrow(() -> new Fetcher.Missing(release, name()))
          .resolve("bin");
    } catch (IOException e) {
      throw UserError.cannot("find what rustup installed", e);
    }
  }
}
