package dev.inquest.bisect.compiler.reduce;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inquest.reduce.Tester;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class CandidateTimeoutTest {
  @Test
  void aCandidateThatNeverEndsIsRefusedAndEnded() {
    var patience = new CandidateTimeout();
    assertTrue(patience.test("whole", () -> new Tester.Answer(true, "")).holds());
    var ended = new AtomicBoolean();
    Tester.Answer answer =
        patience.test(
            "part",
            () -> {
              while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
              }
              ended.set(true);
              return new Tester.Answer(true, "");
            });
    assertFalse(answer.holds());
    assertTrue(ended.get());
  }
}
