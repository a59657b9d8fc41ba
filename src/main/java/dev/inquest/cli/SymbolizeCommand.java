package dev.inquest.cli;

import dev.inquest.binary.Cpu;
import dev.inquest.symbols.ModuleSymbols;
import dev.inquest.symbols.SymbolizerOutput;
import dev.inquest.workbench.Symbolication;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest symbolize}. */
@Command(
    name = "symbolize",
    description =
        "Prints the function, inlined calls and source lines at addresses, as llvm-symbolizer"
            + " does.")
final class SymbolizeCommand extends Subcommand {
  private static final int BATCH = 8192;

  @Option(
      names = {"--obj", "-e"},
      required = true,
      paramLabel = "FILE",
      description = "An executable, library, debug file, dSYM, PDB or Breakpad file.")
  Path file = Path.of("");

  @Option(names = "--symbols", paramLabel = "DIR", description = "Also look for debug files here.")
  List<Path> symbols = new ArrayList<>();

  @Option(names = "--symbol-server", paramLabel = "URL", description = "Also ask this server.")
  List<String> servers = new ArrayList<>();

  @Option(
      names = "--relative-address",
      description = "Addresses are offsets from the module's base.")
  boolean relative;

  @Option(
      names = "--arch",
      paramLabel = "CPU",
      description = "Within a universal file: x86_64, arm64, x86 or arm.")
  @Nullable Cpu cpu;

  @Parameters(
      paramLabel = "ADDRESS",
      description = "0x1234, or decimal. Without any, reads one a line from standard input.")
  List<String> addresses = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Terminal terminal = terminal();
    ModuleSymbols module =
        Symbolication.finder(terminal.workspace(), symbols, servers, terminal.progress())
            .open(file, cpu);
    module.prepare();
    terminal.progress().report("", 1);
    var output = new SymbolizerOutput(module, relative);
    if (addresses.isEmpty()) {
      answerInput(output);
    } else {
      output.write(addresses, terminal.out());
    }
    if (!module.hasLines()) {
      terminal.err().println("inquest: no debug information was found for " + file);
      module.refusal().ifPresent(refusal -> terminal.err().println("inquest: " + refusal));
    }
    module.problems().forEach(problem -> terminal.err().println("inquest: " + problem));
    return DONE;
  }

  /** Answers what has arrived before waiting for more, so that a program can converse with it. */
  private void answerInput(SymbolizerOutput output) throws IOException {
    var in =
        new BufferedReader(new InputStreamReader(terminal().in(), StandardCharsets.UTF_8), 1 << 16);
    var batch = new ArrayList<String>();
    for (String line; (line = in.readLine()) != null; ) {
      batch.add(line);
      if (batch.size() == BATCH || !in.ready()) {
        output.write(batch, terminal().out());
        batch.clear();
        if (terminal().out().checkError()) {
          return;
        }
      }
    }
    output.write(batch, terminal().out());
  }
}
