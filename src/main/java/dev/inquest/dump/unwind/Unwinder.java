package dev.inquest.dump.unwind;

import dev.inquest.binary.MalformedData;
import dev.inquest.demangle.Demangler;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.model.Frame;
import dev.inquest.model.Frame.Origin;
import dev.inquest.platform.Progress;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the stacks of one dump, taking each step by the best means that works. */
public final class Unwinder {
  /** Over all threads. An overflowed stack of 8 MiB has at most half a million. */
  private static final int MOST_FRAMES = 1_500_000;

  private static final int MOST_GUESSES = 64;
  private static final int MOST_STACK_SWITCHES = 1024;

  private enum Means {
    SIGNAL_FRAME(Origin.UNWIND_TABLE),
    BAD_CALL(Origin.REGISTERS),
    TABLE(Origin.UNWIND_TABLE),
    CLONE(Origin.UNWIND_TABLE),
    LINK_REGISTER(Origin.FRAME_POINTER),
    FRAME_POINTER(Origin.FRAME_POINTER),
    SCAN(Origin.SCAN);

    private final Origin origin;

    Means(Origin origin) {
      this.origin = origin;
    }
  }

  private static final List<Means> BEST_FIRST = List.of(Means.values());

  /** A frame record on arm64 does not tell the caller's sp, which most tables' rules start from. */
  private static final List<Means> WITHOUT_SP =
      List.of(Means.SIGNAL_FRAME, Means.FRAME_POINTER, Means.SCAN);

  private record Step(Caller caller, Means means) {}

  private final Snapshot snapshot;
  private final Arch arch;
  private final AddressSpace space;
  private final Fallbacks fallbacks;
  private final Progress progress;
  private int framesLeft = MOST_FRAMES;

  public Unwinder(AddressSpace space, Progress progress) {
    this.snapshot = space.snapshot();
    this.arch = snapshot.arch();
    this.space = space;
    this.fallbacks = new Fallbacks(snapshot, space);
    this.progress = progress;
  }

  /** Innermost first. Every frame beyond a scanned one rests on that guess, and is marked so. */
  public List<WalkedFrame> walk(Registers start) {
    var frames = new KeptFrames();
    var switches = new HashSet<List<Long>>();
    var frame = new Activation(start, snapshot.memory(), true, 0);
    Origin origin = Origin.REGISTERS;
    Means last = Means.TABLE;
    int guesses = 0;
    while (true) {
      progress.checkCancelled();
      if (framesLeft-- <= 0) {
        frames.add(
            new WalkedFrame(Frame.builder().function("[further frames left out]").build(), null));
        return frames.list();
      }
      Step step = guesses < MOST_GUESSES ? step(frame, last, guesses > 0) : null;
      // No call leads to a signal frame: a handler returns to its very first instruction.
      boolean trampoline = step != null && step.caller.interrupted() && snapshot.os() != Os.WINDOWS;
      Frame.Builder found =
          described(frame.registers().pc(), origin, !frame.interrupted() && !trampoline);
      if (step != null && step.means == Means.SIGNAL_FRAME) {
        found.function(SignalFrames.name(arch));
      }
      frames.add(new WalkedFrame(found.build(), frame.registers()));
      if (step == null || step.caller.endsStack()) {
        return frames.list();
      }
      Registers caller = step.caller.registers();
      // Signal stacks, coroutines and rustc's growing stack may lie anywhere; a loop is an error.
      // On arm64 a leaf shares its sp with its caller, so the sp alone does not show one.
      if (caller.sp() <= frame.registers().sp()
          && (!switches.add(List.of(caller.sp(), caller.pc()))
              || switches.size() > MOST_STACK_SWITCHES)) {
        return frames.list();
      }
      frame =
          new Activation(
              caller, snapshot.memory(), step.caller.interrupted(), parameterSize(frame));
      last = step.means;
      guesses += guesses > 0 || last == Means.SCAN ? 1 : 0;
      origin = guesses > 0 ? Origin.SCAN : last.origin;
    }
  }

  private @Nullable Step step(Activation frame, Means last, boolean guessed) {
    boolean chained = last == Means.FRAME_POINTER;
    boolean spUnknown = chained && arch == Arch.ARM64 && snapshot.os() != Os.MAC;
    for (Means means : spUnknown ? WITHOUT_SP : BEST_FIRST) {
      try {
        Caller caller = attempt(means, frame, chained);
        if (caller != null && (caller.endsStack() || isCredible(caller, frame, guessed))) {
          return new Step(caller, means);
        }
      } catch (MalformedData e) {
        // It needed a register or memory that the dump lacks; the next means may not.
      }
    }
    return null;
  }

  private @Nullable Caller attempt(Means means, Activation frame, boolean chained) {
    Caller caller =
        switch (means) {
          case SIGNAL_FRAME -> snapshot.os() == Os.LINUX ? SignalFrames.caller(frame, space) : null;
          case BAD_CALL -> fallbacks.ofBadCall(frame);
          case TABLE -> byTable(frame);
          case CLONE -> fallbacks.ofClone(frame);
          case LINK_REGISTER -> fallbacks.byLinkRegister(frame);
          case FRAME_POINTER -> fallbacks.byFramePointer(frame, chained);
          case SCAN -> fallbacks.byScan(frame);
        };
    if (caller != null && !caller.interrupted() && !caller.endsStack()) {
      caller.registers().set(arch.pc, space.stripSignature(caller.registers().pc()));
    }
    return caller;
  }

  private @Nullable Caller byTable(Activation frame) {
    ModuleCode code = space.codeAt(frame.instruction());
    return code == null ? null : code.caller(frame);
  }

  /**
   * A wild address is shown when exact rules give it: it is what a smashed stack looks like. The
   * rules of 32-bit Windows are not exact, and no rule is when it starts from a guess.
   */
  private boolean isCredible(Caller caller, Activation frame, boolean guessed) {
    long pc = caller.registers().pc();
    boolean moved =
        caller.registers().sp() != frame.registers().sp() || pc != frame.registers().pc();
    return moved && (!(guessed || arch == Arch.X86) || space.mayExecute(pc - 1));
  }

  private long parameterSize(Activation frame) {
    ModuleCode code = space.codeAt(frame.instruction());
    return code == null ? 0 : code.parameterSize(frame);
  }

  private Frame.Builder described(long pc, Origin origin, boolean returnAddress) {
    long instruction = returnAddress ? pc - 1 : pc;
    var frame = Frame.builder().address(pc).origin(origin).returnAddress(returnAddress);
    DumpedModule module = space.moduleAt(instruction);
    ModuleCode code = space.codeAt(instruction);
    if (module != null && code != null) {
      frame.module(module.path()).offset(pc - module.start());
      String name = code.dumpedNameAt(instruction);
      if (name != null) {
        frame.function(Demangler.full(name));
      }
    }
    return frame;
  }
}
