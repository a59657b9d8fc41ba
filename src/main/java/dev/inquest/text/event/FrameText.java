package dev.inquest.text.event;

import dev.inquest.model.Frame;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Parentheses;
import dev.inquest.text.match.Regex;
import org.jspecify.annotations.Nullable;

/** A frame and the number of lines that it takes, as gdb and people both wrap long ones. */
record FrameText(FrameLine line, int lines) {
  private static final int MOST_LINES = 40;
  private static final Regex FRAME_START =
      Regex.of(
          "^(?:(?:frame )?[#(\\[] ?\\d++[):.\\]]?\\s|\\d++[):.]?\\s++(?:0x\\h|\\w++ \\()"
              + "|(?:at |by )?0x\\h++(?::| in) )|\\w!\\S+\\($");
  private static final Regex STOPPED = Regex.of("^[\\w(][^=]* \\([\\w@]++=");
  private static final Regex NAME_ALONE =
      Regex.of("^[\\w./$-]++(?:\\(\\*?[\\w\\[\\].]++\\)[\\w.]++)?(?:\\(.*\\))?$");
  private static final Regex REST_OF_ARGUMENTS = Regex.of("^[\\w@]++=");
  private static final Regex BARE_ADDRESS = Regex.of("^\\S++\\s++0x\\h++$");
  private static final Regex REST =
      Regex.of(
          "^(?:\\((?:\\w++(?:@entry)?=|\\)(?: |$)|BuildId: |in /|\\S+\\+0x\\h++\\))"
              + "|from \\S++$|at \\S+:\\d++$)");

  static @Nullable FrameText at(LineCursor cursor, int distance) {
    String first = cursor.text(distance);
    FrameLine alone = FrameReader.read(first);
    if (alone == null && NAME_ALONE.isIn(first) && isPlace(cursor.text(distance + 1))) {
      return new FrameText(FrameReader.readAnyway(first), 1);
    }
    boolean wrappable =
        alone == null
            ? FRAME_START.isIn(first) || (first.contains("=") && STOPPED.isIn(first))
            : alone.frame().location() == null && alone.format() != FrameFormat.RUST;
    FrameText joined = wrappable ? joined(cursor, distance) : null;
    return (joined != null || alone == null) ? joined : new FrameText(alone, 1);
  }

  /** Go, among others, gives a name on one line and its place on the next. */
  private static boolean isPlace(String text) {
    Frame placed = FrameReader.placed(Frame.builder().build(), text);
    return placed != null && placed.location() != null && !text.startsWith("at ");
  }

  private static @Nullable FrameText joined(LineCursor cursor, int distance) {
    String last = cursor.text(distance);
    var text = new StringBuilder(last);
    int depth = Parentheses.unclosed(last);
    int count = 1;
    for (; count < MOST_LINES; count++) {
      String next = cursor.text(distance + count);
      if (next.isEmpty()
          && depth > 0
          && REST_OF_ARGUMENTS.isIn(cursor.text(distance + count + 1))) {
        continue;
      }
      if (!cursor.isFree(distance + count)
          || FRAME_START.isIn(next)
          || !(depth > 0 || REST.isIn(next) || finishes(cursor, distance + count, last))) {
        break;
      }
      text.append(last.endsWith("(") ? "" : " ").append(next);
      depth += Parentheses.unclosed(next);
      last = next;
    }
    FrameLine frame = (count > 1 && depth <= 0) ? FrameReader.read(text.toString()) : null;
    return frame == null ? null : new FrameText(frame, count);
  }

  /**
   * True if the line completes a wrapped frame. A frame may end at its address, so the line after
   * that is its name only if the stack goes on.
   */
  private static boolean finishes(LineCursor cursor, int distance, String last) {
    String after = cursor.text(distance + 1);
    boolean unfinished =
        last.endsWith(" at")
            || last.endsWith(" in")
            || last.endsWith(" from")
            || (BARE_ADDRESS.isIn(last) && (FRAME_START.isIn(after) || REST.isIn(after)));
    return unfinished && FrameReader.read(cursor.text(distance)) == null;
  }
}
