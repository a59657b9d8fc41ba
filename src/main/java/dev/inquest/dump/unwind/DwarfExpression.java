package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;

/** The part of DWARF's stack machine that call frame information uses. */
final class DwarfExpression {
  private static final int MOST_STEPS = 1000;

  private final Operands stack = new Operands();
  private final Activation frame;
  private final Cursor in;

  private DwarfExpression(Bytes code, Activation frame) {
    this.frame = frame;
    this.in = new Cursor(code, 0);
  }

  static long evaluate(Bytes code, Activation frame, long... pushed) {
    var machine = new DwarfExpression(code, frame);
    for (long value : pushed) {
      machine.stack.push(value);
    }
    for (int steps = 0; machine.in.hasMore(); steps++) {
      if (steps == MOST_STEPS) {
        throw new MalformedData("an expression does not end");
      }
      machine.step(machine.in.u8());
    }
    return machine.stack.pop();
  }

  private void step(int opcode) {
    switch (opcode) {
      case 0x13 -> stack.pop();
      case 0x16 -> rotate(2);
      case 0x17 -> rotate(3);
      case 0x28, 0x2f -> {
        int distance = (short) in.u16();
        if (opcode == 0x2f || stack.pop() != 0) {
          in.seek(in.position() + distance);
        }
      }
      case 0x96 -> {}
      default -> stack.push(value(opcode));
    }
  }

  private long value(int opcode) {
    if (opcode >= 0x30 && opcode <= 0x4f) {
      return opcode - 0x30L;
    } else if (opcode >= 0x70 && opcode <= 0x8f) {
      return frame.registers().get(opcode - 0x70) + in.sleb();
    }
    return switch (opcode) {
      case 0x06 -> frame.word(stack.pop());
      case 0x08 -> in.u8();
      case 0x09 -> (byte) in.u8();
      case 0x0a -> in.u16();
      case 0x0b -> (short) in.u16();
      case 0x0c -> in.u32();
      case 0x0d -> in.i32();
      case 0x0e, 0x0f -> in.u64();
      case 0x10 -> in.uleb();
      case 0x11 -> in.sleb();
      case 0x12 -> stack.peek(0);
      case 0x14 -> stack.peek(1);
      case 0x15 -> stack.peek(in.u8());
      case 0x19 -> Math.abs(stack.pop());
      case 0x1f -> -stack.pop();
      case 0x20 -> ~stack.pop();
      case 0x23 -> stack.pop() + in.uleb();
      case 0x92 -> frame.registers().get((int) in.uleb()) + in.sleb();
      case 0x94 -> frame.memory().read(stack.pop(), Math.clamp(in.u8(), 1, 8));
      default -> {
        long right = stack.pop();
        yield combine(opcode, stack.pop(), right);
      }
    };
  }

  private static long combine(int opcode, long left, long right) {
    return switch (opcode) {
      case 0x1a -> left & right;
      case 0x1b -> left / Operands.divisor(right);
      case 0x1c -> left - right;
      case 0x1d -> Long.remainderUnsigned(left, Operands.divisor(right));
      case 0x1e -> left * right;
      case 0x21 -> left | right;
      case 0x22 -> left + right;
      case 0x24 -> left << right;
      case 0x25 -> left >>> right;
      case 0x26 -> left >> right;
      case 0x27 -> left ^ right;
      case 0x29 -> left == right ? 1 : 0;
      case 0x2a -> left >= right ? 1 : 0;
      case 0x2b -> left > right ? 1 : 0;
      case 0x2c -> left <= right ? 1 : 0;
      case 0x2d -> left < right ? 1 : 0;
      case 0x2e -> left != right ? 1 : 0;
      default -> throw new MalformedData("unknown expression operator " + opcode);
    };
  }

  /** Moves the top value below the others of the top {@code count}. */
  private void rotate(int count) {
    long top = stack.pop();
    long second = stack.pop();
    if (count == 3) {
      long third = stack.pop();
      stack.push(top);
      stack.push(third);
    } else {
      stack.push(top);
    }
    stack.push(second);
  }
}
