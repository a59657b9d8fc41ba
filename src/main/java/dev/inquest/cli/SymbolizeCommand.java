package dev.inquest.cli;

import dev.inquest.binary.Cpu;
import dev.inquest.symbols.ModuleSymbols;
import dev.inquest.symbols.SymbolizerOutput;
import dev.inquest.workbench.Symbolication;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest symbolize}. */
@Command(
    name = "symbolize",
    description = "Print the functions and source lines at addresses, like llvm-symbolizer.")
final class SymbolizeCommand extends Subcommand implements PlainCommand {

  @Option(
      names = {"--obj", "-e"},
      required = true,
      paramLabel = "FILE",
      description = "An executable, library, debug file, dSYM, PDB or Breakpad file.")
  Path file = Path.of("");

  @Mixin SymbolOptions symbols = new SymbolOptions();

  @Option(
      names = "--relative-address",
      description = "Addresses are offsets from the module's base.")
  boolean relative;

  @Option(
      names = "--arch",
      paramLabel = "CPU",
      description = "The slice of a Mach-O universal file: x86_64, arm64, x86 or arm.")
  @Nullable Cpu cpu;

  @Parameters(
      paramLabel = "ADDRESS",
      description =
          "Hexadecimal with 0x, or decimal. With none, read one per line from standard input.")
  List<String> addresses = new ArrayList<>();

  @Override
  public boolean takePlain(List<String> arguments) {
    var words = new ArrayList<>(arguments);
    String option = words.isEmpty() ? "" : words.removeFirst();
    if (option.startsWith("--obj=")) {
      words.addFirst(option.substring("--obj=".length()));
    } else if (!option.equals("--obj") && !option.equals("-e")) {
      return false;
    }
    if (words.isEmpty() || !PlainCommand.areOperands(words)) {
      return false;
    }
    file = PathArguments.of(words.removeFirst());
    addresses = words;
    return true;
  }

  @Override
  public Integer call() throws IOException {
    return run(terminal());
  }

  @Override
  public int run(Terminal terminal) throws IOException {
    symbols.check();
    LineBatches input = addresses.isEmpty() ? new LineBatches(terminal.in()) : null;
    ModuleSymbols module =
        Symbolication.finder(
                terminal.workspace(), symbols.paths, symbols.servers, terminal.progress())
            .open(file, cpu);
    module.prepare();
    terminal.progress().report("", 1);
    var output = new SymbolizerOutput(module, relative);
    output.write(addresses, terminal.out());
    // checkError flushes, and is true once the reader has closed the pipe.
    while (input != null && !input.ended() && !terminal.out().checkError()) {
      output.write(input.next(), terminal.out());
    }
    terminal.out().flush();
    if (!module.hasLines()) {
      terminal.complain("no debug information was found for " + file);
      module.rejection().ifPresent(terminal::complain);
    }
    module.problems().forEach(terminal::complain);
    return DONE;
  }
}
