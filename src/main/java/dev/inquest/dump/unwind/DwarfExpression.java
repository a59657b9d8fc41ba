package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;

/** The part of DWARF's stack machine that call frame information uses: DWARF 5, section 2.5. */
final class DwarfExpression {
  private static final int MOST_STEPS = 1000;

  private static final int DW_OP_DEREF = 0x06;
  private static final int DW_OP_CONST1U = 0x08;
  private static final int DW_OP_CONST1S = 0x09;
  private static final int DW_OP_CONST2U = 0x0a;
  private static final int DW_OP_CONST2S = 0x0b;
  private static final int DW_OP_CONST4U = 0x0c;
  private static final int DW_OP_CONST4S = 0x0d;
  private static final int DW_OP_CONST8U = 0x0e;
  private static final int DW_OP_CONST8S = 0x0f;
  private static final int DW_OP_CONSTU = 0x10;
  private static final int DW_OP_CONSTS = 0x11;
  private static final int DW_OP_DUP = 0x12;
  private static final int DW_OP_DROP = 0x13;
  private static final int DW_OP_OVER = 0x14;
  private static final int DW_OP_PICK = 0x15;
  private static final int DW_OP_SWAP = 0x16;
  private static final int DW_OP_ROT = 0x17;
  private static final int DW_OP_ABS = 0x19;
  private static final int DW_OP_AND = 0x1a;
  private static final int DW_OP_DIV = 0x1b;
  private static final int DW_OP_MINUS = 0x1c;
  private static final int DW_OP_MOD = 0x1d;
  private static final int DW_OP_MUL = 0x1e;
  private static final int DW_OP_NEG = 0x1f;
  private static final int DW_OP_NOT = 0x20;
  private static final int DW_OP_OR = 0x21;
  private static final int DW_OP_PLUS = 0x22;
  private static final int DW_OP_PLUS_UCONST = 0x23;
  private static final int DW_OP_SHL = 0x24;
  private static final int DW_OP_SHR = 0x25;
  private static final int DW_OP_SHRA = 0x26;
  private static final int DW_OP_XOR = 0x27;
  private static final int DW_OP_BRA = 0x28;
  private static final int DW_OP_EQ = 0x29;
  private static final int DW_OP_GE = 0x2a;
  private static final int DW_OP_GT = 0x2b;
  private static final int DW_OP_LE = 0x2c;
  private static final int DW_OP_LT = 0x2d;
  private static final int DW_OP_NE = 0x2e;
  private static final int DW_OP_SKIP = 0x2f;
  private static final int DW_OP_LIT0 = 0x30;
  private static final int DW_OP_LIT31 = 0x4f;
  private static final int DW_OP_BREG0 = 0x70;
  private static final int DW_OP_BREG31 = 0x8f;
  private static final int DW_OP_BREGX = 0x92;
  private static final int DW_OP_DEREF_SIZE = 0x94;
  private static final int DW_OP_NOP = 0x96;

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
      case DW_OP_DROP -> stack.pop();
      case DW_OP_SWAP -> rotate(2);
      case DW_OP_ROT -> rotate(3);
      case DW_OP_BRA, DW_OP_SKIP -> {
        int distance = (short) in.u16();
        if (opcode == DW_OP_SKIP || stack.pop() != 0) {
          in.seek(in.position() + distance);
        }
      }
      case DW_OP_NOP -> {}
      default -> stack.push(value(opcode));
    }
  }

  private long value(int opcode) {
    if (opcode >= DW_OP_LIT0 && opcode <= DW_OP_LIT31) {
      return opcode - (long) DW_OP_LIT0;
    } else if (opcode >= DW_OP_BREG0 && opcode <= DW_OP_BREG31) {
      return frame.registers().get(opcode - DW_OP_BREG0) + in.sleb();
    }
    return switch (opcode) {
      case DW_OP_DEREF -> frame.word(stack.pop());
      case DW_OP_CONST1U -> in.u8();
      case DW_OP_CONST1S -> (byte) in.u8();
      case DW_OP_CONST2U -> in.u16();
      case DW_OP_CONST2S -> (short) in.u16();
      case DW_OP_CONST4U -> in.u32();
      case DW_OP_CONST4S -> in.i32();
      case DW_OP_CONST8U, DW_OP_CONST8S -> in.u64();
      case DW_OP_CONSTU -> in.uleb();
      case DW_OP_CONSTS -> in.sleb();
      case DW_OP_DUP -> stack.peek(0);
      case DW_OP_OVER -> stack.peek(1);
      case DW_OP_PICK -> stack.peek(in.u8());
      case DW_OP_ABS -> Math.abs(stack.pop());
      case DW_OP_NEG -> -stack.pop();
      case DW_OP_NOT -> ~stack.pop();
      case DW_OP_PLUS_UCONST -> stack.pop() + in.uleb();
      case DW_OP_BREGX -> frame.registers().get((int) in.uleb()) + in.sleb();
      case DW_OP_DEREF_SIZE -> frame.memory().read(stack.pop(), Math.clamp(in.u8(), 1, 8));
      default -> {
        long right = stack.pop();
        yield combine(opcode, stack.pop(), right);
      }
    };
  }

  private static long combine(int opcode, long left, long right) {
    return switch (opcode) {
      case DW_OP_AND -> left & right;
      case DW_OP_DIV -> left / Operands.divisor(right);
      case DW_OP_MINUS -> left - right;
      case DW_OP_MOD -> Long.remainderUnsigned(left, Operands.divisor(right));
      case DW_OP_MUL -> left * right;
      case DW_OP_OR -> left | right;
      case DW_OP_PLUS -> left + right;
      case DW_OP_SHL -> left << right;
      case DW_OP_SHR -> left >>> right;
      case DW_OP_SHRA -> left >> right;
      case DW_OP_XOR -> left ^ right;
      case DW_OP_EQ -> left == right ? 1 : 0;
      case DW_OP_GE -> left >= right ? 1 : 0;
      case DW_OP_GT -> left > right ? 1 : 0;
      case DW_OP_LE -> left <= right ? 1 : 0;
      case DW_OP_LT -> left < right ? 1 : 0;
      case DW_OP_NE -> left != right ? 1 : 0;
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
