package dev.inquest.model;

import java.util.List;
import java.util.Map;

/**
 * A stack, innermost frame first.
 *
 * @param title the thread or event: {@code Thread 3 "worker"}, {@code freed by thread T0}
 * @param registers in the order of the source; empty when it has none
 */
public record CallStack(String title, List<Frame> frames, Map<String, Long> registers) {
  public CallStack {
    frames = List.copyOf(frames);
  }

  public static CallStack of(String title, List<Frame> frames) {
    return new CallStack(title, frames, Map.of());
  }

  public CallStack withFrames(List<Frame> replacement) {
    return new CallStack(title, replacement, registers);
  }
}
