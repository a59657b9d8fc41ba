package dev.inquest.dump.snapshot;

import java.util.List;

/** A processor, with its registers numbered as DWARF numbers them. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Arch {
  X86("x86", 4, "eax ecx edx ebx esp ebp esi edi eip eflags", 8, 4, 5, 0b1110_1000L),
  X64(
      "x86-64",
      8,
      "rax rdx rcx rbx rsi rdi rbp rsp r8 r9 r10 r11 r12 r13 r14 r15 rip rflags",
      16,
      7,
      6,
      0b1111_0000_0111_1000L),
  ARM64(
      "arm64",
      8,
      "x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22 x23 x24"
          + " x25 x26 x27 x28 x29 x30 sp pc cpsr",
      32,
      31,
      29,
      0x3ff8_0000L);

  /** The link register of arm64. */
  public static final int LR = 30;

  public final int wordSize;
  public final int pc;
  public final int sp;
  public final int fp;

  /** A bit for each register that a call leaves as it was, on some system or other. */
  final long preserved;

  private final String label;
  private final List<String> names;

  Arch(String label, int wordSize, String names, int pc, int sp, int fp, long preserved) {
    this.label = label;
    this.wordSize = wordSize;
    this.names = List.of(names.split(" ", -1));
    this.pc = pc;
    this.sp = sp;
    this.fp = fp;
    this.preserved = preserved;
  }

  public String label() {
    return label;
  }

  /** By number. The flags come last, after the program counter. */
  public List<String> registerNames() {
    return names;
  }

  public int registerCount() {
    return pc + 2;
  }

  /** Cuts a sum down to the width of an address. */
  public long wrap(long value) {
    return wordSize == 4 ? value & 0xffff_ffffL : value;
  }
}
