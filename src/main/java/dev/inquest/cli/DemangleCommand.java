package dev.inquest.cli;

import dev.inquest.demangle.NameFilter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest demangle [--short] [NAME...]}. */
@Command(
    name = "demangle",
    description = "Demangles MSVC, Itanium, Rust and Swift names, wherever they stand in the text.")
final class DemangleCommand extends Subcommand {
  @Option(names = "--short", description = "Leave out types, template arguments and hashes.")
  boolean brief;

  @Parameters(paramLabel = "NAME", description = "Without names, or for -, filters standard input.")
  List<String> names = List.of();

  @Override
  public Integer call() throws IOException {
    InputStream text =
        names.isEmpty() || names.equals(List.of("-"))
            ? terminal().in()
            : new ByteArrayInputStream(
                (String.join("\n", names) + "\n").getBytes(StandardCharsets.UTF_8));
    NameFilter.run(text, terminal().out(), brief);
    return DONE;
  }
}
