package dev.inquest.text.event;

import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.frames.Layout;
import dev.inquest.text.match.Brackets;
import dev.inquest.text.match.Shape;
import org.jspecify.annotations.Nullable;

/** A frame and the number of lines that it takes, as gdb and people both wrap long ones. */
record FrameText(FrameLine line, int lines) {
  private static final int MOST_LINES = 40;
  private static final Shape FRAME_START =
      Shape.of(
          "^(?:(?:frame )?[#(\\[] ?\\d++[):.\\]]?\\s|\\d++[):.]?\\s++(?:0x\\h|\\w++ \\()|(?:at |by"
              + " )?0x\\h++(?::| in) )");
  private static final Shape STOPPED = Shape.of("^[\\w(][^=]* \\([\\w@]++=");
  private static final Shape UNFINISHED = Shape.of(" (?:at|in|from)$|^\\S++\\s++0x\\h++$");
  private static final Shape REST =
      Shape.of(
          "^(?:\\((?:\\w++(?:@entry)?=|\\)(?: |$)|BuildId: |in /|\\S+\\+0x\\h++\\))|from \\S++$|at"
              + " \\S+:\\d++$)");

  static @Nullable FrameText at(Cursor cursor, int distance) {
    String first = cursor.text(distance);
    if (!cursor.isFree(distance)) {
      return null;
    }
    FrameLine alone = FrameReader.read(first);
    boolean wrappable =
        alone == null
            ? FRAME_START.isIn(first) || STOPPED.isIn(first)
            : alone.frame().location() == null && alone.layout() != Layout.RUST;
    if (wrappable) {
      var text = new StringBuilder(first);
      int depth = Brackets.unclosed(first);
      int count = 1;
      for (String last = first; count < MOST_LINES; count++) {
        String next = cursor.text(distance + count);
        if (!cursor.isFree(distance + count)
            || !(depth > 0
                || REST.isIn(next)
                || (UNFINISHED.isIn(last)
                    && FrameReader.read(next) == null
                    && runsOn(cursor, distance + count, last)))
            || FRAME_START.isIn(next)) {
          break;
        }
        text.append(' ').append(next);
        depth += Brackets.unclosed(next);
        last = next;
      }
      FrameLine joined = count > 1 && depth <= 0 ? FrameReader.read(text.toString()) : null;
      if (joined != null) {
        return new FrameText(joined, count);
      }
    }
    return alone == null ? null : new FrameText(alone, 1);
  }

  /** A frame can end at its address, so the line after that is its name only if more follow. */
  private static boolean runsOn(Cursor cursor, int distance, String last) {
    return last.endsWith(" at")
        || last.endsWith(" in")
        || last.endsWith(" from")
        || FRAME_START.isIn(cursor.text(distance + 1))
        || REST.isIn(cursor.text(distance + 1));
  }
}
