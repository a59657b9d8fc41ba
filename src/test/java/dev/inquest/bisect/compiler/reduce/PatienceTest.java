package dev.inquest.bisect.compiler.reduce;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.assertFalse;

class PatienceTest {
  @Test
  void aCandidateThatNeverEndsIsRefusedAndEnded() {
    var patience = new Patience();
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
