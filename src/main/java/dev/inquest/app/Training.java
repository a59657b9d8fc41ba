package dev.inquest.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.cli.Cli;
import dev.inquest.cli.Terminal;
import dev.inquest.platform.Folders;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs the common commands once, while the build has the JVM record what they load into a start-up
 * cache.
 */
final class Training {
  private static final String NAMES =
      "_ZNSt6vectorIiSaIiEE9push_backERKi\n?f@ns@@YAHPEBD@Z\n_RNvNtCs4kQ7wZb1xTe_4core3fmt5write\n";

  private final Folders folders;

  private Training(Folders folders) {
    this.folders = folders;
  }

  /** Takes a scratch folder. */
  public static void main(String[] arguments) {
    new Training(Folders.under(Path.of(arguments[0]))).commands();
    // Through the real entry point too, which exits.
    Main.main(new String[] {"--version"});
  }

  private void commands() {
    Workspace workspace = Workspace.load(folders);

    run(NAMES, "demangle");
    for (Sample sample : Sample.values()) {
      List<Path> files = sample.unpack(workspace);
      String report = files.getFirst().toString();
      run("", "analyze", report);
      run("", "analyze", report, "--format", "json");
      run("", "compare", report, report);
      run("", "report", report, "--to", "github");
    }
    run("0x1400010bc\n", "symbolize", "--obj", Sample.MINIDUMP.unpack(workspace).get(1).toString());
    // The JVM's own library is a real ELF or Mach-O file that every build has.
    run(
        "0x400000\n",
        "symbolize",
        "--obj",
        Path.of(System.getProperty("java.home"), "lib", "server", System.mapLibraryName("jvm"))
            .toString());
  }

  private void run(String input, String... arguments) {
    var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Cli.run(
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)), nowhere, nowhere, folders, false),
        _ -> {},
        arguments);
  }
}
