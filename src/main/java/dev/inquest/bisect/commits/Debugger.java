package dev.inquest.bisect.commits;

import dev.inquest.platform.Processes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gets a stack from a test that crashes without printing one. */
final class Debugger {
  private static final List<String> GDB =
      List.of(
          "gdb",
          "-nx",
          "-q",
          "-batch",
          "-iex",
          "set debuginfod enabled off",
          "-iex",
          "set auto-load off",
          "-ex",
          "run",
          "-ex",
          "bt 100",
          "--args",
          "env");
  private static final List<String> LLDB =
      List.of("lldb", "--no-lldbinit", "--batch", "-o", "run", "-k", "bt 100", "-k", "quit", "--");

  private Debugger() {}

  /** The test under the user's gdb or lldb; empty when there is neither. */
  static Optional<List<String>> around(List<String> test) {
    return Stream.of(GDB, LLDB)
        .filter(debugger -> Processes.find(debugger.getFirst()).isPresent())
        .findFirst()
        .map(debugger -> Stream.concat(debugger.stream(), test.stream()).toList());
  }
}
