package dev.inquest.text.event;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.model.Span;
import dev.inquest.text.event.Cursor.Announcement;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.frames.Layout;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.Set;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Strings frames into stacks across whatever comes between them, and finds each its event. */
final class StackReader {
  /** The part of an event that began with frames, as its header was not pasted. */
  static final String HEADLESS = "headless";

  /** Between frames that count on, there may be pages of local variables. */
  private static final int GAP_IN_SEQUENCE = 400;

  private static final int GAP = 6;
  private static final Set<String> OUTERMOST =
      Set.of("_start", "clone", "clone3", "__clone", "RtlUserThreadStart", "thread_start");

  /** What eu-stack says of a frame's module. */
  private static final Shape BUILD = Shape.of("^\\[(\\h++)\\]@(0x\\h++)\\+(0x\\h++)$");

  private final Cursor cursor;
  private @Nullable Open open;

  private static final class Open {
    final Event event;
    final Stack stack;
    FrameLine last;
    int line;
    boolean spaced = true;

    Open(Event event, Stack stack, FrameLine first) {
      this.event = event;
      this.stack = stack;
      this.last = first;
    }
  }

  StackReader(Cursor cursor) {
    this.cursor = cursor;
  }

  void read() {
    FrameText found = FrameText.at(cursor, 0);
    if (found == null) {
      if (open != null && cursor.at - open.line <= GAP) {
        readBelowFrame(open);
      }
      return;
    }
    Open stack = open != null && continues(open, found.line()) ? open : start(found);
    if (stack != null) {
      add(stack, found);
    }
  }

  private boolean continues(Open stack, FrameLine next) {
    if (cursor.announced != null) {
      return false;
    }
    int gap = cursor.at - stack.line - 1;
    return (next.number() != FrameLine.UNNUMBERED && stack.last.number() != FrameLine.UNNUMBERED)
        ? countsOn(stack, next, gap)
        : next.number() != 0 && followsOn(stack, next, gap);
  }

  private boolean countsOn(Open stack, FrameLine next, int gap) {
    int step = next.number() - stack.last.number();
    boolean sure = next.certainty() == Certainty.SURE;
    boolean alike = next.layout() == stack.last.layout();
    if (step == 1) {
      return gap <= (sure && isCurrent(stack) ? GAP_IN_SEQUENCE : GAP)
          && (alike || gap == 0 || next.certainty() != Certainty.FAINT);
    }
    if (step > 1) {
      return gap <= GAP && (sure || alike);
    }
    // Some symbolizers repeat a number for inlined calls, and some programs count down.
    return gap == 0
        && (sure || alike)
        && (next.number() > 1 || step >= -1)
        && !next.frame().equals(stack.last.frame());
  }

  private boolean followsOn(Open stack, FrameLine next, int gap) {
    if (gap == 0) {
      return next.layout() == stack.last.layout()
          || next.certainty() != Certainty.FAINT
          || stack.stack.layout == Layout.LOOSE;
    }
    String function = stack.last.frame().function();
    boolean blank = cursor.line(-1).isBlank() || cursor.line(-gap).isBlank();
    return next.layout() == stack.last.layout()
        && isCurrent(stack)
        && (blank ? gap == 1 && stack.spaced : gap <= 3)
        && (function == null || !OUTERMOST.contains(function));
  }

  private boolean isCurrent(Open stack) {
    return cursor.crash(Integer.MAX_VALUE) == stack.event;
  }

  private @Nullable Open start(FrameText found) {
    FrameLine first = found.line();
    Announcement announced = cursor.announced;
    int wait =
        announced == null ? 0 : cursor.at - Math.max(announced.line(), announced.event().lastLine);
    if (wait > Cursor.NEAR) {
      announced = null;
    }
    boolean expected =
        announced != null && (wait <= 3 || first.layout() == Layout.GCC) && first.number() <= 1;
    if (first.certainty() != Certainty.SURE && !expected && !isFollowed(found)) {
      return null;
    }
    cursor.announced = null;
    Event event = announced != null ? announced.event() : owner(first.layout());
    if (event == null) {
      event = cursor.begin(Kind.CRASH, HEADLESS);
    }
    var stack =
        announced != null
            ? new Stack(announced.title(), announced.crashed(), first.layout())
            : new Stack("", false, first.layout());
    stack.firstNumber = first.layout() == Layout.GLIBC ? 0 : Math.max(first.number(), 0);
    event.stacks.add(stack);
    event.hearsay = false;
    open = new Open(event, stack, first);
    return open;
  }

  /** Whether the next frame comes soon after, and between them they are convincing. */
  private boolean isFollowed(FrameText found) {
    FrameLine first = found.line();
    int from = found.lines();
    boolean placed = FrameReader.placed(first.frame(), cursor.text(from)) != null;
    if (placed && (first.layout() == Layout.GCC || first.layout() == Layout.RUST)) {
      return true;
    }
    boolean numbered = first.number() != FrameLine.UNNUMBERED;
    // A listing of source code has numbered lines too, but seldom three that read as names.
    if (first.number() > 1
        && first.frame().address() == null
        && first.frame().location() == null
        && !cursor.isFrame(from + 1)) {
      return false;
    }
    for (int distance = from; distance <= from + (numbered ? 3 : placed ? 1 : 0); distance++) {
      FrameText following = FrameText.at(cursor, distance);
      if (following != null) {
        FrameLine next = following.line();
        return (numbered
                ? next.number() == first.number() + 1
                : next.number() == FrameLine.UNNUMBERED)
            && (first.certainty() != Certainty.FAINT || next.certainty() != Certainty.FAINT);
      }
    }
    return false;
  }

  /** The event that still lacks a stack, if one of this layout could be its. */
  private @Nullable Event owner(Layout layout) {
    Event event = cursor.crash(Cursor.FAR);
    if (event == null || event.hasStack() || event.has(HEADLESS)) {
      return null;
    }
    boolean rust = event.kind == Kind.PANIC || "rustc".equals(event.tool);
    boolean fits =
        event.kind == Kind.SANITIZER
            ? layout == Layout.SANITIZER || layout == Layout.VALGRIND
            : rust
                ? layout != Layout.SANITIZER && layout != Layout.VALGRIND
                : layout != Layout.RUST && layout != Layout.VALGRIND;
    return fits || cursor.linesSince(event) <= 3 ? event : null;
  }

  private void add(Open stack, FrameText found) {
    FrameLine line = found.line();
    Span span = cursor.span(0).union(cursor.span(found.lines() - 1));
    Frame.Builder frame = line.frame().toBuilder().span(span);
    boolean first = stack.stack.frames.isEmpty();
    if (!first && stack.last.callerAddress() != null) {
      frame.address(stack.last.callerAddress());
    }
    if (line.layout() == Layout.GDB || line.layout() == Layout.ELFUTILS) {
      stack.stack.layout = line.layout();
    }
    if (!first && cursor.at - stack.line == 1) {
      stack.spaced = false;
    }
    stack.stack.frames.add(frame.build());
    String module = line.frame().module();
    if (module != null && line.buildId() != null) {
      stack.event.module(new LoadedModule(module, null, null, line.buildId(), null, null));
    }
    for (int distance = 0; distance < found.lines(); distance++) {
      cursor.take(stack.event, distance);
    }
    stack.last = line;
    stack.line = cursor.at + found.lines() - 1;
  }

  /** Reads a frame's place from a line of its own, or one of Rust's unnumbered inlined calls. */
  private void readBelowFrame(Open stack) {
    var frames = stack.stack.frames;
    Frame last = frames.getLast();
    String text = cursor.text();
    boolean adjacent = cursor.at - stack.line == 1;
    Frame placed = FrameReader.placed(last, text);
    MatchResult build = BUILD.in(text);
    if (build != null && last.module() != null) {
      frames.set(frames.size() - 1, last.toBuilder().offset(Numbers.hex(build.group(3))).build());
      stack.event.module(
          new LoadedModule(
              last.module(), Numbers.hex(build.group(2)), null, build.group(1), null, null));
    } else if (placed != null
        && (adjacent || cursor.line(0).indent() > 0 || text.startsWith("at "))) {
      Span span = last.span() == null ? cursor.span(0) : last.span().union(cursor.span(0));
      frames.set(frames.size() - 1, placed.toBuilder().span(span).build());
    } else if (adjacent
        && stack.stack.layout == Layout.RUST
        && last.location() != null
        && cursor.text(1).startsWith("at ")
        && !text.startsWith("at ")) {
      frames.set(frames.size() - 1, last.toBuilder().inlined(true).build());
      String name = text.startsWith("- ") ? text.substring(2) : text;
      frames.add(FrameReader.named(name).address(last.address()).span(cursor.span(0)).build());
    } else if (!adjacent || stack.stack.layout != Layout.RUST || !text.startsWith("at ")) {
      return;
    }
    cursor.take(stack.event);
    stack.line = cursor.at;
  }
}
