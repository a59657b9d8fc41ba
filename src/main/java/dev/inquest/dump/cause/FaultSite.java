package dev.inquest.dump.cause;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.info.InstructionInfoFactory;
import com.github.icedland.iced.x86.info.OpAccess;
import com.github.icedland.iced.x86.info.UsedMemory;
import dev.inquest.binary.Bytes;
import dev.inquest.dump.code.X86;
import dev.inquest.dump.snapshot.Fault;
import dev.inquest.dump.snapshot.LinuxSignals;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.unwind.AddressSpace;
import dev.inquest.dump.unwind.WalkedFrame;
import dev.inquest.model.Frame;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The instruction that faulted, and what was wrong with its operands.
 *
 * @param fault with the address and the kind of access, where the instruction tells them
 * @param registers at the fault, which for a signal handler's dump are not the thread's own
 * @param badRegister such as {@code rdi = 0x0}
 */
public record FaultSite(
    Fault fault, Registers registers, @Nullable String instruction, @Nullable String badRegister) {
  // In Linux's x86-64 signal frame.
  private static final int TRAP_NUMBER = 200;
  private static final int PAGE_FAULT_ADDRESS = 216;
  private static final int PAGE_FAULT = 14;

  /** Null unless the processor raised a fault on this stack. */
  public static @Nullable FaultSite of(AddressSpace space, Fault fault, List<WalkedFrame> stack) {
    // A handler that raises a signal of its own leaves the first fault in its signal frame.
    for (int i = stack.size() - 1; i > 0; i--) {
      FaultSite first = handled(space, stack.subList(i - 1, stack.size()));
      if (first != null) {
        return first;
      }
    }
    return fault.isRaisedByCpu() ? at(space, fault, stack) : null;
  }

  private static @Nullable FaultSite handled(AddressSpace space, List<WalkedFrame> stack) {
    Registers trampoline = stack.getFirst().registers();
    if (trampoline == null || !"__restore_rt".equals(stack.getFirst().frame().function())) {
      return null;
    }
    Bytes context = space.bytesAt(trampoline.sp());
    if (!context.has(PAGE_FAULT_ADDRESS, 8) || context.u64(TRAP_NUMBER) != PAGE_FAULT) {
      return null;
    }
    Fault plain = Objects.requireNonNull(LinuxSignals.fault(LinuxSignals.SIGSEGV));
    var fault = new Fault(plain.name(), plain.meaning(), context.u64(PAGE_FAULT_ADDRESS), null);
    FaultSite site = at(space, fault, stack.subList(1, stack.size()));
    // The kernel leaves those fields as an earlier fault set them, so the instruction must agree.
    return site != null && site.fault.access() != null ? site : null;
  }

  private static @Nullable FaultSite at(AddressSpace space, Fault fault, List<WalkedFrame> stack) {
    Registers registers = stack.isEmpty() ? null : stack.getFirst().registers();
    if (registers == null) {
      return null;
    }
    long pc = registers.pc();
    Long address = fault.address();
    if (fault.isMemoryAccess()
        && (address == null
            ? pc == 0 || (space.knowsProtections() && !space.mayExecute(pc))
            : address == pc)) {
      return badJump(
          space, new Fault(fault.name(), fault.meaning(), pc, "execute"), registers, stack);
    }
    Instruction instruction = X86.at(space, pc);
    if (instruction == null) {
      return new FaultSite(fault, registers, null, null);
    }
    String text = X86.text(instruction);
    if (!fault.isMemoryAccess()) {
      boolean divides =
          instruction.getMnemonic() == Mnemonic.DIV || instruction.getMnemonic() == Mnemonic.IDIV;
      return new FaultSite(
          fault,
          registers,
          text,
          divides ? described(registers, instruction.getOp0Register()) : null);
    }
    for (UsedMemory used : new InstructionInfoFactory().getInfo(instruction).getUsedMemory()) {
      Long start = used.getVirtualAddress(0, (register, _, _) -> X86.value(registers, register));
      if (start != null && explains(space, address, start, used)) {
        boolean reads = used.getAccess() == OpAccess.READ || used.getAccess() == OpAccess.COND_READ;
        String access = fault.access() != null ? fault.access() : reads ? "read" : "write";
        var known =
            new Fault(
                fault.name(),
                fault.meaning(),
                isCanonical(start) && address != null ? address : start,
                access);
        return new FaultSite(
            known, registers, text, described(registers, culprit(space, registers, used)));
      }
    }
    return new FaultSite(fault, registers, text, null);
  }

  /**
   * Whether this operand caused the fault. The CPU reports no address for a non-canonical one, and
   * some dump writers record none.
   */
  private static boolean explains(
      AddressSpace space, @Nullable Long address, long start, UsedMemory used) {
    if (!isCanonical(start)) {
      return true;
    }
    long size = Math.max(8, MemorySize.getSize(used.getMemorySize()));
    return address != null
        ? address >= start && address - start < size
        : space.knowsProtections() && !space.isMapped(start);
  }

  private static boolean isCanonical(long address) {
    return address << 16 >> 16 == address;
  }

  /** If the base is a good pointer, the index took the address out of bounds. */
  private static int culprit(AddressSpace space, Registers registers, UsedMemory used) {
    Long base = X86.value(registers, used.getBase());
    boolean indexed = used.getIndex() != Register.NONE;
    return indexed && (base == null || space.isMapped(base)) ? used.getIndex() : used.getBase();
  }

  /** Nothing is at the program counter; the instruction of interest is the call that led there. */
  private static FaultSite badJump(
      AddressSpace space, Fault fault, Registers registers, List<WalkedFrame> stack) {
    Registers caller =
        stack.size() > 1 && stack.get(1).frame().origin() == Frame.Origin.REGISTERS
            ? stack.get(1).registers()
            : null;
    List<Instruction> before = caller == null ? List.of() : X86.before(space, caller.pc());
    Instruction call = before.isEmpty() ? null : before.getLast();
    // After a direct call, the callee jumped on.
    return call == null || !call.isCallNearIndirect()
        ? new FaultSite(fault, registers, null, null)
        : new FaultSite(
            fault, registers, X86.text(call), described(registers, call.getOp0Register()));
  }

  private static @Nullable String described(Registers registers, int register) {
    int number = X86.number(registers.arch(), register);
    Long value =
        number < 0 || number == registers.arch().sp ? null : X86.value(registers, register);
    return value == null
        ? null
        : registers.arch().registerNames().get(number) + " = 0x" + Long.toHexString(value);
  }
}
