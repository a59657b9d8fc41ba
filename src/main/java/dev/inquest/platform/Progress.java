package dev.inquest.platform;

import java.util.concurrent.CancellationException;

/** How long work reports on itself and learns that it should stop. Any thread may call it. */
public interface Progress {
  Progress NONE = (_, _) -> {};

  /** Says what is being done. {@code fraction} runs from 0 to 1, and is negative when unknown. */
  void report(String activity, double fraction);

  default boolean cancelled() {
    return false;
  }

  default void checkCancelled() {
    if (cancelled()) {
      throw new CancellationException();
    }
  }
}
