package dev.inquest.bisect.compiler.passes;

import java.util.function.Predicate;

/**
 * Picks the code before and after one pass of the back end out of what {@code -print-before-all}
 * and {@code -print-after-all} print. With no such pass, it keeps the code before the last one.
 */
final class IrDumps implements Predicate<String> {
  private static final int LARGEST = 64 << 20;

  private final String marker;
  private StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();
  private StringBuilder current = before;
  private boolean inDump;
  private boolean reached;
  private boolean isCandidate;

  /** {@code number} is the pass's place in the bisection. */
  IrDumps(int number) {
    marker = "BISECT: running pass (" + number + ") ";
  }

  @Override
  public boolean test(String line) {
    if (line.contains("*** IR Dump ")) {
      boolean isBefore = line.contains("*** IR Dump Before ");
      inDump = true;
      current = !isBefore && reached && after.isEmpty() ? after : new StringBuilder();
      isCandidate = isBefore && !reached;
    } else if (line.startsWith("BISECT: ")) {
      reached |= line.startsWith(marker);
    } else if (inDump) {
      if (current.length() < LARGEST) {
        current.append(line).append('\n');
      }
      // Instruction selection starts from IR, and its machine function is still empty.
      if (isCandidate && (line.startsWith("bb.") || line.startsWith("define "))) {
        before = current;
      }
      inDump = !line.startsWith("# End machine code") && !line.equals("}");
    } else {
      return false;
    }
    return true;
  }

  String before() {
    return before.toString();
  }

  String after() {
    return after.toString();
  }
}
