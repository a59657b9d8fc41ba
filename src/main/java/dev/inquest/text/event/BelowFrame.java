package dev.inquest.text.event;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.Location;
import dev.inquest.model.Span;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.frames.Layout;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** The lines between frames that are part of the stack, such as the place of the frame above. */
final class BelowFrame {
  /** What eu-stack says of a frame's module. */
  private static final Shape BUILD = Shape.of("^\\[(\\h++)\\]@(0x\\h++)\\+(0x\\h++)$");

  /** How rustc's signal handler folds recursion. */
  private static final Shape FOLD = Shape.of("^### (?:cycle encountered after|recursed) \\d");

  /** The line at which gdb or lldb stopped, unless gdb says that it lacks the file. */
  private static final Shape SOURCE =
      Shape.of("^(?:-> )?(\\d++)\\s++(?!in \\S++$|\\S+: No such file)(\\S.*)");

  private BelowFrame() {}

  static void read(Cursor cursor, OpenStack open) {
    noteSource(cursor, open);
    if (FOLD.isIn(cursor.text())) {
      open.spaced = true;
      open.event.explain(Remarks.RUSTC_OVERFLOW);
    } else if (!readModule(cursor, open) && !readPlace(cursor, open) && !readRust(cursor, open)) {
      return;
    }
    cursor.take(open.event);
    open.line = cursor.at;
  }

  private static void noteSource(Cursor cursor, OpenStack open) {
    Location place = open.stack.frames.getLast().location();
    MatchResult source = place == null ? null : SOURCE.in(cursor.text());
    if (place != null && source != null && source.group(1).equals(String.valueOf(place.line()))) {
      open.event.detail(Failure.SOURCE_LINE, place.brief() + ": " + source.group(2));
    }
  }

  private static boolean readModule(Cursor cursor, OpenStack open) {
    Frame last = open.stack.frames.getLast();
    MatchResult build = BUILD.in(cursor.text());
    if (build == null || last.module() == null) {
      return false;
    }
    replaceLast(open, last.toBuilder().offset(Numbers.hex(build.group(3))));
    Long base = Numbers.hex(build.group(2));
    open.event.module(new LoadedModule(last.module(), base, null, build.group(1), null, null));
    return true;
  }

  private static boolean readPlace(Cursor cursor, OpenStack open) {
    Frame last = open.stack.frames.getLast();
    Frame placed = FrameReader.placed(last, cursor.text());
    boolean belongs =
        cursor.at - open.line == 1 || cursor.line(0).indent() > 0 || isPlace(cursor.text());
    if (placed == null || !belongs) {
      return false;
    }
    Span span = last.span() == null ? cursor.span(0) : last.span().union(cursor.span(0));
    replaceLast(open, placed.toBuilder().span(span));
    return true;
  }

  /**
   * Older Rust gives an inlined call's callers no number, and the oldest gives only their places.
   */
  private static boolean readRust(Cursor cursor, OpenStack open) {
    Frame last = open.stack.frames.getLast();
    String text = cursor.text();
    if (open.stack.layout != Layout.RUST || cursor.at - open.line > 1) {
      return false;
    }
    if (isPlace(text)) {
      return true;
    }
    if (last.location() == null || !isPlace(cursor.text(1))) {
      return false;
    }
    replaceLast(open, last.toBuilder().inlined(true));
    String name = text.startsWith("- ") ? text.substring(2) : text;
    open.stack.frames.add(
        FrameReader.named(name).address(last.address()).span(cursor.span(0)).build());
    return true;
  }

  private static boolean isPlace(String text) {
    return text.startsWith("at ");
  }

  private static void replaceLast(OpenStack open, Frame.Builder frame) {
    List<Frame> frames = open.stack.frames;
    frames.set(frames.size() - 1, frame.build());
  }
}
