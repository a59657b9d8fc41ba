package dev.inquest.cli;

import dev.inquest.platform.Product;
import dev.inquest.platform.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code inquest [FILE...]}. */
@Command(
    name = "inquest",
    versionProvider = RootCommand.Version.class,
    footer = {
      "",
      "Examples:",
      "  inquest analyze build.log",
      "  inquest reproduce issue.md",
      "  inquest investigate -- clang -O2 -c crash.c",
      "",
      "For a command's options: inquest COMMAND --help"
    },
    description = "Triage compiler and native crashes. With no command, open the window.")
final class RootCommand implements Callable<Integer> {
  final Terminal terminal;
  private final Consumer<List<Path>> window;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Parameters(paramLabel = "FILE", description = "Logs, dumps, archives or saved cases to open.")
  List<String> names = List.of();

  RootCommand(Terminal terminal, Consumer<List<Path>> window) {
    this.terminal = terminal;
    this.window = window;
  }

  @Override
  public Integer call() {

    // Not left to picocli, which calls an optional operand that it cannot convert unmatched.
    List<Path> files = names.stream().map(PathArguments::of).toList();
    for (Path file : files) {
      if (!Files.exists(file)) {
        throw new UserError(file + " is neither a command nor a file. See inquest --help.");
      }
    }
    window.accept(files);
    return Subcommand.DONE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {Product.nameAndVersion()};
    }
  }
}
