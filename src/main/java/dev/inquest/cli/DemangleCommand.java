package dev.inquest.cli;

import dev.inquest.demangle.Demangler;
import dev.inquest.demangle.Name;
import dev.inquest.demangle.NameFilter;
import dev.inquest.demangle.NameFinder;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest demangle [--short] [NAME...]}. */
@Command(
    name = "demangle",
    description = "Demangle Itanium, MSVC, Rust and Swift names in any text.")
final class DemangleCommand extends Subcommand implements PlainCommand {
  private static final String SHORT = "--short";

  @Option(names = SHORT, description = "Leave out types, template arguments and hashes.")
  boolean brief;

  @Parameters(
      paramLabel = "NAME",
      description = "Names to demangle. With none, or -, filter standard input.")
  List<String> names = List.of();

  @Override
  public Integer call() {
    return run(terminal());
  }

  @Override
  public boolean takePlain(List<String> arguments) {
    names = new ArrayList<>(arguments);
    brief = names.remove(SHORT);
    return names.equals(List.of("-")) || PlainCommand.areOperands(names);
  }

  @Override
  public int run(Terminal terminal) {
    if (!names.isEmpty() && !names.equals(List.of("-"))) {
      for (String name : names) {
        terminal.out().println(spell(name, brief));
      }
      return DONE;
    }
    try {
      NameFilter.run(terminal.in(), new CheckedOutput(terminal.out()), brief);
      return DONE;
    } catch (IOException e) {
      // Stay silent if the output was closed, as by head.
      if (!terminal.out().checkError()) {
        terminal.complain(UserError.cannot("read the input", e).getMessage());
      }
      return UNUSABLE;
    }
  }

  private static String spell(String name, boolean brief) {
    String whole = brief ? Demangler.shortForm(name) : Demangler.full(name);
    boolean isText = Demangler.demangle(name).isEmpty() && !NameFinder.find(name).isEmpty();
    return isText ? NameFinder.replace(name, brief ? Name::shortForm : Name::full) : whole;
  }

  /** A PrintStream hides its errors, and an endless input would then be filtered for ever. */
  private static final class CheckedOutput extends OutputStream {
    private final PrintStream out;

    CheckedOutput(PrintStream out) {
      this.out = out;
    }

    @Override
    public void write(int b) {
      out.write(b);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      out.write(bytes, from, length);
    }

    @Override
    public void flush() throws IOException {
      if (out.checkError()) {
        throw new IOException("the output is closed");
      }
    }
  }
}
