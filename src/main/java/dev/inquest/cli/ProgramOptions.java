package dev.inquest.cli;

import dev.inquest.platform.UserError;
import dev.inquest.workbench.ProgramRequest;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make wrong code the failure to look for. */
final class ProgramOptions {
  @Option(
      names = "--run",
      description = "Look for a miscompile: build and run the program, and compare it with -O0.")
  boolean run;

  @Option(
      names = "--reference",
      paramLabel = "CMD",
      description =
          "With --run: a compiler or command that builds the program correctly, instead of -O0.")
  @Nullable String reference;

  @Option(
      names = "--expect",
      paramLabel = "FILE",
      description = "With --run: the expected standard output.")
  @Nullable Path expected;

  @Option(
      names = "--arg",
      paramLabel = "ARG",
      description = "With --run: an argument for the program. Repeatable.")
  List<String> arguments = List.of();

  @Option(
      names = "--stdin",
      paramLabel = "FILE",
      description = "With --run: the program's standard input.")
  @Nullable Path input;

  @Option(
      names = "--test",
      paramLabel = "CMD",
      description =
          "With --run: a shell command that runs $INQUEST_PROGRAM and exits with 0 if it is"
              + " correct.")
  @Nullable String test;

  @Option(
      names = "--no-sandbox",
      description = "With --run: let the program access your files and the network.")
  boolean unsandboxed;

  /** Null without --run. */
  @Nullable ProgramRequest request() {
    var request =
        new ProgramRequest(
            reference, absolute(expected), arguments, absolute(input), test, unsandboxed);
    if (!run && !request.equals(ProgramRequest.USUAL)) {
      throw new UserError(
          "--reference, --expect, --arg, --stdin, --test and --no-sandbox need --run");
    }
    return run ? request : null;
  }

  private static @Nullable Path absolute(@Nullable Path file) {
    return file == null ? null : file.toAbsolutePath();
  }
}
