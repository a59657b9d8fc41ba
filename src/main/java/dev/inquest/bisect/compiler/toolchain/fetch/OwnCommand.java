package dev.inquest.bisect.compiler.toolchain.fetch;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The user's own way to get a compiler, such as a store of builds with assertions.
 *
 * <p>The shell runs it with {@code INQUEST_COMPILER}, {@code INQUEST_VERSION} and an empty {@code
 * INQUEST_FOLDER}. It installs there, or prints a folder that it keeps itself as its last line. For
 * the version {@code list} it prints the versions that it has. It fails for what it does not have.
 */
record OwnCommand(String line) implements CompilerSource {
  @Override
  public String name() {
    return "your command";
  }

  @Override
  public List<String> versions(Compiler compiler, Progress progress) {
    Exit exit = command(compiler, "list").timeLimit(Duration.ofMinutes(10)).run(progress);
    return exit.succeeded()
        ? exit.output()
            .lines()
            .map(String::strip)
            .filter(word -> word.matches("\\d++(?:\\.\\d++)*+"))
            .toList()
        : List.of();
  }

  @Override
  public boolean mayHave(Release release) {
    return true;
  }

  @Override
  public Path install(Release release, Path folder, Progress progress) {
    Launch launch =
        command(release.compiler(), release.version()).with("INQUEST_FOLDER", folder.toString());
    Exit exit = CompilerSource.follow(launch, "Fetching " + release.name(), progress);
    if (exit.neverRan(Host.CURRENT)) {
      throw new UserError("Your command for fetching compilers did not run: " + exit.lastLine());
    } else if (!exit.succeeded()) {
      throw new Fetcher.Missing(
          release, name() + (exit.lastLine().isEmpty() ? "" : " (" + exit.lastLine() + ")"));
    }
    File printed = new File(exit.lastLine());
    return printed.isAbsolute() && printed.isDirectory() ? printed.toPath() : folder;
  }

  private Launch command(Compiler compiler, String version) {
    return Processes.command(Processes.shell(Host.CURRENT, line))
        .with("INQUEST_COMPILER", compiler.program())
        .with("INQUEST_VERSION", version);
  }
}
