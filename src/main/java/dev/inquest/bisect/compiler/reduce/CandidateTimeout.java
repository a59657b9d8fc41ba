package dev.inquest.bisect.compiler.reduce;

import dev.inquest.reduce.Tester;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Rejects a candidate that takes far longer to test than the accepted ones did. Near a bug, many
 * make the compiler loop, and the run's own time limit is set for the whole input.
 */
final class CandidateTimeout {
  private static final int TIMES = 5;
  private static final long LEAST_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** The longest of the recent times; it fades by a quarter with each. */
  private long usualNanos;

  private int usualLength;

  Tester.Answer test(String text, Supplier<Tester.Answer> test) {
    long start = System.nanoTime();
    try (var thread = Executors.newSingleThreadExecutor()) {
      Future<Tester.Answer> future = thread.submit(test::get);
      try {
        Tester.Answer answer = future.get(limit(text), TimeUnit.NANOSECONDS);
        if (answer.holds()) {
          passed(text, System.nanoTime() - start);
        }
        return answer;
      } catch (TimeoutException _) {
        return new Tester.Answer(false, "");
      } catch (ExecutionException e) {
        throw ExceptionUtils.asRuntimeException(e.getCause());
      } catch (InterruptedException _) {
        throw new CancellationException();
      } finally {
        future.cancel(true);
      }
    }
  }

  /** No limit for a text much longer than the last accepted one, as after preprocessing. */
  private synchronized long limit(String text) {
    return text.length() > 2L * usualLength
        ? Long.MAX_VALUE
        : Math.max(LEAST_NANOS, TIMES * usualNanos);
  }

  private synchronized void passed(String text, long nanos) {
    usualNanos = Math.max(nanos, usualNanos * 3 / 4);
    usualLength = text.length();
  }
}
