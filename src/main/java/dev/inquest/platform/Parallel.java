package dev.inquest.platform;

import java.util.ArrayList;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads uneven pieces of work over the cores. Unlike a parallel stream it hands them out one at a
 * time and in order, and a piece may wait for a lock or start parallel work of its own.
 */
public final class Parallel {
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  private Parallel() {}

  /** Returns when all is done. After a piece throws, no other starts, and this throws the same. */
  public static void forEach(int count, IntConsumer piece) {
    var next = new AtomicInteger();
    var failure = new AtomicReference<@Nullable Throwable>();
    Runnable worker =
        () -> {
          try {
            for (int i; failure.get() == null && (i = next.getAndIncrement()) < count; ) {
              piece.accept(i);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    var threads = new ArrayList<Thread>();
    for (int i = 1; i < Math.min(count, CORES); i++) {
      threads.add(Thread.ofPlatform().daemon().start(worker));
    }
    worker.run();
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, new CancellationException());
    }
    if (failure.get() instanceof Error error) {
      throw error;
    }
    if (failure.get() instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
