package dev.inquest.dump.unwind;

import static dev.inquest.dump.unwind.Arm64Step.FP;
import static dev.inquest.dump.unwind.Arm64Step.NONE;
import static dev.inquest.dump.unwind.Arm64Step.NOTHING;
import static dev.inquest.dump.unwind.Arm64Step.release;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.unwind.Arm64Step.FromFramePointer;
import dev.inquest.dump.unwind.Arm64Step.Load;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of arm64 unwind codes from {@code .xdata}, last instruction of the prologue first. The
 * names are those of Microsoft's "ARM64 exception handling".
 *
 * @param own how many of the steps stand for instructions of this part of the function; the rest
 *     belong to the part that it is chained to
 */
record Arm64Codes(List<Arm64Step> steps, int own) {
  // Each is the first code of a range, whose low bits hold the operands.
  private static final int SAVE_R19R20_X = 0x20;
  private static final int SAVE_FPLR = 0x40;
  private static final int SAVE_FPLR_X = 0x80;
  private static final int ALLOC_M = 0xc0;
  private static final int ALLOC_Z = 0xdf;

  private static final int ALLOC_L = 0xe0;
  private static final int SET_FP = 0xe1;
  private static final int ADD_FP = 0xe2;
  private static final int NOP = 0xe3;
  private static final int END = 0xe4;
  private static final int END_OF_PART = 0xe5;
  private static final int SAVE_NEXT = 0xe6;
  private static final int SAVE_ANY_REG = 0xe7;
  private static final int MACHINE_FRAME = 0xe9;
  private static final int CONTEXT = 0xea;
  private static final int CLEAR_UNWOUND_TO_CALL = 0xec;
  private static final int PAC_SIGN_LR = 0xfc;

  static Arm64Codes read(Bytes codes, long start) {
    var steps = new ArrayList<Arm64Step>();
    int own = -1;
    int nextPairs = 0;
    for (var in = new Cursor(codes, start, true); in.hasMore(); ) {
      int code = in.u8();
      if (code == END) {
        break;
      } else if (code == END_OF_PART) {
        own = own < 0 ? steps.size() : own;
      } else if (code == SAVE_NEXT) {
        nextPairs++;
      } else {
        Arm64Step step = step(code, in);
        // Each save_next stands for the pair after the one that the following code names.
        for (; nextPairs > 0; nextPairs--) {
          steps.add(step instanceof Load load ? later(load, nextPairs) : NOTHING);
        }
        steps.add(step);
      }
    }
    return new Arm64Codes(steps, own < 0 ? steps.size() : own);
  }

  private static Arm64Step later(Load pair, int distance) {
    int first = pair.first() + 2 * distance;
    boolean integers = pair.first() != NONE && first < 28;
    return integers ? new Load(first, first + 1, pair.offset() + 16L * distance, 0) : NOTHING;
  }

  private static Arm64Step step(int code, Cursor in) {
    if (code < SAVE_R19R20_X) {
      return release(16L * code);
    } else if (code < SAVE_FPLR) {
      return new Load(19, 20, 0, 8L * (code & 0x1f));
    } else if (code < SAVE_FPLR_X) {
      return new Load(FP, Arch.LR, 8L * (code & 0x3f), 0);
    } else if (code < ALLOC_M) {
      return new Load(FP, Arch.LR, 0, 8L * (code & 0x3f) + 8);
    } else if (code < ALLOC_Z) {
      return twoBytes(code << 8 | in.u8());
    }
    return switch (code) {
      case ALLOC_L -> release(16 * in.unsigned(3));
      case SET_FP -> new FromFramePointer(0);
      case ADD_FP -> new FromFramePointer(8L * in.u8());
      case NOP, CLEAR_UNWOUND_TO_CALL, PAC_SIGN_LR -> NOTHING;
      case SAVE_ANY_REG -> anyRegister(in.u8(), in.u8());
      case MACHINE_FRAME -> new Arm64Step.MachineFrame();
      case CONTEXT -> new Arm64Step.WholeContext();
      default -> throw new MalformedData("unknown unwind code " + code);
    };
  }

  private static Arm64Step twoBytes(int code) {
    int register = 19 + (code >> 6 & 15);
    long offset = 8L * (code & 0x3f);
    long shortOffset = 8L * (code & 0x1f);
    return switch (code >> 9 & 15) {
      case 0, 1, 2, 3 -> release(16L * (code & 0x7ff)); // alloc_m
      case 4, 5 -> new Load(register, register + 1, offset, 0); // save_regp
      case 6, 7 -> new Load(register, register + 1, 0, offset + 8); // save_regp_x
      case 8, 9 -> new Load(register, NONE, offset, 0); // save_reg
      case 10 -> new Load(19 + (code >> 5 & 15), NONE, 0, shortOffset + 8); // save_reg_x
      case 11 -> new Load(19 + 2 * (code >> 6 & 7), Arch.LR, offset, 0); // save_lrpair
      // The rest save floating-point registers, where only the change of sp matters.
      case 13 -> release(offset + 8);
      case 15 -> release(shortOffset + 8);
      default -> NOTHING;
    };
  }

  private static Arm64Step anyRegister(int which, int where) {
    boolean pair = (which & 0x40) != 0;
    int first = where >> 6 == 0 ? which & 0x1f : NONE;
    int second = pair && first != NONE ? first + 1 : NONE;
    long units = where & 0x3f;
    return (which & 0x20) != 0
        ? new Load(first, second, 0, 16 * units + 16)
        : new Load(first, second, (pair ? 16 : 8) * units, 0);
  }
}
