package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;

/** Windows' CONTEXT structures (winnt.h), in which every minidump keeps registers. */
public final class Contexts {

  // Offsets in each CONTEXT.
  private static final int X86_EDI = 156;
  private static final int X64_EFLAGS = 68;
  private static final int X64_RAX = 120;
  private static final int ARM64_CPSR = 4;
  private static final int ARM64_X0 = 8;
  private static final int BREAKPAD_ARM64_CPSR = 272;

  private static final int X86_SIZE = 716;
  private static final int ARM64_SIZE = 912;
  private static final int BREAKPAD_ARM64_SIZE = 796;

  private Contexts() {}

  public static Registers read(Arch arch, Bytes context) {
    return switch (arch) {
      case X86 ->
          new Registers(arch)
              .load(context.from(X86_EDI), "edi esi ebx edx ecx eax ebp eip cs eflags esp");
      case X64 ->
          new Registers(arch)
              .load(context.from(X64_RAX), Arch.X64_ENCODING + " rip")
              .set(arch.flags, context.u32(X64_EFLAGS));
      case ARM64 -> {
        // Breakpad's own, older layout sets the top bit of the flags that start the structure.
        int cpsr = context.i32(0) < 0 ? BREAKPAD_ARM64_CPSR : ARM64_CPSR;
        yield Registers.arm64(context.from(ARM64_X0)).set(arch.flags, context.u32(cpsr));
      }
    };
  }

  /** For a dump that has lost the stream that names its processor. */
  static Arch guessArch(long contextSize) {
    if (contextSize == X86_SIZE) {
      return Arch.X86;
    }
    return contextSize == ARM64_SIZE || contextSize == BREAKPAD_ARM64_SIZE ? Arch.ARM64 : Arch.X64;
  }
}
