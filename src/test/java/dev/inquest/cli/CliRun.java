package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** One run of the command line, in this process. */
public record CliRun(int status, String out, String err) {
  public static CliRun of(Path home, Object... arguments) {
    return withInput(home, "", arguments);
  }

  public static CliRun withInput(Path home, String input, Object... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            Folders.under(home),
            false);
    int status =
        Cli.run(
            terminal,
            _ -> {},
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new CliRun(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public JsonNode json() {
    return Json.MAPPER.readTree(out);
  }
}
