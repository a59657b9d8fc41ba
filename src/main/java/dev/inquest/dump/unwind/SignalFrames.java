package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import org.jspecify.annotations.Nullable;

/**
 * Linux's signal frames, told by the code that a handler returns to. musl's has no unwind rules,
 * and those of arm64's vdso, where it has any, skip the function that was interrupted.
 */
final class SignalFrames {
  /** The first 8 bytes of {@code mov rax, 15; syscall}. */
  private static final long X64_RETURN = 0x0f0000000fc0c748L;

  /** {@code mov x8, #139; svc #0}. */
  private static final long ARM64_RETURN = 0xd4000001_d2801168L;

  private static final int ARM64_REGISTERS = 312;
  private static final long FPSIMD_MAGIC = 0x46508001;

  private static final int[] X64_ORDER = {8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16};

  private SignalFrames() {}

  /** Stripped libraries lack the name, and it is what tells a handler from what it interrupted. */
  static String name(Arch arch) {
    return arch == Arch.ARM64 ? "__kernel_rt_sigreturn" : "__restore_rt";
  }

  static @Nullable Caller caller(Activation frame, AddressSpace space) {
    Arch arch = frame.registers().arch();
    Bytes code = space.bytesAt(frame.registers().pc());
    if (code.size() == 0 ? !holdsArm64Context(frame) : !isTrampoline(code, arch)) {
      return null;
    } else if (arch == Arch.X64) {
      Bytes saved = frame.memory().from(frame.registers().sp() + 40);
      return new Caller(new Registers(arch).load(saved, X64_ORDER), true);
    }
    // A siginfo_t, then the ucontext_t, whose registers follow the fault address.
    return new Caller(
        Registers.arm64(frame.memory().from(frame.registers().sp() + ARM64_REGISTERS)), true);
  }

  /**
   * For when the dump lacks the vdso, as qemu's do. The vector registers' record follows the
   * others, and the frame pointer leads to a copy of the saved one and of the link register.
   */
  private static boolean holdsArm64Context(Activation frame) {
    Registers registers = frame.registers();
    if (registers.arch() != Arch.ARM64 || !registers.has(Arch.ARM64.fp)) {
      return false;
    }
    Bytes saved = frame.memory().from(registers.sp() + ARM64_REGISTERS);
    Bytes record = frame.memory().from(registers.get(Arch.ARM64.fp));
    return saved.size() >= 284
        && saved.u32(280) == FPSIMD_MAGIC
        && record.size() >= 16
        && record.u64(0) == saved.u64(29 * 8)
        && record.u64(8) == saved.u64(30 * 8);
  }

  static boolean isTrampoline(Bytes code, Arch arch) {
    return arch != Arch.X86
        && code.size() >= 8
        && code.u64(0) == (arch == Arch.X64 ? X64_RETURN : ARM64_RETURN);
  }
}
