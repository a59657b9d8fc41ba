package dev.inquest.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.cli.Cli;
import dev.inquest.cli.Terminal;
import dev.inquest.platform.Folders;
import dev.inquest.ui.InquestApplication;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** Runs a command, or opens the window. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    var out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
            false,
            UTF_8);
    var terminal =
        new Terminal(
            System.in, out, System.err, Folders.current(), Boolean.getBoolean("inquest.terminal"));
    System.exit(Cli.run(terminal, files -> InquestApplication.Launcher.open(files), arguments));
  }
}
