package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import org.jspecify.annotations.Nullable;

/**
 * Linux's signal frames, recognised by the code that a handler returns to. musl's has no unwind
 * rules, and those of arm64's vdso, where it has any, skip the function that was interrupted.
 */
final class SignalFrames {
  /** The first 8 bytes of {@code mov rax, 15; syscall}. */
  private static final long X64_RETURN = 0x0f0000000fc0c748L;

  /** {@code mov x8, #139; svc #0}. */
  private static final long ARM64_RETURN = 0xd4000001_d2801168L;

  // Offsets from sp in the kernel's rt_sigframe; see asm/sigcontext.h.
  private static final int X64_REGISTERS = 40;
  private static final int ARM64_REGISTERS = 312;

  /** The offset from arm64's registers of the vector registers' record, and its first word. */
  private static final int FPSIMD = 280;

  private static final long FPSIMD_MAGIC = 0x46508001;
  private static final String X64_ORDER =
      "r8 r9 r10 r11 r12 r13 r14 r15 rdi rsi rbp rbx rdx rax rcx rsp rip";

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
      Bytes saved = frame.memory().from(frame.registers().sp() + X64_REGISTERS);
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
    return saved.has(FPSIMD, 4)
        && saved.u32(FPSIMD) == FPSIMD_MAGIC
        && record.size() >= 16
        && record.u64(0) == saved.u64(8L * Arch.ARM64.fp)
        && record.u64(8) == saved.u64(8L * Arch.LR);
  }

  static boolean isTrampoline(Bytes code, Arch arch) {
    return arch != Arch.X86
        && code.size() >= 8
        && code.u64(0) == (arch == Arch.X64 ? X64_RETURN : ARM64_RETURN);
  }
}
