package dev.inquest.dump.unwind;

import dev.inquest.dump.minidump.Contexts;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;

/** What undoes one instruction of a prologue on Windows for arm64. */
sealed interface Arm64Step {
  int NONE = -1;
  int FP = 29;
  Arm64Step NOTHING = release(0);

  /** Loads one or two registers from {@code sp + offset}, then adds {@code released} to sp. */
  record Load(int first, int second, long offset, long released) implements Arm64Step {}

  /** Takes sp from the frame pointer. */
  record FromFramePointer(long offset) implements Arm64Step {}

  /** The stack holds sp and pc, as an exception left them. */
  record MachineFrame() implements Arm64Step {}

  /** The stack holds every register, as an exception left them. */
  record WholeContext() implements Arm64Step {}

  static Arm64Step release(long size) {
    return new Load(NONE, NONE, 0, size);
  }

  static Caller undo(Iterable<Arm64Step> steps, Activation frame) {
    Registers registers = frame.registers().copy();
    int spNumber = Arch.ARM64.sp;
    for (Arm64Step step : steps) {
      long sp = registers.sp();
      switch (step) {
        case Load(int first, int second, long offset, long released) -> {
          if (first >= 0 && first <= Arch.LR) {
            registers.set(first, frame.word(sp + offset));
          }
          if (second >= 0 && second <= Arch.LR) {
            registers.set(second, frame.word(sp + offset + 8));
          }
          registers.set(spNumber, sp + released);
        }
        case FromFramePointer(long offset) -> registers.set(spNumber, registers.get(FP) - offset);
        case MachineFrame _ -> {
          registers.set(Arch.ARM64.pc, frame.word(sp + 8)).set(spNumber, frame.word(sp));
          return new Caller(registers, true);
        }
        case WholeContext _ -> {
          return new Caller(Contexts.read(Arch.ARM64, frame.memory().from(sp)), true);
        }
      }
    }
    return Caller.afterReturn(frame, registers);
  }
}
