package dev.inquest.dump.snapshot;

import java.util.Arrays;
import java.util.List;

/** A processor, with its registers numbered as DWARF numbers them. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Arch {
  X86("x86", 4, "eax ecx edx ebx esp ebp esi edi eip eflags", "eip esp ebp", "ebx ebp esi edi"),
  X64(
      "x86-64",
      8,
      "rax rdx rcx rbx rsi rdi rbp rsp r8 r9 r10 r11 r12 r13 r14 r15 rip rflags",
      "rip rsp rbp",
      "rbx rsi rdi rbp r12 r13 r14 r15"),
  ARM64(
      "arm64",
      8,
      "x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22 x23 x24"
          + " x25 x26 x27 x28 x29 x30 sp pc cpsr",
      "pc sp x29",
      "x19 x20 x21 x22 x23 x24 x25 x26 x27 x28 x29");

  /** The link register of arm64. */
  public static final int LR = 30;

  /** x86-64's general registers in the order of their encoding in instructions. */
  public static final String X64_ENCODING =
      "rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15";

  private static final int[] X64_NUMBERS = X64.numbers(X64_ENCODING);

  public final int wordSize;
  public final int pc;
  public final int sp;
  public final int fp;
  public final int flags;

  /** A bit for each register that is callee-saved in the System V or the Windows ABI. */
  final long preserved;

  private final String label;
  private final List<String> names;

  Arch(String label, int wordSize, String names, String pcSpFp, String calleeSaved) {
    this.label = label;
    this.wordSize = wordSize;
    this.names = List.of(names.split(" ", -1));
    int[] special = numbers(pcSpFp);
    pc = special[0];
    sp = special[1];
    fp = special[2];
    flags = pc + 1;
    preserved = Arrays.stream(numbers(calleeSaved)).mapToLong(number -> 1L << number).sum();
  }

  public String label() {
    return label;
  }

  /** By number. The flags come last, after the program counter. */
  public List<String> registerNames() {
    return names;
  }

  public int registerCount() {
    return names.size();
  }

  /** The number of each register in a list such as {@code "rax cs rip"}; -1 for one not tracked. */
  public int[] numbers(String list) {
    return Arrays.stream(list.split(" ", -1)).mapToInt(names::indexOf).toArray();
  }

  /** The number of the x86-64 register that instructions and Windows' unwind codes encode so. */
  public static int x64Number(int encoded) {
    return X64_NUMBERS[encoded];
  }

  /** Cuts a sum down to the width of an address. */
  public long wrap(long value) {
    return wordSize == 4 ? value & 0xffff_ffffL : value;
  }
}
