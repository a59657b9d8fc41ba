package dev.inquest.demangle;

import dev.inquest.platform.Exit;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the user's own Swift demangler, many names at a time, and remembers its answers. */
final class SwiftNames {
  static final SwiftNames INSTALLED = new SwiftNames(null);

  private static final int MAX_REMEMBERED = 200_000;
  private static final int MAX_OUTPUT = 64 << 20;

  private final Map<String, String> spellings = new HashMap<>();

  /** Null until it has been looked for, and empty if there is none that works. */
  private @Nullable List<String> command;

  SwiftNames(@Nullable List<String> command) {
    this.command = command;
  }

  /**
   * The name's spelling, or the name itself when there is none.
   *
   * @param upcoming the name and those likely to be wanted next, since each run takes a while
   */
  synchronized String spell(String name, Supplier<List<String>> upcoming) {
    if (command == null) {
      command =
          Processes.find("swift-demangle")
              .map(tool -> List.of(tool.toString()))
              .or(() -> Processes.find("swift").map(tool -> List.of(tool.toString(), "demangle")))
              .orElse(List.of());
    }
    if (!command.isEmpty() && !spellings.containsKey(name)) {
      ask(command, upcoming.get().stream().distinct().toList());
    }
    return spellings.getOrDefault(name, name);
  }

  private void ask(List<String> tool, List<String> names) {
    List<String> answers;
    try {
      Exit exit =
          Processes.command(tool)
              .input(String.join("\n", names) + "\n")
              .timeLimit(Duration.ofSeconds(20))
              .outputLimit(MAX_OUTPUT)
              .run(Progress.NONE);
      answers = exit.succeeded() && !exit.cut() ? exit.output().lines().toList() : List.of();
    } catch (Launch.CannotStart _) {
      answers = List.of();
    }
    // OpenStack's client is called swift too.
    if (answers.size() < names.size()) {
      command = List.of();
      return;
    }
    if (spellings.size() > MAX_REMEMBERED) {
      spellings.clear();
    }
    int warnings = answers.size() - names.size();
    for (int i = 0; i < names.size(); i++) {
      spellings.put(names.get(i), answers.get(warnings + i));
    }
  }
}
