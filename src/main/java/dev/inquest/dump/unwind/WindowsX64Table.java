package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.binary.Pe;
import dev.inquest.binary.PeFunctions;
import dev.inquest.binary.PeFunctions.Entry;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import org.jspecify.annotations.Nullable;

/** The unwind codes of 64-bit Windows, which undo a function's prologue step by step. */
final class WindowsX64Table implements UnwindTable {
  /** DWARF's number for each register, by the number that instructions use. */
  private static final int[] REGISTERS = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};

  private static final int SP = Arch.X64.sp;
  private static final int SET_FRAME = 3;
  private static final int CHAINED = 4;
  private static final int LONGEST_CHAIN = 32;
  private static final int LONGEST_EPILOGUE = 32;

  private final Pe pe;
  private final PeFunctions functions;

  WindowsX64Table(Pe pe) {
    this.pe = pe;
    this.functions = pe.functions();
  }

  @Override
  public @Nullable Caller caller(Activation frame, long base) {
    long rva = frame.instruction() - base;
    Registers registers = frame.registers().copy();
    Entry function = functions.at(rva).orElse(null);
    if (function == null) {
      // Only leaf functions may go without an entry.
      return frame.interrupted() ? Caller.afterReturn(frame, registers) : null;
    }
    Caller fromEpilogue = frame.interrupted() ? finishEpilogue(frame, rva) : null;
    if (fromEpilogue != null) {
      return fromEpilogue;
    }
    long executed = registers.pc() - base - function.start();
    long unwind = function.unwind();
    for (int link = 0; link < LONGEST_CHAIN; link++) {
      Bytes info = at(unwind & ~1);
      if ((unwind & 1) != 0) {
        unwind = info.u32(8);
      } else if (undo(info, executed, frame, registers)) {
        return new Caller(registers, true);
      } else if ((info.u8(0) >> 3 & CHAINED) == 0) {
        return Caller.afterReturn(frame, registers);
      } else {
        unwind = info.u32(4 + 2L * ((info.u8(2) + 1) & ~1) + 8);
      }
      executed = Long.MAX_VALUE;
    }
    throw new MalformedData("chained unwind data does not end");
  }

  /** Returns whether the codes held a machine frame, which gives the caller by itself. */
  private static boolean undo(Bytes info, long executed, Activation frame, Registers registers) {
    long frameBase = frameBase(info, executed, registers);
    long end = 4 + 2L * info.u8(2);
    for (long at = 4; at < end; at += 2L * slots(info.u8(at + 1))) {
      if (info.u8(at) > executed) {
        continue;
      }
      int detail = info.u8(at + 1) >> 4;
      long sp = registers.sp();
      switch (info.u8(at + 1) & 15) {
        case 0 -> registers.set(REGISTERS[detail], frame.word(sp)).set(SP, sp + 8);
        case 1 -> registers.set(SP, sp + (detail == 0 ? 8L * info.u16(at + 2) : info.u32(at + 2)));
        case 2 -> registers.set(SP, sp + 8L * detail + 8);
        case SET_FRAME -> registers.set(SP, frameBase);
        case 4 -> registers.set(REGISTERS[detail], frame.word(frameBase + 8L * info.u16(at + 2)));
        case 5 -> registers.set(REGISTERS[detail], frame.word(frameBase + info.u32(at + 2)));
        case 10 -> {
          long machine = sp + (detail == 0 ? 0 : 8);
          registers.set(Arch.X64.pc, frame.word(machine)).set(SP, frame.word(machine + 24));
          return true;
        }
        default -> {} // Vector registers, and the places of epilogues.
      }
    }
    return false;
  }

  /** What saved registers are relative to: the stack pointer as the prologue left it. */
  private static long frameBase(Bytes info, long executed, Registers registers) {
    int register = info.u8(3) & 15;
    long end = 4 + 2L * info.u8(2);
    for (long at = 4; at < end; at += 2L * slots(info.u8(at + 1))) {
      if ((info.u8(at + 1) & 15) == SET_FRAME && info.u8(at) > executed) {
        return registers.sp();
      }
    }
    return register == 0
        ? registers.sp()
        : registers.get(REGISTERS[register]) - 16L * (info.u8(3) >> 4);
  }

  private static int slots(int code) {
    return switch (code & 15) {
      case 1 -> code >> 4 == 0 ? 2 : 3;
      case 4, 8 -> 2;
      case 5, 7, 9 -> 3;
      default -> 1;
    };
  }

  /** The codes do not describe epilogues; those are told by their form: pops, then a way out. */
  private @Nullable Caller finishEpilogue(Activation frame, long rva) {
    Bytes code = at(rva);
    Registers registers = frame.registers().copy();
    for (int at = 0; at < LONGEST_EPILOGUE && code.has(at, 1); at++) {
      int prefix = (code.u8(at) & 0xf0) == 0x40 && code.has(at, 2) ? code.u8(at++) : 0;
      int opcode = code.u8(at);
      if ((opcode & 0xf8) == 0x58) {
        long sp = registers.sp();
        registers.set(REGISTERS[(opcode & 7) | (prefix & 1) << 3], frame.word(sp)).set(SP, sp + 8);
      } else {
        boolean popped = registers.sp() != frame.registers().sp();
        return leaves(code.from(at), prefix, rva + at, popped)
            ? Caller.afterReturn(frame, registers)
            : null;
      }
    }
    return null;
  }

  private boolean leaves(Bytes code, int prefix, long rva, boolean popped) {
    return switch (code.u8(0)) {
      case 0xc2, 0xc3 -> true;
      case 0xf2, 0xf3 -> code.u8(1) == 0xc3;
      case 0xe9 -> popped || startsFunction(rva + 5 + code.i32(1));
      case 0xeb -> popped || startsFunction(rva + 2 + (byte) code.u8(1));
      // A tail call through a register has a prefix that a switch's jump lacks.
      case 0xff -> code.u8(1) == 0x25 || ((prefix & 8) != 0 && (code.u8(1) & 0x38) == 0x20);
      default -> false;
    };
  }

  /** Otherwise a jump stays within its function, or goes to a cold part that shares its frame. */
  private boolean startsFunction(long rva) {
    Entry entry = functions.at(rva).orElse(null);
    if (entry == null) {
      return true;
    } else if (entry.start() != rva || (entry.unwind() & 1) != 0) {
      return false;
    }
    Bytes info = at(entry.unwind());
    boolean inheritsFrame = info.u8(1) == 0 && info.u8(2) != 0;
    return (info.u8(0) >> 3 & CHAINED) == 0 && !inheritsFrame;
  }

  private Bytes at(long rva) {
    return pe.bytesAt(pe.imageBase() + rva);
  }
}
