package dev.inquest.text.event;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.frames.FrameFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Puts the stack that crashed first, and drops those that were only shown twice. */
final class ThreadOrder {
  private ThreadOrder() {}

  static void arrange(Event event) {
    List<WorkingStack> stacks = event.stacks;
    if (stacks.size() < 2) {
      return;
    }
    for (int at = stacks.size() - 2; at >= 0; at--) {
      if (stacks.get(at).isStopFrame() && stacks.get(at).title.equals(stacks.get(at + 1).title)) {
        stacks.remove(at);
      }
    }
    Optional<WorkingStack> main = first(stacks, ThreadOrder::isMain);
    WorkingStack crashed =
        first(stacks, stack -> isMain(stack) && !stack.isStopFrame())
            .or(() -> main.flatMap(top -> first(stacks, s -> !s.isStopFrame() && starts(s, top))))
            .or(() -> main)
            .or(() -> first(stacks, ThreadOrder::showsAbort))
            .orElse(stacks.getFirst());
    WorkingStack fullest = crashed;
    for (WorkingStack other : stacks) {
      if (isRepeat(event, crashed, other) && other.frames.size() > fullest.frames.size()) {
        fullest = other;
      }
    }
    stacks.removeIf(
        other ->
            other == crashed
                || isRepeat(event, crashed, other)
                || (other.isStopFrame() && isMain(other)));
    stacks.addFirst(fullest);
  }

  private static Optional<WorkingStack> first(
      List<WorkingStack> stacks, Predicate<WorkingStack> test) {
    return stacks.stream().filter(test).findFirst();
  }

  private static boolean isMain(WorkingStack stack) {
    return stack.crashed || stack.title.isEmpty();
  }

  private static boolean starts(WorkingStack stack, WorkingStack stopFrame) {
    return SameFrames.same(stack.frames.getFirst(), stopFrame.frames.getFirst());
  }

  /** True for a debugger's thread that is aborting. Other tools say which thread crashed. */
  private static boolean showsAbort(WorkingStack stack) {
    return (stack.format == FrameFormat.GDB || stack.format == FrameFormat.ELFUTILS)
        && stack.showsAbort();
  }

  /**
   * True if the other stack is the crashed one again, as after {@code bt} and {@code thread apply
   * all bt}.
   */
  private static boolean isRepeat(Event event, WorkingStack crashed, WorkingStack other) {
    // Memory can be freed twice by the very same calls.
    boolean untitled = crashed.title.isEmpty() && event.kind != Kind.SANITIZER;
    return (untitled || isMain(other) || other.title.equals("Backtrace"))
        && starts(crashed, other)
        && (SameFrames.holds(crashed.frames, other.frames)
            || SameFrames.holds(other.frames, crashed.frames));
  }
}
