package dev.inquest.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.cli.Cli;
import dev.inquest.cli.Terminal;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Host;
import dev.inquest.platform.WindowsConsole;
import dev.inquest.ui.InquestApplication;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Optional;

/** Runs a command, or opens the window. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    var out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
            false,
            UTF_8);
    PrintStream err = System.err;
    if (Host.CURRENT == Host.WINDOWS) {
      WindowsConsole.useUtf8();
      err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    }
    // The shell script knows whether standard error is a terminal, which Java cannot ask.
    String told = System.getProperty("inquest.terminal");
    boolean interactive =
        told != null
            ? Boolean.parseBoolean(told)
            : Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
    var terminal = new Terminal(System.in, out, err, Folders.current(), interactive);
    System.exit(Cli.run(terminal, files -> InquestApplication.Launcher.open(files), arguments));
  }
}
