package dev.inquest.platform;

import java.util.concurrent.CancellationException;

/** How long work reports on itself and learns that it should stop. Any thread may call it. */
public interface Progress {
  /** Not a lambda: the start-up cache cannot hold one that an interface's initialiser makes. */
  Progress NONE =
      new Progress() {
        @Override
        public void report(String activity, double fraction) {}
      };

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
