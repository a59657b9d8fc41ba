package dev.inquest.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stack, innermost frame first.
 *
 * @param title the thread or event: {@code Thread 3 "worker"}, {@code freed by thread T0}
 * @param registers in the order of the source; empty when it has none
 * @param waiting what a dump shows the thread to be blocked on
 */
public record CallStack(
    String title, List<Frame> frames, Map<String, Long> registers, @Nullable Wait waiting) {
  public CallStack {
    frames = List.copyOf(frames);
  }

  public CallStack(String title, List<Frame> frames, Map<String, Long> registers) {
    this(title, frames, registers, null);
  }

  public static CallStack of(String title, List<Frame> frames) {
    return new CallStack(title, frames, Map.of());
  }

  public CallStack withFrames(List<Frame> replacement) {
    return new CallStack(title, replacement, registers, waiting);
  }

  public CallStack withWaiting(@Nullable Wait value) {
    return new CallStack(title, frames, registers, value);
  }

  /** The number of each frame, counting those that were left out, and last the depth. */
  public int[] numbers() {
    int[] numbers = new int[frames.size() + 1];
    for (int i = 0; i < frames.size(); i++) {
      numbers[i + 1] = numbers[i] + Math.max(1, frames.get(i).leftOut());
    }
    return numbers;
  }

  /** How many frames it had, with those that were left out. */
  public int depth() {
    return numbers()[frames.size()];
  }
}
