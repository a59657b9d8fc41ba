package dev.inquest.cli;

import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolServer;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Where a command looks for binaries and symbols, beyond the places in the settings. */
final class SymbolOptions {
  @Option(
      names = "--symbols",
      paramLabel = "DIR",
      description = "A folder, symbol store or file with binaries and debug information.")
  List<Path> paths = List.of();

  @Option(
      names = "--symbol-server",
      paramLabel = "URL",
      description = "A SymSrv, debuginfod or Breakpad server to download from.")
  List<String> servers = List.of();

  /** A mistyped path would otherwise only show as frames with no names. */
  void check() {
    for (Path path : paths) {
      if (!Files.isReadable(path)) {
        String reason = Files.exists(path) ? "permission denied" : "no such file or folder";
        throw new UserError("--symbols " + path + ": " + reason);
      }
    }
    try {
      servers.forEach(SymbolServer::check);
    } catch (UserError e) {
      throw new UserError("--symbol-server: " + e.getMessage(), e);
    }
  }

  /** An intake that searches these paths and servers first. */
  Intake intake(Terminal terminal) {
    return intake(terminal, false);
  }

  /** {@code kept} says whether the case will outlive the command. */
  Intake intake(Terminal terminal, boolean kept) {
    check();
    Settings saved = terminal.workspace().settings();
    var all = new ArrayList<>(servers);
    all.addAll(saved.symbolServers());
    var workspace = new Workspace(terminal.folders(), saved.withSymbolServers(all));
    return (kept ? new Intake(workspace) : Intake.temporary(workspace)).withSymbols(paths);
  }
}
