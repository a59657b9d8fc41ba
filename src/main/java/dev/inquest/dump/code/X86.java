package dev.inquest.dump.code;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.fast.FastFormatter;
import com.github.icedland.iced.x86.fmt.fast.FastStringOutput;
import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.unwind.AddressSpace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes a dump's x86 and x86-64 code. */
public final class X86 {
  private static final int LONGEST_INSTRUCTION = 15;

  /** In bytes. Decoding from the middle of an instruction resynchronises well within this. */
  private static final int RUN_UP = 160;

  private X86() {}

  /** Null for another processor, and where neither the dump nor a file has the code. */
  public static @Nullable Instruction at(AddressSpace space, long address) {
    Arch arch = space.snapshot().arch();
    Bytes code = space.bytesAt(address);
    if (arch == Arch.ARM64 || code.size() == 0) {
      return null;
    }
    byte[] bytes = code.toArray(0, (int) Math.min(code.size(), LONGEST_INSTRUCTION));
    Instruction instruction = new Decoder(8 * arch.wordSize, bytes, address).decode();
    return instruction.isInvalid() ? null : instruction;
  }

  /** The instructions that lead up to an address, from the earliest start that arrives there. */
  public static List<Instruction> before(AddressSpace space, long address) {
    for (long start = address - RUN_UP; start < address; start++) {
      var run = new ArrayList<Instruction>();
      long next = start;
      for (Instruction found;
          next < address && (found = at(space, next)) != null;
          next = found.getNextIP()) {
        run.add(found);
      }
      if (next == address) {
        return run;
      }
    }
    return List.of();
  }

  /** DWARF's number for the general register that contains an iced register; -1 for any other. */
  public static int number(Arch arch, int register) {
    if (!Register.isGPR(register)) {
      return -1;
    }
    int encoded = Register.getNumber(Register.getFullRegister(register));
    return arch == Arch.X64 ? Arch.x64Number(encoded) : encoded;
  }

  /** Null if the frame has lost it. The bases of fs and gs are never known; the others are 0. */
  public static @Nullable Long value(Registers registers, int register) {
    if (Register.isSegmentRegister(register)) {
      return register == Register.FS || register == Register.GS ? null : 0L;
    }
    int number = number(registers.arch(), register);
    int unused = 64 - 8 * Register.getSize(register);
    return registers.has(number) ? registers.get(number) << unused >>> unused : null;
  }

  /** In Intel's syntax. */
  public static String text(Instruction instruction) {
    var formatter = new FastFormatter();
    formatter.getOptions().setSpaceAfterOperandSeparator(true);
    formatter.getOptions().setUseHexPrefix(true);
    formatter.getOptions().setUppercaseHex(false);
    var text = new FastStringOutput();
    formatter.format(instruction, text);
    return text.toString();
  }
}
