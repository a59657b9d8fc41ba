package dev.inquest.text.event;

import dev.inquest.model.CallStack;
import dev.inquest.model.Frame;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.match.Parentheses;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** A stack while it is being read. */
final class WorkingStack {
  /**
   * Signal trampolines. The next frame was interrupted, so its address is exact and not a return
   * address.
   */
  private static final Set<String> TRAMPOLINES =
      Set.of("__restore_rt", "_sigtramp", "<signal handler called>", "__kernel_rt_sigreturn");

  private static final Regex ABORTING =
      Regex.of(
          "^(?:__GI_)?(?:abort|raise|rust_panic|__assert_fail|<signal handler called>)$"
              + "|rust_begin_unwind|::panic_fmt|report_fatal_error");

  private static final Regex OUTERMOST =
      Regex.of(
          "^(?:_start|_*clone3?|_?thread_start|_*RtlUserThreadStart|runtime\\.goexit(?:\\(\\))?)$");
  private static final Regex START_UP =
      Regex.of(
          "^(?:main|_start|__libc_start\\w*+|start_thread|_*clone3?|BaseThreadInitThunk)(?:$|\\()");
  private static final int MOST_GAPS = 8;

  final String title;
  final boolean crashed;
  final List<Frame> frames = new ArrayList<>();
  final FrameFormat format;

  /** The numbers that the text skips, such as "#0 to #12". */
  final List<String> missing = new ArrayList<>();

  /** Whether it is just the frame of a line such as {@code PC: …}. */
  boolean isProgramCounter;

  /** Where in the passage it starts. */
  int line;

  /** The number printed on the first frame; 0 if they have none. */
  private int firstNumber;

  WorkingStack(String title, boolean crashed, FrameFormat format) {
    this.title = title;
    this.crashed = crashed;
    this.format = format;
  }

  static boolean isOutermost(Frame frame) {
    return OUTERMOST.isIn(frame.label());
  }

  /**
   * Reverses a stack that was printed outermost first. A frame such as {@code main} or {@code
   * _start} shows which end is which; without one, {@code seemsReversed} decides.
   */
  void putInnermostFirst(boolean seemsReversed) {
    int outward = 0;
    for (int at = 0; at < Math.min(2, frames.size() / 2) && outward == 0; at++) {
      outward =
          Boolean.compare(
              START_UP.isIn(frames.reversed().get(at).label()),
              START_UP.isIn(frames.get(at).label()));
    }
    // A crash in main itself also has main first, so only _start and the like prove a reversal.
    if (outward <= 0 && (seemsReversed || (outward < 0 && isOutermost(frames.getFirst())))) {
      Collections.reverse(frames);
    }
  }

  /** Records which frame numbers the text skips. {@code numbers} is sorted. */
  void count(List<Integer> numbers) {
    firstNumber = numbers.isEmpty() || format == FrameFormat.GLIBC ? 0 : numbers.getFirst();
    for (int at = 0; at < numbers.size() && missing.size() < MOST_GAPS; at++) {
      // Some tools count from 1.
      int from =
          at > 0
              ? numbers.get(at - 1) + 1
              : numbers.getFirst() == 1 && format != FrameFormat.GDB ? 1 : 0;
      int to = numbers.get(at) - 1;
      if (from <= to) {
        missing.add(from == to ? "#" + from : "#" + from + " to #" + to);
      }
    }
  }

  /**
   * Marks the last name as truncated if its brackets are unbalanced, or if it lacks the {@code
   * columns} that follow the name in the rows above.
   */
  void markTruncatedName(String line, boolean columns) {
    String name = frames.getLast().function();
    if (name == null
        || name.endsWith(Frame.CUT)
        || START_UP.isIn(name)
        || isOutermost(frames.getLast())) {
      return;
    }
    String bare = name.replace("->", "").replaceAll("operator[<>]++", "");
    boolean inTemplate = StringUtils.countMatches(bare, '<') > StringUtils.countMatches(bare, '>');
    // A name that is cut only in its parameters still identifies the function.
    boolean whole = name.contains("(") && !name.startsWith("(") && !inTemplate;
    boolean partOfScope =
        frames.stream()
            .anyMatch(
                frame ->
                    frame.label().contains("::")
                        && StringUtils.substringBefore(frame.label(), "::").startsWith(name));
    if (!whole
        && (columns
            || partOfScope
            || inTemplate
            || line.endsWith(":")
            || Parentheses.unclosed(name) > 0)) {
      frames.set(
          frames.size() - 1, frames.getLast().toBuilder().function(name + Frame.CUT).build());
    }
  }

  /** Puts the frame in which the program stopped first, unless the stack has it already. */
  void startAt(Frame stop) {
    if (frames.stream()
        .limit(Reach.CLOSE.lines)
        .noneMatch(frame -> frame.origin() != Frame.Origin.SCAN && SameFrames.same(frame, stop))) {
      frames.addFirst(stop);
    }
  }

  /** Whether it is just where a debugger stopped, which a full backtrace replaces. */
  boolean isStopFrame() {
    return frames.size() == 1
        && switch (format) {
          case GDB, LLDB, LOOSE, JVM, WINDOWS -> true;
          default -> false;
        };
  }

  /** True if it contains {@code abort}, a panic or a signal handler. */
  boolean showsAbort() {
    return frames.stream().anyMatch(frame -> ABORTING.isIn(frame.label()));
  }

  CallStack finish(ModuleTable modules, Map<String, Long> registers) {
    var finished = new ArrayList<Frame>(frames.size());
    boolean innermost = firstNumber == 0;
    boolean interrupted = false;
    int group = 0;
    for (int at = 0; at < frames.size(); at++) {
      Frame frame = frames.get(at);
      boolean inlined = frame.inlined() || isInlined(at, group);
      boolean stepBack =
          frame.returnAddress()
              || (frame.origin() != Frame.Origin.REGISTERS
                  && format.isReturnAddress(innermost)
                  && !interrupted);
      finished.add(
          modules.place(frame.toBuilder().inlined(inlined).returnAddress(stepBack).build()));
      if (!inlined) {
        innermost = false;
        interrupted = frame.function() != null && TRAMPOLINES.contains(frame.function());
        group = at + 1;
      }
    }
    return new CallStack(title, finished, registers);
  }

  /**
   * True if the frame is inlined into the next. The two then share an address; so do recursive
   * calls, but those repeat the function and line too.
   */
  private boolean isInlined(int at, int group) {
    if (at + 1 == frames.size()) {
      return false;
    }
    Frame frame = frames.get(at);
    Frame next = frames.get(at + 1);
    if (format == FrameFormat.GDB && next.address() == null && next.location() != null) {
      return frames.getLast().address() != null || frames.get(group).address() != null;
    }
    Frame first = frames.get(group);
    boolean samePlace =
        frame.address() != null
            ? frame.address().equals(next.address())
            : frame.offset() != null && frame.offset().equals(next.offset());
    return samePlace
        && !(Objects.equals(first.function(), next.function())
            && Objects.equals(first.location(), next.location()));
  }
}
