package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** The last words of the C and C++ runtimes: uncaught exceptions, and a heap or stack gone bad. */
public final class Aborts implements Dialect {
  private static final Shape REASON =
      Shape.of(
          "^(terminate called (?:after throwing an instance of .*|without an active"
              + " exception|recursively))|^libc\\+\\+abi(?:\\.dylib)?: (terminating.*)|^\\*\\*\\*"
              + " (Terminating app due to uncaught exception .*)|^(pure virtual method"
              + " called)$|^\\*\\*\\* ((?:stack smashing|buffer overflow) detected)"
              + " \\*\\*\\*|^\\*\\*\\* (?:Error in `.*?'|glibc detected \\*\\*\\* \\S+): (.+?)(?::"
              + " 0x\\h++)?"
              + " \\*\\*\\*$|^((?:free|malloc|realloc|munmap_chunk|malloc_consolidate|tcache_thread_shutdown)\\(\\):"
              + " (?:invalid|double|corrupted|unaligned|unsorted|mismatching|memory"
              + " corr|smallbin).*)|^(double free or corruption \\(\\S++)$|^(corrupted (?:size"
              + " vs\\. prev_size|double-linked list)[\\w ()]*+)$| malloc: \\*\\*\\* error for"
              + " object 0x\\h++: (.*)|^(?:EAL: )?(PANIC in \\w++\\(\\)):");
  private static final Shape WHAT = Shape.of("^what\\(\\):\\s*+(.*)");

  @Override
  public List<String> anchors() {
    return List.of(
        "terminate called",
        "libc++abi",
        "smashing det",
        "free(): ",
        "malloc(): ",
        "or corruption",
        "corrupted size");
  }

  @Override
  public void read(Cursor cursor) {
    MatchResult m = REASON.in(cursor.text());
    if (m == null) {
      return;
    }
    Event before = cursor.crash(3);
    if (before != null
        && before.message != null
        && cursor.text().contains("terminat")
        && !cursor.text().contains("throwing")) {
      cursor.take(before);
      return;
    }
    int group = 1;
    while (m.group(group) == null) {
      group++;
    }
    String what = WHAT.group(cursor.text(1));
    Event event = cursor.cause(Kind.CRASH, m.group(group) + (what == null ? "" : ": " + what));
    if (what != null) {
      cursor.take(event, 1);
    }
  }
}
