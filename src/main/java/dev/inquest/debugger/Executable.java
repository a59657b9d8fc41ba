package dev.inquest.debugger;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.binary.MalformedData;
import dev.inquest.platform.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a debugger is to start, and what it must know of it beforehand.
 *
 * @param words the binary and its arguments; for a script, its interpreter comes first
 * @param panic the symbol of the function that every Rust panic passes through
 * @param checksLeaks whether it has LeakSanitizer, which fails under a debugger
 */
record Executable(List<String> words, @Nullable String panic, boolean checksLeaks) {
  private static final int LONGEST_FIRST_LINE = 256;
  private static final Set<String> LEAK_CHECKERS = Set.of("__asan_init", "__lsan_init");

  /** Empty unless the command names a binary, or a script with a {@code #!} line. */
  static Optional<Executable> of(List<String> command, Path folder, boolean readSymbols) {
    Path file = Processes.find(folder, command.getFirst()).orElse(null);
    if (file == null) {
      return Optional.empty();
    }
    var words = new ArrayList<>(command);
    words.set(0, file.toString());
    try {
      Bytes bytes = Bytes.map(file);
      if (bytes.holds(0, "#!")) {
        String line = bytes.utf8(2, (int) Math.min(bytes.size() - 2, LONGEST_FIRST_LINE));
        words.addAll(0, List.of(line.lines().findFirst().orElse("").strip().split("\\s+", 2)));
        return Optional.of(new Executable(words, null, false));
      }
      return Binary.in(bytes).stream()
          .findFirst()
          .map(binary -> readSymbols ? read(words, binary) : new Executable(words, null, false));
    } catch (IOException | MalformedData _) {
      return Optional.empty();
    }
  }

  private static Executable read(List<String> words, Binary binary) {
    String panic = null;
    for (LinkerSymbol symbol : binary.symbols()) {
      String name = symbol.name();
      if (name.equals("rust_panic") || name.endsWith("___rustc10rust_panic")) {
        panic = name;
      }
    }
    // The sanitizer's run time may be a library, so the name may be an undefined one.
    String names =
        binary
            .section(".dynstr")
            .map(table -> table.stored().utf8(0, (int) table.size()))
            .orElse("");
    return new Executable(words, panic, LEAK_CHECKERS.stream().anyMatch(names::contains));
  }
}
