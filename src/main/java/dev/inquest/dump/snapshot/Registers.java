package dev.inquest.dump.snapshot;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import java.util.LinkedHashMap;
import java.util.Map;

/** The registers of one frame. Beyond the innermost frame, only some are known. */
public final class Registers {
  private final Arch arch;
  private final long[] values;
  private long known;

  public Registers(Arch arch) {
    this(arch, new long[arch.registerCount()], 0);
  }

  private Registers(Arch arch, long[] values, long known) {
    this.arch = arch;
    this.values = values;
    this.known = known;
  }

  /** Reads consecutive words into the registers that {@code order} names; -1 skips a word. */
  public Registers load(Bytes words, int... order) {
    for (int i = 0; i < order.length; i++) {
      set(order[i], arch.wordSize == 4 ? words.u32(4L * i) : words.u64(8L * i));
    }
    return this;
  }

  /** Reads x0 to x30, sp and pc, which every system stores in that order. */
  public static Registers arm64(Bytes words) {
    var registers = new Registers(Arch.ARM64);
    for (int i = 0; i <= Arch.ARM64.pc; i++) {
      registers.set(i, words.u64(8L * i));
    }
    return registers;
  }

  public Arch arch() {
    return arch;
  }

  public boolean has(int register) {
    return register >= 0 && register < values.length && (known >> register & 1) != 0;
  }

  public long get(int register) {
    if (!has(register)) {
      throw new MalformedData("register " + register + " is not known");
    }
    return values[register];
  }

  /** Registers that are not tracked, such as vector registers, are ignored. */
  public Registers set(int register, long value) {
    if (register >= 0 && register < values.length) {
      values[register] = arch.wrap(value);
      known |= 1L << register;
    }
    return this;
  }

  public void forget(int register) {
    if (has(register)) {
      known &= ~(1L << register);
    }
  }

  public long pc() {
    return get(arch.pc);
  }

  public long sp() {
    return get(arch.sp);
  }

  public Registers copy() {
    return new Registers(arch, values.clone(), known);
  }

  /** What the caller had, unless the unwind rules say otherwise. */
  public Registers preserved() {
    return new Registers(arch, values.clone(), known & arch.preserved);
  }

  /** For a reader: the program counter and the stack and frame pointers first. */
  public Map<String, Long> named() {
    var named = new LinkedHashMap<String, Long>();
    for (int i = -3; i < values.length; i++) {
      int register = i == -3 ? arch.pc : i == -2 ? arch.sp : i == -1 ? arch.fp : i;
      if (has(register)) {
        named.putIfAbsent(arch.registerNames().get(register), values[register]);
      }
    }
    return named;
  }
}
