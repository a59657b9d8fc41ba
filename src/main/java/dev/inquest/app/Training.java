package dev.inquest.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.cli.Cli;
import dev.inquest.cli.Terminal;
import dev.inquest.demangle.Demangler;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.ui.WindowTraining;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Runs commands while the build has the JVM record what they load into a start-up cache. */
final class Training {
  private static final String NAMES =
      """
      _ZNSt6vectorIiSaIiEE9push_backERKi
      _ZN4llvm3anyIJPKcRA4_iEEEDTcl1fspfp_EEDpOT_
      ?f@?$Box@H@ns@@QEBAHPEBD@Z
      ??_C@_05CJBACGMB@hello?$AA@
      ??_7Till@shop@@6B@
      ??$?8V?$Box@$0A@@ns@@@ns@@YA_NAEBV?$Box@$0A@@0@0@Z
      _RINvNtCs4kQ7wZb1xTe_4core3fmt5writeRShE
      _ZN4core3fmt5write17h90b3e6f2a51c7d48E
      """;

  private static final String ISSUE =
      "`clang -c a.c` crashes:\n```c\n#pragma clang __debug crash\nint a;\n```\n";

  private static final String ELF = "packaging/training/shop.elf";

  private Training() {}

  /** Takes the cache's kind. The last command goes through the real entry point, which exits. */
  public static void main(String[] arguments) {
    Workspace workspace = Workspace.load(Folders.current());
    switch (arguments[0]) {
      case "demangle" -> finish(NAMES.repeat(5000), "demangle");
      case "window" -> {
        var terminal = new Terminal(System.in, System.out, System.err, workspace.folders(), false);
        System.exit(Cli.run(terminal, files -> WindowTraining.open(files)));
      }
      case "symbolize" -> {
        List<Path> dump = Sample.MINIDUMP.unpack(workspace);
        // Not through Settings.save, which would put Jackson's mapper in the cache.
        AtomicFiles.save(
            workspace.folders().config().resolve("settings.json"), "{\"fontSize\": 13}");
        NAMES.lines().forEach(Demangler::forStack);
        run("0x1400010bc\n0x140001000\n1\n".repeat(2000), "symbolize", "--obj", dump.get(1));
        finish("0x1190\n0x11f9\n".repeat(2000), "symbolize", "--obj", ELF);
      }
      default -> {
        workspace.settings().save(workspace.folders());
        for (Sample sample : Sample.values()) {
          Path report = sample.unpack(workspace).getFirst();
          run("", "analyze", report);
          run("", "analyze", report, "--format", "json");
          run("", "compare", report, report);
        }
        run("", "analyze", "src/test/resources/dumps/steps/linux-x64-debug-frame.tar.xz");
        run("0x11f9\n", "symbolize", "--obj", ELF);
        run(ISSUE, "reproduce", "--yes", "--no-sandbox", "-");
        run("", "analyze", Sample.MINIDUMP.unpack(workspace).getFirst().resolveSibling("."));
        finish("", "--version");
      }
    }
  }

  private static void run(String input, Object... arguments) {
    var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Cli.run(
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            nowhere,
            nowhere,
            Folders.current(),
            false),
        _ -> {},
        Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
  }

  private static void finish(String input, String... arguments) {
    System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
    Main.main(arguments);
  }
}
