package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments and runs the command that they name. */
public final class Cli {
  static final List<String> COMMANDS =
      List.of(
          "analyze",
          "run",
          "demangle",
          "symbolize",
          "compare",
          "group",
          "bisect",
          "reproduce",
          "investigate",
          "report",
          "toolchains",
          "cases");

  private Cli() {}

  /** Returns the exit status. {@code window} opens the window on some files. */
  public static int run(Terminal terminal, Consumer<List<Path>> window, String... arguments) {
    int status = execute(terminal, window, arguments);
    if (terminal.lostOutput()) {
      terminal.complain("Cannot write all of the output. Is the disk full?");
      return Subcommand.UNUSABLE;
    }
    return status;
  }

  private static int execute(Terminal terminal, Consumer<List<Path>> window, String... arguments) {
    List<String> words = List.of(arguments);
    boolean named = !words.isEmpty() && COMMANDS.contains(words.getFirst());
    try {
      if (named
          && command(words.getFirst()) instanceof PlainCommand plain
          && plain.takePlain(words.subList(1, words.size()))) {
        return plain.run(terminal);
      }
      // picocli reflects on each command that it is given, so it gets only the one that will run.
      return parser(terminal, window, named ? words.subList(0, 1) : COMMANDS).execute(arguments);
    } catch (IOException | RuntimeException e) {
      return explain(terminal, e);
    }
  }

  static CommandLine parser(Terminal terminal, Consumer<List<Path>> window, List<String> commands) {
    var parser = new CommandLine(new RootCommand(terminal, window));
    for (String name : commands) {
      parser.addSubcommand(name, command(name));
    }
    return parser
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .registerConverter(Path.class, PathArguments::of)
        .setParameterExceptionHandler((error, _) -> misused(terminal, error))
        .setCaseInsensitiveEnumValuesAllowed(true)
        // A compiler's @file argument must reach the compiler.
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler((error, _, _) -> explain(terminal, error));
  }

  private static Object command(String name) {
    return switch (name) {
      case "analyze" -> new AnalyzeCommand();
      case "run" -> new RunCommand();
      case "demangle" -> new DemangleCommand();
      case "symbolize" -> new SymbolizeCommand();
      case "compare" -> new CompareCommand();
      case "group" -> new GroupCommand();
      case "bisect" -> new BisectCommand();
      case "investigate" -> new InvestigateCommand();
      case "report" -> new ReportCommand();
      case "toolchains" -> new ToolchainCacheCommand();
      case "reproduce" -> new ReproduceCommand();
      case "cases" -> new CasesCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** Points to --help instead of printing it, which would push the error off the screen. */
  private static int misused(Terminal terminal, ParameterException error) {
    if (error.getCause() instanceof UserError known) {
      return explain(terminal, known);
    }
    terminal.complain(error.getMessage());
    UnmatchedArgumentException.printSuggestions(error, error.getCommandLine().getErr());
    String command = error.getCommandLine().getCommandSpec().qualifiedName();
    terminal.err().println("See " + command + " --help.");
    return Subcommand.UNUSABLE;
  }

  private static int explain(Terminal terminal, Exception error) {
    switch (error) {
      case UserError known -> terminal.complain(known.getMessage());
      case IOException io -> terminal.complain(UserError.cannot("continue", io).getMessage());
      case UncheckedIOException io -> terminal.complain(io.getMessage());
      case InvalidPathException path -> terminal.complain(PathArguments.problem(path));
      default -> {
        terminal.complain("unexpected error; please report it with this trace");
        error.printStackTrace(terminal.err());
      }
    }
    return Subcommand.UNUSABLE;
  }
}
