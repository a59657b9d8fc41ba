package dev.inquest.binary;

/** Tells return addresses from other numbers by the instruction before them. */
public final class CallSites {
  // x86 calls are E8 with a 32-bit offset, and FF with 2 in the reg field of its ModRM byte.
  private static final int CALL_RELATIVE = 0xe8;
  private static final int CALL_RELATIVE_SIZE = 5;
  private static final int CALL_INDIRECT = 0xff;
  private static final int LONGEST_CALL = 7;

  private CallSites() {}

  /** Whether {@link #followsCall} can tell for this processor. */
  public static boolean knows(Cpu cpu) {
    return cpu == Cpu.X86 || cpu == Cpu.X86_64 || cpu == Cpu.ARM64;
  }

  public static boolean followsCall(Binary binary, long address) {
    if (!knows(binary.cpu()) || !binary.isCode(address - 1)) {
      return false;
    }
    if (binary.cpu() == Cpu.ARM64) {
      Bytes code = binary.bytesAt(address - 4);
      return address % 4 == 0 && code.size() >= 4 && isArmCall(code.i32(0));
    }
    for (int length = 2; length <= LONGEST_CALL; length++) {
      Bytes code = binary.bytesAt(address - length);
      if (code.size() >= length && x86CallLength(code.slice(0, length)) == length) {
        return true;
      }
    }
    return false;
  }

  /** BL, or BLR with or without pointer authentication. */
  private static boolean isArmCall(int instruction) {
    return instruction >>> 26 == 0b100101 || (instruction & 0xfefff000) == 0xd63f0000;
  }

  private static int x86CallLength(Bytes code) {
    if (code.u8(0) == CALL_RELATIVE) {
      return CALL_RELATIVE_SIZE;
    }
    int modRm = code.u8(1);
    if (code.u8(0) != CALL_INDIRECT || (modRm >> 3 & 7) != 2) {
      return 0;
    }
    int mode = modRm >> 6;
    boolean hasSib = mode != 3 && (modRm & 7) == 4;
    int base = (hasSib && code.size() > 2 ? code.u8(2) : modRm) & 7;
    int displacement = mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0;
    return 2 + (hasSib ? 1 : 0) + displacement;
  }
}
