package dev.inquest.text.platforms;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;

/**
 * The summary that Bugsnag files as an issue: {@code **SIGSEGV** in **MainActivity**}, and rows of
 * {@code file:number - name}. After a binary, the number is an offset into it, in decimal, or 0.
 */
public final class Bugsnag {
  private static final String PART = "bugsnag";
  private static final String ROW = "^(\\S*):(\\d{1,18}+) - (?:(0x\\h++)$|(\\S.*))";
  private static final Regex FRAME = Regex.of(ROW);
  private static final Regex SOURCE = Regex.of("\\.(?:c|cc|cpp|cxx|h|hpp|mm?|swift|rs|java|kt)$");

  public static final List<Rule> RULES =
      List.of(
          // The cleaner takes the outer stars for emphasis of the whole line.
          Rule.opens(
              "^(?:\\*\\*)?((?:SIG|EXC_)[A-Z_]++)\\*\\* in \\*\\*",
              (_, m) -> Fragment.notice(Kind.CRASH, PART).outcome(m.group(1))),
          Rule.follows(
              PART,
              Reach.NEAR,
              ROW,
              (cursor, _, event) -> event.hasStack() ? null : stack(cursor)));

  private Bugsnag() {}

  private static Fragment stack(LineCursor cursor) {
    var frames = new ArrayList<Frame>();
    for (MatchResult row; (row = FRAME.in(cursor.text(frames.size()))) != null; ) {
      frames.add(frame(row).span(cursor.span(frames.size())).build());
    }
    return Fragment.continuation()
        .lines(1, frames.size() - 1)
        .stack("", true, FrameFormat.LOOSE, frames)
        .cancelsStack();
  }

  private static Frame.Builder frame(MatchResult row) {
    Frame.Builder frame =
        row.group(4) != null
            ? FrameReader.named(row.group(4))
            : Frame.builder().address(Numbers.hex(row.group(3)));
    String file = row.group(1);
    if (SOURCE.isIn(file)) {
      return frame.location(Numbers.location(file, row.group(2), null));
    }
    long offset = Long.parseLong(row.group(2));
    return file.isEmpty() ? frame : frame.module(file).offset(offset == 0 ? null : offset);
  }
}
