package dev.inquest.text.event;

import dev.inquest.model.Failure;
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

  private static final Shape NUMBERED = Shape.of("^(?:#|(?=\\d++[:#]))(\\d++)[:#]?(?:\\s++|$)(.*)");

  private static final Shape CALL = Shape.of("^(\\w++)\\(\\)$");

  private static final Shape MAIN =
      Shape.of("__libc_start_\\w++ \\(main=(?:main@entry=)?(0x\\h++),");

  private final Cursor cursor;
  private @Nullable OpenStack open;

  StackReader(Cursor cursor) {
    this.cursor = cursor;
  }

  void read() {
    FrameText found = FrameText.at(cursor, 0);
    if (found == null && open != null && open.last.number() >= 0 && cursor.at - open.line == 1) {
      found = garbled(open.last);
    }
    if (found == null && open != null && cursor.at - open.line == 1) {
      found = bareCall(open.last);
    }
    if (found == null) {
      if (open != null && cursor.at - open.line <= GAP) {
        BelowFrame.read(cursor, open);
      }
      return;
    }
    OpenStack stack = open != null && continues(open, found.line()) ? open : start(found);
    if (stack != null) {
      add(stack, found);
    }
  }

  /** A line that bears the next number is the next frame, whatever has become of its name. */
  private @Nullable FrameText garbled(FrameLine last) {
    MatchResult line = NUMBERED.in(cursor.text());
    if (line == null
        || !Integer.valueOf(last.number() + 1).equals(Numbers.decimal(line.group(1)))) {
      return null;
    }
    Frame frame = FrameReader.named(line.group(2)).build();
    return new FrameText(
        new FrameLine(last.layout(), last.number() + 1, frame, Certainty.FAINT, null, null), 1);
  }

  /** Some programs print just the name of a function when {@code backtrace_symbols} knows it. */
  private @Nullable FrameText bareCall(FrameLine last) {
    String name = last.layout() == Layout.GLIBC ? CALL.group(cursor.text()) : null;
    return name == null
        ? null
        : new FrameText(
            new FrameLine(
                Layout.GLIBC,
                FrameLine.UNNUMBERED,
                FrameReader.named(name).build(),
                Certainty.FAINT,
                null,
                null),
            1);
  }

  private boolean continues(OpenStack stack, FrameLine next) {
    if (cursor.announced != null) {
      return false;
    }
    int gap = cursor.at - stack.line - 1;
    return (next.number() != FrameLine.UNNUMBERED && stack.last.number() != FrameLine.UNNUMBERED)
        ? countsOn(stack, next, gap)
        : next.number() != 0 && followsOn(stack, next, gap);
  }

  private boolean countsOn(OpenStack stack, FrameLine next, int gap) {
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

  private boolean followsOn(OpenStack stack, FrameLine next, int gap) {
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

  private boolean isCurrent(OpenStack stack) {
    return cursor.crash(Integer.MAX_VALUE) == stack.event;
  }

  private @Nullable OpenStack start(FrameText found) {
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
    event.minor = false;
    open = new OpenStack(event, stack, first);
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

  private void add(OpenStack stack, FrameText found) {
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
    if (line.layout() == Layout.GDB) {
      stack.event.detail(Failure.MAIN_ADDRESS, MAIN.group(cursor.text()));
    }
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
}
