package dev.inquest.dump.unwind;

import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;

/**
 * One step up a stack. A program counter that is unknown or 0 means that the stack ends.
 *
 * @param interrupted whether the step went through a signal or exception frame
 */
record Caller(Registers registers, boolean interrupted) {
  Caller(Registers registers) {
    this(registers, false);
  }

  /** The caller of a function that has not touched the stack, or has undone all that it did. */
  static Caller afterReturn(Activation frame, Registers restored) {
    Arch arch = restored.arch();
    long sp = restored.sp();
    Registers caller = restored.preserved();
    return new Caller(
        arch == Arch.ARM64
            ? caller.set(arch.pc, restored.get(Arch.LR)).set(arch.sp, sp)
            : caller.set(arch.pc, frame.word(sp)).set(arch.sp, sp + arch.wordSize));
  }

  boolean endsStack() {
    return !registers.has(registers.arch().pc) || (registers.pc() == 0 && !interrupted);
  }
}
