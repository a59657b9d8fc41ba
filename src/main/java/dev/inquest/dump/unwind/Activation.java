package dev.inquest.dump.unwind;

import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.Registers;

/**
 * A frame whose caller is wanted.
 *
 * @param interrupted whether it was stopped at any instruction, rather than at a call
 * @param calleeParameters the bytes of arguments that it pushed for its callee, on 32-bit Windows
 */
record Activation(Registers registers, Memory memory, boolean interrupted, long calleeParameters) {
  /** An address within the current instruction. A call may be the last of its function. */
  long instruction() {
    return interrupted ? registers.pc() : registers.pc() - 1;
  }

  long word(long address) {
    return memory.read(registers.arch().wrap(address), registers.arch().wordSize);
  }
}
