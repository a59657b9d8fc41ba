package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;

/** Windows' CONTEXT structures, in which every minidump keeps registers. */
public final class Contexts {
  private Contexts() {}

  public static Registers read(Arch arch, Bytes context) {
    int flags = arch.pc + 1;
    return switch (arch) {
      case X86 -> new Registers(arch).load(context.from(156), 7, 6, 3, 2, 1, 0, 5, 8, -1, 9, 4);
      case X64 ->
          new Registers(arch)
              .load(context.from(120), 0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15, 16)
              .set(flags, context.u32(68));
      case ARM64 -> {
        boolean breakpadLayout = context.i32(0) < 0;
        yield Registers.arm64(context.from(8)).set(flags, context.u32(breakpadLayout ? 272 : 4));
      }
    };
  }
}
