package dev.inquest.text.event;

import dev.inquest.text.frames.Layout;
import java.util.List;
import java.util.Optional;

/** Puts the stack that crashed first, and drops those that were only shown twice. */
final class Threads {
  private Threads() {}

  static void arrange(Event event) {
    List<Stack> stacks = event.stacks;
    if (stacks.size() < 2) {
      return;
    }
    Optional<Stack> glimpse = stacks.stream().filter(s -> s.isGlimpse() && isMain(s)).findFirst();
    if (!stacks.stream().allMatch(Stack::isGlimpse)) {
      stacks.removeIf(stack -> stack.isGlimpse() && isMain(stack));
    }
    Stack crashed =
        stacks.stream()
            .filter(Threads::isMain)
            .findFirst()
            .or(() ->
                glimpse.flatMap(top -> stacks.stream().filter(s -> starts(s, top)).findFirst()))
            .or(() -> stacks.stream().filter(Threads::isDying).findFirst())
            .orElse(stacks.getFirst());
    Stack fullest = crashed;
    for (Stack other : stacks) {
      if (isRepeat(crashed, other) && other.frames.size() > fullest.frames.size()) {
        fullest = other;
      }
    }
    stacks.removeIf(other -> other == crashed || isRepeat(crashed, other));
    stacks.addFirst(fullest);
  }

  private static boolean isMain(Stack stack) {
    return stack.crashed || stack.title.isEmpty();
  }

  private static boolean starts(Stack stack, Stack glimpse) {
    return Likeness.same(stack.frames.getFirst(), glimpse.frames.getFirst());
  }

  /** Only a debugger lists threads without saying which one crashed. */
  private static boolean isDying(Stack stack) {
    return (stack.layout == Layout.GDB || stack.layout == Layout.ELFUTILS) && stack.isDying();
  }

  /** {@code bt}, and the same thread again among all of them. */
  private static boolean isRepeat(Stack crashed, Stack other) {
    return (crashed.title.isEmpty() || isMain(other) || other.title.equals("Backtrace"))
        && starts(crashed, other)
        && (Likeness.holds(crashed.frames, other.frames)
            || Likeness.holds(other.frames, crashed.frames));
  }
}
