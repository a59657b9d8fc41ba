package dev.inquest.demangle.mangling;

/** Bounds the depth and the work of one name, so that none overflows the stack or hangs. */
public final class WorkLimit {
  public static final int MAX_DEPTH = 512;

  /** Back-references can multiply the work while they print nothing. */
  private static final int MAX_STEPS = 2 << 20;

  private int depth;
  private int steps;

  public void reset() {
    depth = 0;
    steps = 0;
  }

  public void enter() {
    if (++depth > MAX_DEPTH || ++steps > MAX_STEPS) {
      throw new Refusal();
    }
  }

  /** Accounts for text that was printed and is not kept in the output. */
  public void spend(int bytes) {
    steps += bytes / 4;
  }

  public void leave() {
    depth--;
  }
}
