package dev.inquest.cli;

import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The base of every command. {@link #call} returns the exit status. */
abstract class Subcommand implements Callable<Integer> {
  static final int DONE = 0;
  static final int NO_SINGLE_ANSWER = 1;
  static final int UNUSABLE = 2;

  @Spec CommandSpec spec;

  Terminal terminal() {
    return ((RootCommand) spec.root().userObject()).terminal;
  }

  /** A mistyped {@code --symbols} would otherwise only show as frames with no names. */
  static void checkSymbols(List<Path> paths) {
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new UserError("--symbols " + path + ": no such file or folder");
      }
    }
  }

  static void checkServers(List<String> addresses) {
    try {
      addresses.forEach(SymbolServer::check);
    } catch (UserError e) {
      throw new UserError("--symbol-server: " + e.getMessage(), e);
    }
  }
}
