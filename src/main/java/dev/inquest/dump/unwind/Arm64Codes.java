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
 * A run of arm64 unwind codes from {@code .xdata}, last instruction of the prologue first.
 *
 * @param own how many of the steps stand for instructions of this part of the function; the rest
 *     belong to the part that it is chained to
 */
record Arm64Codes(List<Arm64Step> steps, int own) {
  private static final int END = 0xe4;
  private static final int END_OF_PART = 0xe5;
  private static final int SAVE_NEXT = 0xe6;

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
    if (code < 0x20) {
      return release(16L * code);
    } else if (code < 0x40) {
      return new Load(19, 20, 0, 8L * (code & 0x1f));
    } else if (code < 0x80) {
      return new Load(FP, Arch.LR, 8L * (code & 0x3f), 0);
    } else if (code < 0xc0) {
      return new Load(FP, Arch.LR, 0, 8L * (code & 0x3f) + 8);
    } else if (code < 0xdf) {
      return twoBytes(code << 8 | in.u8());
    }
    return switch (code) {
      case 0xe0 -> release(16 * in.unsigned(3));
      case 0xe1 -> new FromFramePointer(0);
      case 0xe2 -> new FromFramePointer(8L * in.u8());
      case 0xe3, 0xec, 0xfc -> NOTHING;
      case 0xe7 -> anyRegister(in.u8(), in.u8());
      case 0xe9 -> new Arm64Step.MachineFrame();
      case 0xea -> new Arm64Step.WholeContext();
      default -> throw new MalformedData("unknown unwind code " + code);
    };
  }

  private static Arm64Step twoBytes(int code) {
    int register = 19 + (code >> 6 & 15);
    long offset = 8L * (code & 0x3f);
    long shortOffset = 8L * (code & 0x1f);
    return switch (code >> 9 & 15) {
      case 0, 1, 2, 3 -> release(16L * (code & 0x7ff));
      case 4, 5 -> new Load(register, register + 1, offset, 0);
      case 6, 7 -> new Load(register, register + 1, 0, offset + 8);
      case 8, 9 -> new Load(register, NONE, offset, 0);
      case 10 -> new Load(19 + (code >> 5 & 15), NONE, 0, shortOffset + 8);
      case 11 -> new Load(19 + 2 * (code >> 6 & 7), Arch.LR, offset, 0);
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
