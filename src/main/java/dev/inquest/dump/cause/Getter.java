package dev.inquest.dump.cause;

import com.github.icedland.iced.x86.ConditionCode;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.code.X86;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.unwind.AddressSpace;
import java.util.HashMap;
import java.util.Map;

/**
 * Works out what a small x86-64 method, such as {@code what()}, returns for an object in a dump.
 * Each class keeps its text in its own way, and only that method knows where. Its instructions are
 * interpreted, never run; any but those of plain integer code end the attempt.
 */
final class Getter {
  private static final int MOST_STEPS = 1000;

  /** Beyond every process's memory. */
  private static final long STACK = 0x7fff_0000_0000_0000L;

  private final AddressSpace space;
  private final Registers registers = new Registers(Arch.X64);
  private final Map<Long, Byte> written = new HashMap<>();

  /**
   * The operands of the last comparison, moved to the top of the word so that size does not matter.
   */
  private long left;

  private long right;

  private Getter(AddressSpace space) {
    this.space = space;
  }

  /** Throws {@code MalformedData} if the result cannot be worked out. */
  static long call(AddressSpace space, long method, long object) {
    if (space.snapshot().arch() != Arch.X64) {
      throw new MalformedData("only x86-64 code is interpreted");
    }
    return new Getter(space).run(method, object);
  }

  private long run(long method, long object) {
    for (int register = 0; register < Arch.X64.pc; register++) {
      registers.set(register, 0);
    }
    set(space.snapshot().os() == Os.WINDOWS ? Register.RCX : Register.RDI, object);
    set(Register.RSP, STACK);
    push(0);
    long next = method;
    for (int steps = 0; next != 0; steps++) {
      Instruction instruction = steps < MOST_STEPS ? X86.at(space, next) : null;
      if (instruction == null) {
        throw new MalformedData("the method's code is missing, or it runs on");
      }
      next = step(instruction);
    }
    return get(Register.RAX);
  }

  /** Gives the address of the next instruction. */
  private long step(Instruction it) {
    switch (it.getMnemonic()) {
      case Mnemonic.NOP, Mnemonic.ENDBR64 -> {}
      case Mnemonic.MOV, Mnemonic.MOVZX -> write(it, read(it, 1));
      case Mnemonic.LEA -> write(it, address(it, 1));
      case Mnemonic.PUSH -> push(read(it, 0));
      case Mnemonic.POP -> write(it, pop());
      case Mnemonic.LEAVE -> {
        set(Register.RSP, get(Register.RBP));
        set(Register.RBP, pop());
      }
      case Mnemonic.CALL -> {
        long target = read(it, 0);
        push(it.getNextIP());
        return target;
      }
      case Mnemonic.JMP -> {
        return read(it, 0);
      }
      case Mnemonic.RET -> {
        return pop();
      }
      case Mnemonic.CMP -> compare(it, read(it, 0), read(it, 1));
      case Mnemonic.TEST -> compare(it, read(it, 0) & read(it, 1), 0);
      case Mnemonic.ADD -> result(it, read(it, 0) + read(it, 1));
      case Mnemonic.SUB -> {
        compare(it, read(it, 0), read(it, 1));
        write(it, read(it, 0) - read(it, 1));
      }
      case Mnemonic.INC -> result(it, read(it, 0) + 1);
      case Mnemonic.AND -> result(it, read(it, 0) & read(it, 1));
      case Mnemonic.OR -> result(it, read(it, 0) | read(it, 1));
      case Mnemonic.XOR -> result(it, read(it, 0) ^ read(it, 1));
      case Mnemonic.SHR -> result(it, read(it, 0) >>> read(it, 1));
      case Mnemonic.SHL -> result(it, read(it, 0) << read(it, 1));
      default -> {
        // What is left is conditional: a jump, a set or a move.
        boolean holds = holds(it.getConditionCode());
        if (it.isJccShortOrNear()) {
          return holds ? read(it, 0) : it.getNextIP();
        }
        write(it, it.getOpCount() == 1 ? (holds ? 1 : 0) : read(it, holds ? 1 : 0));
      }
    }
    return it.getNextIP();
  }

  private boolean holds(int condition) {
    return switch (condition) {
      case ConditionCode.E -> left == right;
      case ConditionCode.NE -> left != right;
      case ConditionCode.B -> Long.compareUnsigned(left, right) < 0;
      case ConditionCode.BE -> Long.compareUnsigned(left, right) <= 0;
      case ConditionCode.A -> Long.compareUnsigned(left, right) > 0;
      case ConditionCode.AE -> Long.compareUnsigned(left, right) >= 0;
      case ConditionCode.L -> left < right;
      case ConditionCode.LE -> left <= right;
      case ConditionCode.G -> left > right;
      case ConditionCode.GE -> left >= right;
      case ConditionCode.S -> left - right < 0;
      case ConditionCode.NS -> left - right >= 0;
      default -> throw new MalformedData("an instruction that is not interpreted");
    };
  }

  private void compare(Instruction it, long first, long second) {
    int unused = 64 - 8 * size(it, 0);
    left = first << unused;
    right = second << unused;
  }

  private void result(Instruction it, long value) {
    compare(it, value, 0);
    write(it, value);
  }

  private static int size(Instruction it, int operand) {
    return it.getOpKind(operand) == OpKind.REGISTER
        ? Register.getSize(it.getOpRegister(operand))
        : MemorySize.getSize(it.getMemorySize());
  }

  private long read(Instruction it, int operand) {
    return switch (it.getOpKind(operand)) {
      case OpKind.REGISTER -> get(it.getOpRegister(operand));
      case OpKind.NEAR_BRANCH64 -> it.getNearBranchTarget();
      // The stack protector's value is read from there, and only compared with itself.
      case OpKind.MEMORY ->
          it.getMemorySegment() == Register.FS ? 0 : load(address(it, operand), size(it, operand));
      case OpKind.IMMEDIATE8,
          OpKind.IMMEDIATE16,
          OpKind.IMMEDIATE32,
          OpKind.IMMEDIATE64,
          OpKind.IMMEDIATE8TO16,
          OpKind.IMMEDIATE8TO32,
          OpKind.IMMEDIATE8TO64,
          OpKind.IMMEDIATE32TO64 ->
          it.getImmediate(operand);
      default -> throw new MalformedData("an operand that is not interpreted");
    };
  }

  private void write(Instruction it, long value) {
    if (it.getOp0Kind() == OpKind.REGISTER) {
      set(it.getOp0Register(), value);
    } else {
      store(address(it, 0), size(it, 0), value);
    }
  }

  private long address(Instruction it, int operand) {
    Long address =
        it.getVirtualAddress(operand, 0, (register, _, _) -> X86.value(registers, register));
    if (address == null) {
      throw new MalformedData("an address that is not known");
    }
    return address;
  }

  private long get(int register) {
    Long value = X86.value(registers, register);
    if (value == null) {
      throw new MalformedData("a register that is not interpreted");
    }
    return value;
  }

  /** A write of 32 bits clears the upper half; a smaller one keeps the rest. */
  private void set(int register, long value) {
    int number = X86.number(Arch.X64, register);
    int size = Register.getSize(register);
    long mask = -1L >>> (64 - 8 * size);
    registers.set(number, (value & mask) | (size < 4 ? registers.get(number) & ~mask : 0));
  }

  private void push(long value) {
    set(Register.RSP, registers.sp() - 8);
    store(registers.sp(), 8, value);
  }

  private long pop() {
    set(Register.RSP, registers.sp() + 8);
    return load(registers.sp() - 8, 8);
  }

  private long load(long address, int size) {
    long value = 0;
    for (int i = 0; i < size; i++) {
      Byte own = written.get(address + i);
      value |=
          (long) (own != null ? Byte.toUnsignedInt(own) : space.bytesAt(address + i).u8(0))
              << (8 * i);
    }
    return value;
  }

  private void store(long address, int size, long value) {
    for (int i = 0; i < size; i++) {
      written.put(address + i, (byte) (value >>> (8 * i)));
    }
  }
}
