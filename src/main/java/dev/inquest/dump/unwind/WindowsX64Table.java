package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.binary.Pe;
import dev.inquest.binary.PeFunctions;
import dev.inquest.binary.PeFunctions.Entry;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import org.jspecify.annotations.Nullable;

/**
 * The unwind codes of 64-bit Windows, which undo a function's prologue step by step: Microsoft's
 * "x64 exception handling". An {@code UNWIND_INFO} is four bytes of header, then codes in two-byte
 * slots. A code's first byte is its offset in the prologue; its second holds the operation and a
 * four-bit operand.
 */
final class WindowsX64Table implements UnwindTable {

  private static final int SP = Arch.X64.sp;

  private static final int LONGEST_CHAIN = 32;
  private static final int LONGEST_EPILOGUE = 32;

  // Offsets in UNWIND_INFO.
  private static final int FLAGS = 0;
  private static final int PROLOGUE_SIZE = 1;
  private static final int SLOT_COUNT = 2;
  private static final int FRAME_REGISTER = 3;
  private static final int CODES = 4;

  private static final int UNW_FLAG_CHAININFO = 4;

  /** The offset of the unwind data's address in a RUNTIME_FUNCTION. */
  private static final int UNWIND_ADDRESS = 8;

  /** In a machine frame, rsp comes after rip, cs and rflags. */
  private static final int MACHINE_FRAME_SP = 24;

  private static final int UWOP_PUSH_NONVOL = 0;
  private static final int UWOP_ALLOC_LARGE = 1;
  private static final int UWOP_ALLOC_SMALL = 2;
  private static final int UWOP_SET_FPREG = 3;
  private static final int UWOP_SAVE_NONVOL = 4;
  private static final int UWOP_SAVE_NONVOL_FAR = 5;
  private static final int UWOP_SPARE_CODE = 7;
  private static final int UWOP_SAVE_XMM128 = 8;
  private static final int UWOP_SAVE_XMM128_FAR = 9;
  private static final int UWOP_PUSH_MACHFRAME = 10;

  // The instructions that an epilogue may hold.
  private static final int REX = 0x40;
  private static final int REX_W = 8;
  private static final int POP = 0x58;
  private static final int RET_AND_POP = 0xc2;
  private static final int RET = 0xc3;
  private static final int JMP_NEAR = 0xe9;
  private static final int JMP_SHORT = 0xeb;
  private static final int BND = 0xf2;
  private static final int REP = 0xf3;
  private static final int INDIRECT = 0xff;
  private static final int MODRM_JMP = 0x20;
  private static final int MODRM_JMP_RIP = 0x25;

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
        unwind = info.u32(UNWIND_ADDRESS);
      } else if (undo(info, executed, frame, registers)) {
        return new Caller(registers, true);
      } else if (!isChained(info)) {
        return Caller.afterReturn(frame, registers);
      } else {
        unwind = info.u32(CODES + 2L * ((info.u8(SLOT_COUNT) + 1) & ~1) + UNWIND_ADDRESS);
      }
      executed = Long.MAX_VALUE;
    }
    throw new MalformedData("chained unwind data does not end");
  }

  /** Returns whether the codes held a machine frame, which gives the caller by itself. */
  private static boolean undo(Bytes info, long executed, Activation frame, Registers registers) {
    long frameBase = frameBase(info, executed, registers);
    long end = CODES + 2L * info.u8(SLOT_COUNT);
    for (long at = CODES; at < end; at += 2L * slots(info.u8(at + 1))) {
      if (info.u8(at) > executed) {
        continue;
      }
      int detail = info.u8(at + 1) >> 4;
      long sp = registers.sp();
      switch (info.u8(at + 1) & 15) {
        case UWOP_PUSH_NONVOL ->
            registers.set(Arch.x64Number(detail), frame.word(sp)).set(SP, sp + 8);
        case UWOP_ALLOC_LARGE ->
            registers.set(SP, sp + (detail == 0 ? 8L * info.u16(at + 2) : info.u32(at + 2)));
        case UWOP_ALLOC_SMALL -> registers.set(SP, sp + 8L * detail + 8);
        case UWOP_SET_FPREG -> registers.set(SP, frameBase);
        case UWOP_SAVE_NONVOL ->
            registers.set(Arch.x64Number(detail), frame.word(frameBase + 8L * info.u16(at + 2)));
        case UWOP_SAVE_NONVOL_FAR ->
            registers.set(Arch.x64Number(detail), frame.word(frameBase + info.u32(at + 2)));
        case UWOP_PUSH_MACHFRAME -> {
          long machine = sp + (detail == 0 ? 0 : 8);
          registers
              .set(Arch.X64.pc, frame.word(machine))
              .set(SP, frame.word(machine + MACHINE_FRAME_SP));
          return true;
        }
        default -> {} // Vector registers, and the places of epilogues.
      }
    }
    return false;
  }

  /** What saved registers are relative to: the stack pointer as the prologue left it. */
  private static long frameBase(Bytes info, long executed, Registers registers) {
    int register = info.u8(FRAME_REGISTER) & 15;
    long end = CODES + 2L * info.u8(SLOT_COUNT);
    for (long at = CODES; at < end; at += 2L * slots(info.u8(at + 1))) {
      if ((info.u8(at + 1) & 15) == UWOP_SET_FPREG && info.u8(at) > executed) {
        return registers.sp();
      }
    }
    return register == 0
        ? registers.sp()
        : registers.get(Arch.x64Number(register)) - 16L * (info.u8(FRAME_REGISTER) >> 4);
  }

  private static int slots(int code) {
    return switch (code & 15) {
      case UWOP_ALLOC_LARGE -> code >> 4 == 0 ? 2 : 3;
      case UWOP_SAVE_NONVOL, UWOP_SAVE_XMM128 -> 2;
      case UWOP_SAVE_NONVOL_FAR, UWOP_SPARE_CODE, UWOP_SAVE_XMM128_FAR -> 3;
      default -> 1;
    };
  }

  /** The codes do not describe epilogues; those are told by their form: pops, then a way out. */
  private @Nullable Caller finishEpilogue(Activation frame, long rva) {
    Bytes code = at(rva);
    Registers registers = frame.registers().copy();
    for (int at = 0; at < LONGEST_EPILOGUE && code.has(at, 1); at++) {
      int prefix = (code.u8(at) & 0xf0) == REX && code.has(at, 2) ? code.u8(at++) : 0;
      int opcode = code.u8(at);
      if ((opcode & 0xf8) == POP) {
        long sp = registers.sp();
        registers
            .set(Arch.x64Number((opcode & 7) | (prefix & 1) << 3), frame.word(sp))
            .set(SP, sp + 8);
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
      case RET_AND_POP, RET -> true;
      case BND, REP -> code.u8(1) == RET;
      case JMP_NEAR -> popped || startsFunction(rva + 5 + code.i32(1));
      case JMP_SHORT -> popped || startsFunction(rva + 2 + (byte) code.u8(1));
      // A tail call through a register has a prefix that a switch's jump lacks.
      case INDIRECT ->
          code.u8(1) == MODRM_JMP_RIP
              || ((prefix & REX_W) != 0 && (code.u8(1) & 0x38) == MODRM_JMP);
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
    boolean inheritsFrame = info.u8(PROLOGUE_SIZE) == 0 && info.u8(SLOT_COUNT) != 0;
    return !isChained(info) && !inheritsFrame;
  }

  private static boolean isChained(Bytes info) {
    return (info.u8(FLAGS) >> 3 & UNW_FLAG_CHAININFO) != 0;
  }

  private Bytes at(long rva) {
    return pe.bytesAt(pe.imageBase() + rva);
  }
}
