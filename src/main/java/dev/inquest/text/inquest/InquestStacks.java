package dev.inquest.text.inquest;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;

/** Stacks as Inquest prints them, with two spaces between the fields of a frame. */
final class InquestStacks {
  private static final Regex FRAME = Regex.of("^(?:=> )?#\\d++ {2,}+(\\S.*)$");
  private static final Regex GAP = Regex.of("^\\[?\\.\\.\\. \\d");
  private static final Regex REPEATS =
      Regex.of("the (one|\\d{1,4}) above, ([\\d,]{1,9}) more times$");
  private static final Regex OFFSET = Regex.of("\\+0x\\h{1,16}$");
  private static final Regex ADDRESS = Regex.of("^0x\\h{1,16}$");

  /**
   * A folded recursion is expanded to at most this many frames, which is enough to recognise it.
   */
  private static final int MOST_FRAMES = 4096;

  private InquestStacks() {}

  static Fragment read(LineCursor cursor, MatchResult heading) {
    Event known = cursor.crash(Reach.FAR);
    Fragment stack = Fragment.start(Kind.CRASH, "inquest").into(known);
    var frames = new ArrayList<Frame>();
    for (int line = 1; ; line++) {
      String fields = FRAME.group(cursor.text(line));
      if (fields != null) {
        frames.add(frame(fields).span(cursor.span(line)).build());
      } else if (GAP.isIn(cursor.text(line))) {
        repeat(frames, cursor.text(line));
      } else {
        break;
      }
      stack.line(line);
    }
    FrameFormat format =
        heading.group(1).equals("Backtrace") ? FrameFormat.LLVM : FrameFormat.MARKED;
    return stack.stack(heading.group(2), known == null || !known.hasStack(), format, frames);
  }

  private static void repeat(List<Frame> frames, String gap) {
    MatchResult repeats = REPEATS.in(gap);
    if (repeats != null) {
      int period = repeats.group(1).equals("one") ? 1 : Integer.parseInt(repeats.group(1));
      long count = period * Long.parseLong("0" + repeats.group(2).replace(",", ""));
      for (int i = 0; i < count && period <= frames.size() && frames.size() < MOST_FRAMES; i++) {
        frames.add(frames.get(frames.size() - period));
      }
    }
  }

  private static Frame.Builder frame(String fields) {
    Frame.Builder frame = Frame.builder();
    for (String field : fields.split(" {2}", -1)) {
      switch (field) {
        case "??" -> {}
        case "[inlined]" -> frame.inlined(true);
        case "[guess]" -> frame.origin(Frame.Origin.SCAN);
        case "[unchecked symbols]" -> frame.naming(Frame.Naming.UNCHECKED_SYMBOLS);
        default -> field(frame, field);
      }
    }
    return frame;
  }

  private static void field(Frame.Builder frame, String field) {
    if (field.startsWith("at ")) {
      frame.location(location(field.substring(3)));
    } else if (field.startsWith("in ") || OFFSET.isIn(field)) {
      int plus = field.lastIndexOf("+0x");
      frame.module(
          field.substring(field.startsWith("in ") ? 3 : 0, plus < 0 ? field.length() : plus));
      frame.offset(plus < 0 ? null : Numbers.hex(field.substring(plus + 1)));
    } else if (ADDRESS.isIn(field)) {
      frame.address(Numbers.hex(field));
    } else {
      frame.function(field);
    }
  }

  static Location location(String text) {
    int colon = text.startsWith("line ") ? "line".length() : text.lastIndexOf(':');
    String line = text.substring(colon + 1);
    return colon >= 0 && line.matches("\\d{1,9}")
        ? new Location(
            text.charAt(colon) == ':' ? text.substring(0, colon) : "", Integer.valueOf(line), null)
        : new Location(text, null, null);
  }
}
