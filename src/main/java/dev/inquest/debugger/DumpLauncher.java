package dev.inquest.debugger;

import dev.inquest.model.LoadedModule;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Launch;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Starts a debugger on a dump that may be a stranger's. It runs in the sandbox, which shows it only
 * the dump, the matched binaries and their debug files. Outside one, it is started only if every
 * path that it would follow has been checked.
 *
 * @param binaries the executables, libraries and debug files that were matched to the dump
 * @param unmatched the dump's modules that were not found at the path that it records
 * @param hasRust whether Rust's pretty-printers are needed
 */
record DumpLauncher(
    Debugger debugger,
    Path dump,
    List<Path> binaries,
    List<LoadedModule> unmatched,
    boolean hasRust,
    Path scratch,
    Duration timeLimit) {
  /** They decide how the debugger prints strings. */
  private static final List<String> LOCALE = List.of("LANG", "LC_ALL", "LC_CTYPE");

  Conversation start(Map<String, Object> job, Progress progress) {
    // The debuggers take some paths only in a command, which a line break would end.
    if (Stream.concat(Stream.of(dump), binaries.stream())
        .anyMatch(file -> file.toString().chars().anyMatch(Character::isISOControl))) {
      throw new UserError(
          "The name of the dump or of a binary has a control character. Rename it to read"
              + " variables.");
    }
    Optional<Path> printers = hasRust ? rustPrinters(progress) : Optional.empty();
    var request = new HashMap<>(job);
    request.put("rustPrinters", printers.map(Path::toString).orElse(""));
    var linked = new LinkedFiles(binaries, progress);
    String whyNoSandbox = Sandbox.whyNone().orElse(null);
    if (whyNoSandbox == null) {
      var readable = new ArrayList<>(List.of(dump));
      readable.addAll(binaries);
      readable.addAll(linked.readable());
      printers.ifPresent(readable::add);
      try {
        return sandboxed(request, readable, progress);
      } catch (UserError e) {
        // It has not opened the dump yet, so no stranger's file can bring this about.
        whyNoSandbox = "in the sandbox, " + e.getMessage();
      }
    }
    return unsandboxed(request, linked, whyNoSandbox);
  }

  private Conversation sandboxed(
      Map<String, Object> request, List<Path> readable, Progress progress) {
    Path folder = Debugger.newFolder(scratch);
    Sandbox sandbox = Sandbox.writingTo(folder).reading(readable).reading(debugger.dataFolders());
    // Indexing the debug information of clang takes more memory than a compiler is allowed.
    Launch launch =
        debugger
            .launch(folder, request, true)
            .inside(sandbox.withLimits(Long.MAX_VALUE, sandbox.diskBytes()));
    LOCALE.forEach(name -> launch.with(name, System.getenv(name)));
    Conversation conversation = converse(launch, folder);
    try {
      conversation.ask(new HashMap<>(Map.of("ping", true)), progress);
      return conversation;
    } catch (RuntimeException e) {
      conversation.close();
      throw e;
    }
  }

  private Conversation unsandboxed(
      Map<String, Object> request, LinkedFiles linked, String whyNoSandbox) {
    // gdb is given an empty sysroot, but lldb tries each module's recorded path.
    Optional<String> risk =
        unmatched.stream()
            .map(LoadedModule::path)
            .filter(path -> debugger.kind() == Debugger.Kind.LLDB && PathHints.mayBeRemote(path))
            .map(path -> "it would look for " + path + ", which may be on another machine")
            .findFirst()
            .or(linked::risk);
    if (risk.isPresent()) {
      throw new UserError(
          "%s was not started: %s. That needs a sandbox: %s"
              .formatted(debugger.name(), risk.get(), whyNoSandbox));
    }
    Path folder = Debugger.newFolder(scratch);
    return converse(debugger.launch(folder, request, true), folder);
  }

  private Conversation converse(Launch launch, Path folder) {
    try {
      return new Conversation(debugger.name(), launch, folder, timeLimit);
    } catch (IOException e) {
      throw UserError.cannot("start " + debugger.name(), e);
    }
  }

  /** The scripts of the user's own toolchain that print Rust's collections. */
  private Optional<Path> rustPrinters(Progress progress) {
    try {
      // rustup obeys a rust-toolchain.toml in the working folder, which may be a stranger's.
      Exit exit =
          Processes.command("rustc", "--print", "sysroot")
              .in(dump.toAbsolutePath().getRoot())
              .with("RUSTUP_AUTO_INSTALL", "0")
              .timeLimit(Duration.ofSeconds(10))
              .run(progress);
      return Optional.of(exit)
          .filter(Exit::succeeded)
          .map(printed -> Path.of(printed.lastLine(), "lib", "rustlib", "etc"))
          .filter(folder -> folder.toFile().isDirectory());
    } catch (Launch.CannotStart _) {
      return Optional.empty();
    }
  }
}
