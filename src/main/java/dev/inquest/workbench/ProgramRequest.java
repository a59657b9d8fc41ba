package dev.inquest.workbench;

import dev.inquest.bisect.Program;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import dev.inquest.text.Document;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for a search for wrong code.
 *
 * @param reference a compiler, or a whole command, that builds the program rightly
 * @param expected a file with what the program should print
 * @param input the program's standard input
 * @param test a shell line that runs the program, and succeeds if it is right
 */
public record ProgramRequest(
    @Nullable String reference,
    @Nullable Path expected,
    List<String> arguments,
    @Nullable Path input,
    @Nullable String test,
    boolean unsandboxed) {
  /** The program is run with nothing, and compared with its own build without optimisation. */
  public static final ProgramRequest USUAL =
      new ProgramRequest(null, null, List.of(), null, null, false);

  /** An argument that names a file in {@code folder} is made absolute, and the sandbox shows it. */
  Program program(@Nullable Path folder) {
    Optional<String> noSandbox = Sandbox.whyNone().filter(_ -> !unsandboxed);
    if (noSandbox.isPresent()) {
      throw new UserError(
          "A program is run only in a sandbox, and there is none: "
              + noSandbox.get()
              + " If you trust it, run it without one (--no-sandbox).");
    } else if (input != null && !Files.isRegularFile(input)) {
      throw new UserError("There is no file " + input);
    }
    var readable = new ArrayList<String>();
    var local = new ArrayList<String>();
    for (String argument : arguments) {
      File file =
          folder == null || new File(argument).isAbsolute()
              ? new File(argument)
              : new File(folder.toFile(), argument);
      local.add(file.isAbsolute() && file.isFile() ? file.getPath() : argument);
      if (file.isAbsolute() && file.isFile()) {
        readable.add(file.getPath());
      }
    }
    if (test != null && folder != null) {
      readable.add(folder.toString());
    }
    return new Program(
        local, input == null ? null : input.toString(), test, !unsandboxed, readable);
  }

  @Nullable String expectedOutput() {
    if (expected == null) {
      return null;
    }
    Document document = Document.open(String.valueOf(expected.getFileName()), expected);
    return document.text(0, document.size());
  }
}
