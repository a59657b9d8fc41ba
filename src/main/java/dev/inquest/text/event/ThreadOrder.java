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
    List<Stack> stacks = event.stacks;
    if (stacks.size() < 2) {
      return;
    }
    for (int at = stacks.size() - 2; at >= 0; at--) {
      if (stacks.get(at).isGlimpse() && stacks.get(at).title.equals(stacks.get(at + 1).title)) {
        stacks.remove(at);
      }
    }
    Optional<Stack> main = first(stacks, ThreadOrder::isMain);
    Stack crashed =
        first(stacks, stack -> isMain(stack) && !stack.isGlimpse())
            .or(() -> main.flatMap(top -> first(stacks, s -> !s.isGlimpse() && starts(s, top))))
            .or(() -> main)
            .or(() -> first(stacks, ThreadOrder::isDying))
            .orElse(stacks.getFirst());
    Stack fullest = crashed;
    for (Stack other : stacks) {
      if (isRepeat(event, crashed, other) && other.frames.size() > fullest.frames.size()) {
        fullest = other;
      }
    }
    stacks.removeIf(
        other ->
            other == crashed
                || isRepeat(event, crashed, other)
                || (other.isGlimpse() && isMain(other)));
    stacks.addFirst(fullest);
  }

  private static Optional<Stack> first(List<Stack> stacks, Predicate<Stack> test) {
    return stacks.stream().filter(test).findFirst();
  }

  private static boolean isMain(Stack stack) {
    return stack.crashed || stack.title.isEmpty();
  }

  private static boolean starts(Stack stack, Stack glimpse) {
    return Likeness.same(stack.frames.getFirst(), glimpse.frames.getFirst());
  }

  /** True for a debugger's thread that is aborting. Other tools say which thread crashed. */
  private static boolean isDying(Stack stack) {
    return (stack.layout == FrameFormat.GDB || stack.layout == FrameFormat.ELFUTILS)
        && stack.isDying();
  }

  /**
   * True if the other stack is the crashed one again, as after {@code bt} and {@code thread apply
   * all bt}.
   */
  private static boolean isRepeat(Event event, Stack crashed, Stack other) {
    // Memory can be freed twice by the very same calls.
    boolean untitled = crashed.title.isEmpty() && event.kind != Kind.SANITIZER;
    return (untitled || isMain(other) || other.title.equals("Backtrace"))
        && starts(crashed, other)
        && (Likeness.holds(crashed.frames, other.frames)
            || Likeness.holds(other.frames, crashed.frames));
  }
}
