package dev.inquest.dump.snapshot;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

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

  /** Reads consecutive words into the registers named, as in {@code "rax cs rip"}. */
  public Registers load(Bytes words, String names) {
    int[] order = arch.numbers(names);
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

  /**
   * Only the callee-saved registers, which the caller has too unless an unwind rule says otherwise.
   */
  public Registers preserved() {
    return new Registers(arch, values.clone(), known & arch.preserved);
  }

  /** For a reader: the program counter and the stack and frame pointers first. */
  public Map<String, Long> named() {
    var named = new LinkedHashMap<String, Long>();
    IntStream first = IntStream.of(arch.pc, arch.sp, arch.fp);
    for (int register : IntStream.concat(first, IntStream.range(0, values.length)).toArray()) {
      if (has(register)) {
        named.putIfAbsent(arch.registerNames().get(register), values[register]);
      }
    }
    return named;
  }
}
