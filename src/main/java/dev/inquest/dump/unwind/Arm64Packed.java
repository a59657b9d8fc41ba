package dev.inquest.dump.unwind;

import static dev.inquest.dump.unwind.Arm64Step.FP;
import static dev.inquest.dump.unwind.Arm64Step.NONE;
import static dev.inquest.dump.unwind.Arm64Step.NOTHING;
import static dev.inquest.dump.unwind.Arm64Step.release;

import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.unwind.Arm64Step.FromFramePointer;
import dev.inquest.dump.unwind.Arm64Step.Load;
import java.util.ArrayList;
import java.util.List;

/**
 * Expands a packed {@code .pdata} entry into the standard prologue that it stands for. Its bit
 * fields are RegF (13 to 15), RegI (16 to 19), H (20), CR (21 and 22) and the frame size (23 to
 * 31); see Microsoft's "ARM64 exception handling".
 */
final class Arm64Packed {
  private static final int SAVES_LR = 1;
  private static final int SIGNED_CHAIN = 2;
  private static final int LARGEST_PUSH = 512;
  private static final int LARGEST_SUBTRACTION = 4080;

  private final List<Arm64Step> steps = new ArrayList<>();

  /** The size of the saved registers, until the first store has made room for them. */
  private long unreserved;

  private Arm64Packed() {}

  /** The steps in the order of undoing. An epilogue has no instruction for some of them. */
  static List<Arm64Step> steps(long packed, boolean epilogue) {
    var prologue = new Arm64Packed();
    prologue.expand((int) packed, epilogue);
    return prologue.steps.reversed();
  }

  private void expand(int packed, boolean epilogue) {
    int floats = (packed >> 13 & 7) == 0 ? 0 : (packed >> 13 & 7) + 1;
    int integers = packed >> 16 & 15;
    boolean homesArguments = (packed >> 20 & 1) != 0;
    int chain = packed >> 21 & 3;
    int words = integers + (chain == SAVES_LR ? 1 : 0);
    unreserved = (8L * (words + floats) + (homesArguments ? 64 : 0) + 15) & ~15;
    long locals = 16L * (packed >>> 23) - unreserved;
    if (chain == SIGNED_CHAIN) {
      steps.add(NOTHING);
    }
    if (integers == 1 && chain == SAVES_LR) {
      store(NONE, NONE, 0);
    }
    for (int i = 0; i < words; i += 2) {
      int second = i + 1 == words ? NONE : i + 1 < integers ? 20 + i : Arch.LR;
      store(i < integers ? 19 + i : Arch.LR, second, 8L * i);
    }
    for (int i = 0; i < floats; i += 2) {
      store(NONE, NONE, 0);
    }
    for (int i = 0; homesArguments && i < 4 && (!epilogue || unreserved != 0); i++) {
      store(NONE, NONE, 0);
    }
    boolean chained = chain >= SIGNED_CHAIN;
    boolean pushed = chained && locals <= LARGEST_PUSH;
    for (long left = locals; left > 0 && !pushed; left -= LARGEST_SUBTRACTION) {
      steps.add(release(Math.min(left, LARGEST_SUBTRACTION)));
    }
    if (chained) {
      steps.add(new Load(FP, Arch.LR, 0, pushed ? locals : 0));
      if (!epilogue) {
        steps.add(new FromFramePointer(0));
      }
    }
  }

  private void store(int first, int second, long offset) {
    steps.add(new Load(first, second, offset, unreserved));
    unreserved = 0;
  }
}
