package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Memory;
import java.util.ArrayList;
import java.util.List;

/**
 * The whole command line, of which a core's notes hold only 80 bytes. The first stack starts with
 * the count of arguments, their addresses, those of the environment, then the auxiliary vector.
 */
final class ProgramArguments {
  private static final int SEARCHED = 4096;
  private static final int MOST_POINTERS = 100_000;
  private static final int MOST_BYTES = 2 << 20;

  private ProgramArguments() {}

  static List<String> read(Memory memory, CoreNotes notes) {
    long vector = vectorAddress(memory, notes);
    // unsetenv leaves further nulls, so the count is the only sure sign of where argv starts.
    var pointers = new ArrayList<Long>();
    for (long at = vector - 8; vector - at < 8L * MOST_POINTERS && memory.has(at, 8); at -= 8) {
      long word = memory.read(at, 8);
      if (word != 0 && word == pointers.size()) {
        return strings(memory, pointers.reversed());
      } else if (word == 0) {
        pointers.clear();
      } else {
        pointers.add(word);
      }
    }
    return List.of();
  }

  /** The auxiliary vector lies on the stack just below the bytes that AT_RANDOM points to. */
  private static long vectorAddress(Memory memory, CoreNotes notes) {
    Bytes vector = notes.auxiliaryVector();
    long random = notes.auxiliary(CoreNotes.AT_RANDOM) & ~7;
    for (long at = random; random != 0 && at > random - SEARCHED; at -= 8) {
      Bytes held = memory.from(at);
      if (held.size() >= CoreNotes.AUXV_ENTRY_SIZE
          && held.u64(0) == vector.u64(0)
          && held.u64(8) == vector.u64(8)) {
        return at;
      }
    }
    return 0;
  }

  private static List<String> strings(Memory memory, List<Long> pointers) {
    var strings = new ArrayList<String>();
    int room = MOST_BYTES;
    for (long pointer : pointers) {
      strings.add(memory.text(pointer, room));
      room -= strings.getLast().length();
    }
    return strings;
  }
}
