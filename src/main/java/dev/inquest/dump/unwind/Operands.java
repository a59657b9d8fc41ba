package dev.inquest.dump.unwind;

import dev.inquest.binary.MalformedData;

/** The bounded stack of an expression that a file supplies. */
final class Operands {
  private final long[] values = new long[64];
  private int size;

  static long divisor(long value) {
    if (value == 0) {
      throw new MalformedData("an expression divides by zero");
    }
    return value;
  }

  void push(long value) {
    if (size == values.length) {
      throw new MalformedData("an expression is too deep");
    }
    values[size++] = value;
  }

  long pop() {
    long value = peek(0);
    size--;
    return value;
  }

  long peek(int depth) {
    if (depth >= size) {
      throw new MalformedData("an expression lacks an operand");
    }
    return values[size - 1 - depth];
  }
}
