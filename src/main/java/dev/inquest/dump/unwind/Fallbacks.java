package dev.inquest.dump.unwind;

import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.snapshot.Snapshot;
import org.jspecify.annotations.Nullable;

/** The ways to find a caller where no unwind rule covers the address. */
final class Fallbacks {
  private static final int SCANNED_WORDS = 4096;
  private static final long SCANNED_WORDS_IN_ALL = 20_000_000;
  private static final int SHORT_FUNCTION = 1024;
  private static final int FIRST_FRAME_SIZE = 512;
  private static final int LARGEST_FRAME = 1 << 20;

  private static final String SYSCALL = "\017\005";
  private static final int RAX = Arch.X64.numbers("rax")[0];

  private final Snapshot snapshot;
  private final AddressSpace space;
  private final Arch arch;
  private long wordsLeft = SCANNED_WORDS_IN_ALL;

  Fallbacks(Snapshot snapshot, AddressSpace space) {
    this.snapshot = snapshot;
    this.space = space;
    this.arch = snapshot.arch();
  }

  /** After a call through a bad pointer, the return address is still where the call put it. */
  @Nullable Caller ofBadCall(Activation frame) {
    long pc = frame.registers().pc();
    Long faulted = snapshot.fault() == null ? null : snapshot.fault().address();
    boolean neverRan =
        pc == 0
            || (faulted != null && faulted == pc)
            || (space.knowsProtections() && !space.mayExecute(pc));
    if (!frame.interrupted() || !neverRan) {
      return null;
    }
    Caller caller = Caller.afterReturn(frame, frame.registers());
    return space.looksLikeReturnAddress(space.stripSignature(caller.registers().pc()))
        ? caller
        : null;
  }

  /**
   * glibc ends the unwind rules of clone before its system call, because two threads return from
   * it. The new thread gets 0, and has no caller. For its parent, the rules before the call still
   * hold.
   */
  @Nullable Caller ofClone(Activation frame) {
    if (arch != Arch.X64 || snapshot.os() != Os.LINUX || !frame.interrupted()) {
      return null;
    }
    long call = frame.registers().pc() - SYSCALL.length();
    ModuleCode code = space.codeAt(call);
    if (code == null || !space.bytesAt(call).holds(0, SYSCALL)) {
      return null;
    }
    Caller parent =
        code.caller(
            new Activation(frame.registers().copy().set(arch.pc, call), frame.memory(), false, 0));
    return parent != null && frame.registers().get(RAX) == 0
        ? new Caller(new Registers(arch))
        : parent;
  }

  /** A leaf on arm64 makes no frame record. In any other function, lr is stale or in the record. */
  @Nullable Caller byLinkRegister(Activation frame) {
    Registers own = frame.registers();
    if (arch != Arch.ARM64 || !frame.interrupted()) {
      return null;
    }
    long link = space.stripSignature(own.get(Arch.LR));
    long record = own.get(arch.fp);
    boolean recorded =
        frame.memory().has(record, 16) && space.stripSignature(frame.word(record + 8)) == link;
    return recorded || !space.looksLikeReturnAddress(link) || inOneFunction(link - 1, own.pc())
        ? null
        : Caller.afterReturn(frame, own);
  }

  private boolean inOneFunction(long call, long pc) {
    ModuleCode code = space.codeAt(pc);
    if (code == null || !code.equals(space.codeAt(call))) {
      return false;
    }
    String function = code.functionAt(pc);
    return function != null
        ? function.equals(code.functionAt(call))
        : pc > call && pc - call < SHORT_FUNCTION;
  }

  /**
   * {@code chained} is true if this frame was itself found by a frame pointer; a zero then ends the
   * stack.
   */
  @Nullable Caller byFramePointer(Activation frame, boolean chained) {
    // On 64-bit Windows, rbp may point anywhere into the frame.
    if (arch == Arch.X64 && snapshot.os() == Os.WINDOWS) {
      return null;
    }
    long record = frame.registers().get(arch.fp);
    var end = new Caller(new Registers(arch));
    if (record == 0 && chained && (arch != Arch.X64 || snapshot.os() == Os.MAC)) {
      return end;
    } else if (record < frame.registers().sp() || record % arch.wordSize != 0) {
      return null;
    }
    long returnAddress = space.stripSignature(frame.word(record + arch.wordSize));
    if (returnAddress == 0 && (chained || (arch != Arch.X64 && frame.word(record) == 0))) {
      return end;
    } else if (!inSameStack(frame, record) || !mayReturnTo(returnAddress)) {
      return null;
    }
    return new Caller(
        new Registers(arch)
            .set(arch.pc, returnAddress)
            .set(arch.fp, frame.word(record))
            .set(arch.sp, record + 2L * arch.wordSize));
  }

  /** A thread that overflowed its stack has a stack pointer outside it. */
  private static boolean inSameStack(Activation frame, long address) {
    long sp = frame.registers().sp();
    long held = frame.memory().from(sp).size();
    return held == 0 || address - sp < held || address - sp < LARGEST_FRAME;
  }

  private boolean mayReturnTo(long address) {
    return space.mayExecute(address) || space.mayExecute(address - 1);
  }

  @Nullable Caller byScan(Activation frame) {
    Registers own = frame.registers();
    int size = arch.wordSize;
    long first = own.sp() & -size;
    boolean windows = snapshot.os() == Os.WINDOWS;
    if (windows && startsThread(frame)) {
      return null;
    }
    boolean inStack = false;
    for (long slot = first;
        slot - first < (long) SCANNED_WORDS * size && wordsLeft-- > 0;
        slot += size) {
      if (!frame.memory().has(slot, size)) {
        if (inStack || !frame.interrupted()) {
          return null;
        }
        continue;
      }
      inStack = true;
      long word = space.stripSignature(frame.word(slot));
      // 64-bit Windows insists on a stack aligned to 16 bytes at each call.
      boolean aligned = !windows || arch != Arch.X64 || slot % 16 == 8;
      if (aligned && space.looksLikeReturnAddress(word)) {
        return new Caller(
            withFramePointer(frame, slot).set(arch.pc, word).set(arch.sp, slot + size));
      }
    }
    return null;
  }

  /** Windows starts every thread in ntdll, above whose frame lie only its exception handlers. */
  private boolean startsThread(Activation frame) {
    DumpedModule module = space.moduleAt(frame.instruction());
    return !frame.interrupted()
        && module != null
        && module.described().name().equalsIgnoreCase("ntdll.dll")
        && frame.memory().from(frame.registers().sp()).size() < FIRST_FRAME_SIZE;
  }

  /** The caller's frame pointer was saved below the return address, or was never changed. */
  private Registers withFramePointer(Activation frame, long slot) {
    var caller = new Registers(arch);
    long below = slot - arch.wordSize;
    long saved = below >= frame.registers().sp() ? frame.word(below) : 0;
    if (saved > slot && inSameStack(frame, saved)) {
      caller.set(arch.fp, saved);
    } else if (frame.registers().has(arch.fp)) {
      caller.set(arch.fp, frame.registers().get(arch.fp));
    }
    return caller;
  }
}
