package dev.inquest.text.event;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects a block of lines that may be a stack: rows that are numbered in sequence, or share a
 * format. Source lines, locals, registers and other programs' output can lie between its rows.
 */
final class StackLines {
  /** Between consecutively numbered frames, {@code bt full} may print pages of local variables. */
  private static final int GAP_IN_SEQUENCE = 400;

  private static final int GAP = 6;
  private static final int GAP_WITHOUT_NUMBERS = 3;
  private static final Regex SCRIPT =
      Regex.of(
          "\\.(?:py[xi]?|[cm]?js|tsx?|jsx|java|kt|scala|go|rb|cs|php|lua|jl|dart|exs?|erl|pl|sh|R|nim)$|^node:|^<");
  private static final Regex ENDS = Regex.of(":$|^\\*\\*\\* |^created by ");
  private static final Regex CARET = Regex.of("^[~^]++$");
  private static final Regex LONE_NAME = Regex.of("^[A-Za-z_][\\w:.]*+(?:\\(\\))?$");
  private static final Regex NUMBERED = Regex.of("^(?:frame |=> ?)?[#(\\[]? ?\\d");

  private static final Regex STUB = Regex.of("^#?\\d++:? *+((?:0x?\\h*+)?)$");
  private static final Regex ADDRESS = Regex.of("(0x\\h++)");

  /** What eu-stack says of a frame's module. */
  private static final Regex BUILD = Regex.of("^\\[(\\h++)\\]@(0x\\h++)\\+(0x\\h++)$");

  /** How rustc's signal handler folds recursion. */
  private static final Regex FOLD = Regex.of("^### (?:cycle encountered after|recursed) \\d");

  private static final Regex SOURCE_LINE =
      Regex.of("^(?:-> )?(\\d{1,9}+) ?\\s++(?!in |.*No such file)(\\S.*)");
  private static final Regex MAIN = Regex.of("\\(main=(?:main@entry=)?(0x\\h++)");

  /** Its lines, as distances from the cursor. */
  final List<Integer> lines = new ArrayList<>();

  /** Other facts on those lines, such as build ids. */
  final Fragment facts = Fragment.continuation();

  private final LineCursor cursor;
  private final List<FrameLine> rows = new ArrayList<>();
  private final List<Frame> frames = new ArrayList<>();
  private FrameLine last;
  private FrameLine lastNumbered;
  private int indent;

  /** Whether a blank line may come before the next row. */
  private boolean spaced = true;

  StackLines(LineCursor cursor, FrameText first) {
    this.cursor = cursor;
    last = first.line();
    lastNumbered = last;
    int end = add(first, 0);
    for (int at = end, foreign = 0; at - end <= GAP_IN_SEQUENCE && foreign <= reach(); at++) {
      FrameText row = cursor.frame(at);
      if (cursor.isFree(at) && readBelow(at, at - end)) {
        lines.add(at);
        end = at + 1;
      } else if ((row = next(row, at, at - end, foreign)) != null) {
        spaced &= at > end;
        end = add(row, at);
        at = end - 1;
        foreign = 0;
      } else if (isEnd(at)) {
        break;
      } else if (!isAboutFrame(at) || !lastNumbered.isNumbered()) {
        foreign++;
      }
    }
  }

  private int reach() {
    return isCounting() && (last.certainty() == Certainty.SURE || rows.size() > 2)
        ? GAP_IN_SEQUENCE
        : GAP;
  }

  private boolean isCounting() {
    return lastNumbered.isNumbered() && lastNumbered.format() != FrameFormat.VALGRIND;
  }

  private int add(FrameText row, int at) {
    FrameLine line = row.line();
    Frame.Builder frame =
        line.frame().toBuilder().span(cursor.span(at).union(cursor.span(at + row.lines() - 1)));
    if (!rows.isEmpty() && last.callerAddress() != null) {
      frame.address(last.callerAddress());
    }
    String module = line.frame().module();
    if (module != null && line.buildId() != null) {
      facts.module(new LoadedModule(module, null, null, line.buildId(), null, null));
    }
    facts.detail(
        Failure.MAIN_ADDRESS,
        line.format() == FrameFormat.GDB ? MAIN.group(cursor.text(at)) : null);
    frames.add(frame.build());
    rows.add(line);
    last = line;
    lastNumbered = line.isNumbered() ? line : lastNumbered;
    indent = cursor.line(at).indent();
    IntStream.range(at, at + row.lines()).forEach(lines::add);
    return at + row.lines();
  }

  /** The line as the next frame of this stack; null if it is not one. */
  private @Nullable FrameText next(@Nullable FrameText row, int at, int gap, int foreign) {
    if (row != null) {
      FrameLine line = row.line();
      boolean counted = line.isNumbered() && isCounting();
      return (counted
              ? continuesNumbering(line, gap, foreign)
              : line.number() != 0 && continuesUnnumbered(line, at, gap))
          ? row
          : null;
    }
    String text = cursor.text(at);
    if (!cursor.isFree(at) || foreign > 0) {
      return null;
    }
    // A line that does not parse as a frame still is one if its number or its neighbours say so.
    FrameText after = isCounting() ? null : cursor.frame(at + 1);
    boolean between =
        gap == 0 && after != null && after.line().format() == last.format() && !last.isWeak();
    if (!(isCounting()
        ? NUMBERED.isIn(text)
        : LONE_NAME.isIn(text)
            && (between
                || (gap == 0 && text.endsWith("()") && last.format() == FrameFormat.GLIBC)))) {
      return null;
    }
    FrameLine line = FrameReader.readAnyway(isCounting() ? text : text.replace("()", ""));
    boolean alike = line.numbering().equals(lastNumbered.numbering());
    boolean listing = line.numbering().isEmpty() && (last.isWeak() || text.contains("\t"));
    return !isCounting() || (alike && !listing && line.number() == lastNumbered.number() + step())
        ? new FrameText(line, 1)
        : null;
  }

  /** +1 if the frame numbers rise, -1 if they fall. */
  private int step() {
    return rows.size() > 1 && lastNumbered.number() < rows.getFirst().number() ? -1 : 1;
  }

  private boolean continuesNumbering(FrameLine next, int gap, int foreign) {
    int step = (next.number() - lastNumbered.number()) * step();
    boolean sure = next.certainty() == Certainty.SURE;
    boolean alike = next.numbering().equals(lastNumbered.numbering());
    if (step == 1) {
      return (alike && !next.isWeak()) || (foreign <= GAP && (alike || gap == 0 || !next.isWeak()));
    }
    if (step > 1) {
      return foreign <= GAP && (sure || (alike && next.format() == last.format()));
    }
    // Some symbolizers repeat a number for inlined calls, and some programs count down.
    return (gap == 0 || (step == -1 && rows.size() == 1 && foreign <= (next.number() > 1 ? 1 : 0)))
        && (sure || alike)
        && (step == 0 || (step == -1 && (rows.size() == 1 || next.number() > 1)))
        && !next.frame().equals(last.frame());
  }

  private boolean continuesUnnumbered(FrameLine next, int at, int gap) {
    boolean alike = next.format() == last.format();
    if (gap == 0) {
      FrameText after = cursor.frame(at + 1);
      return !next.isWeak()
          || (!isCounting()
              && (alike
                  || (cursor.text(at).startsWith("0x") && cursor.text(at - 1).startsWith("0x"))))
          || (!isCounting() && after != null && after.line().format() == last.format());
    }
    boolean blank = IntStream.range(at - gap, at).anyMatch(line -> cursor.line(line).isBlank());
    return alike
        && !isCounting()
        && (!next.isWeak() || last.isWeak() || next.format() == FrameFormat.JVM)
        && (blank ? gap == 1 && spaced : gap <= GAP_WITHOUT_NUMBERS)
        && !WorkingStack.isOutermost(frames.getLast());
  }

  /** True at another stack, or at a heading. A numbered stack may continue past a heading. */
  private boolean isEnd(int at) {
    FrameText row = cursor.frame(at);
    if (isCounting()) {
      return row != null && !row.line().isWeak() && (row.line().isNumbered() || !isAboutFrame(at));
    }
    return (row != null && !row.line().isWeak() && row.line().format() == last.format())
        || (ENDS.isIn(cursor.text(at)) && !CARET.isIn(cursor.text(at + 1)));
  }

  /** Locals, registers and source are indented, or look so where indentation was lost. */
  private boolean isAboutFrame(int at) {
    String text = cursor.text(at);
    return !text.isEmpty()
        && (cursor.line(at).indent() > indent
            || text.contains(" = ")
            || text.startsWith("Found by"));
  }

  /**
   * Reads a line that adds to the frame above it, such as "at file.rs:12". Returns whether to
   * consume it.
   */
  private boolean readBelow(int at, int gap) {
    String text = cursor.text(at);
    Frame frame = frames.getLast();
    MatchResult m;
    Frame placed;
    if (FOLD.isIn(text)) {
      spaced = true;
      facts.explain(CommonLines.RUSTC_OVERFLOW);
    } else if (text.startsWith("Found by: ")) {
      replaceLast(
          frame.toBuilder().origin(text.contains("scanning") ? Frame.Origin.SCAN : frame.origin()));
    } else if (gap > GAP) {
      return false;
    } else if (frame.module() != null && (m = BUILD.in(text)) != null) {
      replaceLast(frame.toBuilder().offset(Numbers.hex(m.group(3))));
      facts.module(
          new LoadedModule(frame.module(), Numbers.hex(m.group(2)), null, m.group(1), null, null));
    } else if (frame.location() != null
        && !cursor.isFrame(at)
        && (m = SOURCE_LINE.in(text)) != null
        && Integer.valueOf(m.group(1)).equals(frame.location().line())) {
      // Not consumed: the user's source must stay out of the failure's lines.
      facts.detail(Failure.SOURCE_LINE, frame.location().brief() + ": " + m.group(2));
      return false;
    } else if ((gap == 0 || cursor.line(at).indent() > indent || text.startsWith("at "))
        && !isRowWithoutName(at)
        && (placed = FrameReader.placed(frame, text)) != null) {
      replaceLast(
          placed.toBuilder().span(cursor.span(at).union(Objects.requireNonNull(frame.span()))));
    } else {
      return last.format() == FrameFormat.RUST && gap == 0 && readRust(at, frame);
    }
    return true;
  }

  private boolean isRowWithoutName(int at) {
    FrameText row = cursor.frame(at);
    return row != null
        && row.line().frame().address() != null
        && row.line().format() == last.format()
        && last.frame().address() != null;
  }

  /** Older Rust gives an inlined call's callers no number, and the oldest only their places. */
  private boolean readRust(int at, Frame frame) {
    String text = cursor.text(at);
    if (text.startsWith("at ")
        || frame.location() == null
        || !cursor.text(at + 1).startsWith("at ")
        || NUMBERED.isIn(text)) {
      return text.startsWith("at ");
    }
    replaceLast(frame.toBuilder().inlined(true));
    String name = text.startsWith("- ") ? text.substring(2) : text;
    frames.add(FrameReader.named(name).address(frame.address()).span(cursor.span(at)).build());
    return true;
  }

  private void replaceLast(Frame.Builder frame) {
    frames.set(frames.size() - 1, frame.build());
  }

  int size() {
    return frames.size();
  }

  /**
   * The format of the first row, unless a later one shows that gdb or elfutils printed the stack.
   */
  FrameFormat format() {
    return rows.stream()
        .map(FrameLine::format)
        .filter(format -> format == FrameFormat.GDB || format == FrameFormat.ELFUTILS)
        .findFirst()
        .orElse(rows.getFirst().format());
  }

  boolean isAtTop() {
    return rows.getFirst().number() <= 1;
  }

  private boolean isWeak() {
    return rows.stream().allMatch(FrameLine::isWeak);
  }

  boolean hasAddresses() {
    return frames.stream().allMatch(frame -> frame.address() != null);
  }

  /** Whether it is a stack of Python, Go or the like, which their exceptions print too. */
  boolean isOfScriptLanguage() {
    return rows.stream().noneMatch(row -> row.certainty() == Certainty.SURE)
        && frames.stream()
            .anyMatch(frame -> frame.location() != null && SCRIPT.isIn(frame.location().file()));
  }

  /** True if it is clearly a stack, even with no sign of a crash near it. */
  boolean isClearlyAStack() {
    FrameLine first = rows.getFirst();
    boolean placedBelow =
        frames.getFirst().location() != null
            && (first.format() == FrameFormat.GCC || first.format() == FrameFormat.RUST);
    if (first.certainty() == Certainty.SURE || placedBelow) {
      return true;
    }
    if (rows.size() < 2
        || isWeak()
        || (first.isWeak()
            && !first.isNumbered()
            && (rows.get(1).isWeak() || rows.get(1).format() != first.format()))) {
      return false;
    }
    if (!first.isNumbered()) {
      // A list of failed tests or of search hits has one word before each place.
      return !rows.get(1).isNumbered()
          && (first.frame().address() != null
              || first.frame().module() != null
              || frames.stream().map(Frame::label).distinct().count() > 1);
    }
    // A listing of source code has numbered lines too, but seldom three that read as names.
    boolean listing =
        !isAtTop() && first.frame().address() == null && first.frame().location() == null;
    return Math.abs(rows.get(1).number() - first.number()) == 1 && (!listing || rows.size() > 2);
  }

  /** Whether the last row is only its number, or that and part of an address. */
  private boolean isCutBeforeName(int end) {
    MatchResult stub = STUB.in(cursor.text(end));
    String whole = ADDRESS.group(cursor.text(0));
    return rows.size() > 1
        && stub != null
        && stub.group(1).length() < (whole == null ? 1 : whole.length());
  }

  WorkingStack stack(String title, boolean crashed) {
    var stack = new WorkingStack(title, crashed, format());
    stack.frames.addAll(frames);
    stack.line = cursor.at;
    int end = lines.getLast();
    if (cursor.at + end + 1 >= cursor.lines.size() && isCutBeforeName(end)) {
      stack.frames.removeLast();
    } else if (last.endsInName()
        && cursor.line(end + 1).isBlank()
        && cursor.line(end + 2).isBlank()
        && frames.getLast().location() == null) {
      stack.markTruncatedName(
          cursor.text(end),
          rows.size() > 2
              && !rows.get(rows.size() - 2).endsInName()
              && !rows.get(rows.size() - 3).endsInName()
              && cursor.at + end + 1 >= cursor.lines.size());
    }
    boolean recentLast =
        cursor.text(-1).contains("recent call last") || cursor.text(-1).contains("innermost last");
    stack.putInnermostFirst(recentLast || step() < 0);
    stack.count(
        rows.stream().filter(FrameLine::isNumbered).map(FrameLine::number).sorted().toList());
    return stack;
  }
}
