package dev.inquest.text.event;

import dev.inquest.model.CallStack;
import dev.inquest.model.Frame;
import dev.inquest.text.frames.Layout;
import dev.inquest.text.match.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A stack while it is being read. */
final class Stack {
  /** The frame above one of these was interrupted by a signal, and has made no call. */
  private static final Set<String> TRAMPOLINES =
      Set.of("__restore_rt", "_sigtramp", "<signal handler called>", "__kernel_rt_sigreturn");

  private static final Shape DYING =
      Shape.of(
          "^(?:__GI_)?(?:abort|raise|rust_panic|__assert_fail|<signal handler called>)$"
              + "|rust_begin_unwind|::panic_fmt|report_fatal_error");

  final String title;
  final boolean crashed;
  final List<Frame> frames = new ArrayList<>();
  Layout layout;

  /** The number printed on the first frame; 0 if they have none. */
  int firstNumber;

  Stack(String title, boolean crashed, Layout layout) {
    this.title = title;
    this.crashed = crashed;
    this.layout = layout;
  }

  /** Whether it is just where a debugger stopped, which a full backtrace replaces. */
  boolean isGlimpse() {
    return frames.size() == 1
        && switch (layout) {
          case GDB, LLDB, LOOSE, JVM, WINDOWS -> true;
          default -> false;
        };
  }

  /** Whether it shows the program being stopped, by its own choice or in a signal handler. */
  boolean isDying() {
    return frames.stream().anyMatch(frame -> DYING.isIn(frame.label()));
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
          frame.returnAddress() || (layout.isReturnAddress(innermost) && !interrupted);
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

  /** Inlined calls share their caller's address; so do recursive ones, but they repeat. */
  private boolean isInlined(int at, int group) {
    if (at + 1 == frames.size()) {
      return false;
    }
    Frame frame = frames.get(at);
    Frame next = frames.get(at + 1);
    if (layout == Layout.GDB && next.address() == null && next.location() != null) {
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
