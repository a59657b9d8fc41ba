package dev.inquest.dump;

import dev.inquest.binary.Bytes;
import dev.inquest.demangle.Demangler;
import dev.inquest.dump.cause.FaultSite;
import dev.inquest.dump.cause.ItaniumException;
import dev.inquest.dump.cause.LinuxWaits;
import dev.inquest.dump.cause.MsvcException;
import dev.inquest.dump.cause.PanicPayload;
import dev.inquest.dump.cause.Thrown;
import dev.inquest.dump.code.MachineState;
import dev.inquest.dump.snapshot.Assertion;
import dev.inquest.dump.snapshot.DumpedThread;
import dev.inquest.dump.snapshot.Fault;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.dump.unwind.AddressSpace;
import dev.inquest.dump.unwind.Unwinder;
import dev.inquest.dump.unwind.WalkedFrame;
import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Wait;
import dev.inquest.model.WaitCycles;
import dev.inquest.platform.Progress;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.symbols.lookup.SourceFrame;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A dump together with the files of its modules. Stacks are walked on first need. One thread at a
 * time may use it.
 */
public final class DumpedProcess {
  /** The frames of abort, terminate or a panic are within this many of the top. */
  private static final int REPORTING_FRAMES = 24;

  private static final Pattern TERMINATES =
      Pattern.compile(
          "(?<![a-z])terminate|__cxa_(?:re)?throw|rethrow_exception|^lib(?:std)?c\\+\\+");
  private static final Pattern PANICS = Pattern.compile("rust_panic|panicking");

  private final Snapshot snapshot;
  private final AddressSpace space;
  private final Unwinder unwinder;
  private final Progress progress;
  private final IdentityHashMap<DumpedThread, List<WalkedFrame>> walks = new IdentityHashMap<>();

  /**
   * One frame of one thread. {@code base} is its caller's stack pointer, if unwind rules gave it.
   */
  public record FrameState(long thread, Frame frame, Registers registers, @Nullable Long base) {}

  DumpedProcess(Snapshot snapshot, SymbolFinder finder, Progress progress) {
    this.snapshot = snapshot;
    this.space = new AddressSpace(snapshot, finder);
    this.unwinder = new Unwinder(space, progress);
    this.progress = progress;
  }

  /** One for each thread. The first crashed or, in a hang, is the one that holds the others up. */
  public List<CallStack> stacks() {
    var waits = new LinuxWaits(space);
    var stacks = new ArrayList<CallStack>();
    for (DumpedThread thread : snapshot.threads()) {
      progress.report("Unwinding", (double) stacks.size() / snapshot.threads().size());
      Registers registers = thread.registers();
      boolean crashed = stacks.isEmpty() && snapshot.fault() != null;
      stacks.add(
          new CallStack(
              thread.title(),
              walk(thread).stream().map(WalkedFrame::frame).toList(),
              registers == null ? Map.of() : registers.named(),
              crashed ? null : waits.of(thread)));
    }
    if (snapshot.fault() == null && snapshot.assertion() == null && !stacks.isEmpty()) {
      stacks.addFirst(stacks.remove(blockingThread(stacks)));
    }
    return stacks;
  }

  /**
   * The thread to show first in a hang: one in a deadlock; else the end of the first thread's chain
   * of waits, or a running one.
   */
  private static int blockingThread(List<CallStack> stacks) {
    List<List<Integer>> cycles = WaitCycles.of(stacks);
    if (!cycles.isEmpty()) {
      return cycles.getFirst().getFirst();
    }
    int[] holders = WaitCycles.holders(stacks);
    int last = 0;
    while (holders[last] >= 0) {
      last = holders[last];
    }
    Wait wait = stacks.get(last).waiting();
    return wait == null || wait.kind() != Wait.Kind.OTHER
        ? last
        : IntStream.range(0, stacks.size())
            .filter(i -> stacks.get(i).waiting() == null)
            .findFirst()
            .orElse(last);
  }

  /**
   * Adds the faulting instruction, the uncaught exception or the panic message, where it can be
   * read.
   */
  public Failure explained(Failure failure) {
    Fault fault = snapshot.fault();
    DumpedThread thread = snapshot.threads().isEmpty() ? null : snapshot.threads().getFirst();
    Registers registers = thread == null ? null : thread.registers();
    if (fault == null || thread == null || registers == null) {
      return failure;
    }
    var details = new LinkedHashMap<>(failure.details());
    Failure.Builder explained = failure.toBuilder().details(details);
    // Replace the message only if it is just the signal's; one from an assertion or a log says
    // more.
    boolean onlySignal = fault.meaning().equals(failure.message());
    FaultSite site = FaultSite.of(space, fault, walk(thread));
    Assertion panic =
        fault.isMemoryAccess() || (site != null && site.fault().isMemoryAccess())
            ? null
            : PanicPayload.find(space, registers);
    if (panic != null && onlySignal && mayBeIn(thread, PANICS, true)) {
      if (fault.name().equals("SIGTRAP")) {
        // A debugger stopped it at the start of the panic.
        details.remove(Failure.SIGNAL);
      }
      explained.message(panic.text()).location(panic.location());
      explained.kind(failure.kind() == Failure.Kind.CRASH ? Failure.Kind.PANIC : failure.kind());
    } else if (site != null) {
      describe(site, details);
      explained.message(onlySignal ? site.fault().meaning() : failure.message());
    } else if (onlySignal) {
      Thrown unhandled = MsvcException.read(space, fault.parameters());
      Thrown thrown =
          unhandled != null
              ? unhandled
              : snapshot.os() == Os.WINDOWS
                  ? MsvcException.find(space, registers)
                  : ItaniumException.find(space, thread, registers);
      if (thrown != null && (unhandled != null || mayBeIn(thread, TERMINATES, false))) {
        explained.message(thrown.uncaught());
      } else if (thrown != null) {
        details.put("Last exception", thrown.brief());
      }
    }
    return explained.build();
  }

  private static void describe(FaultSite site, Map<String, String> details) {
    Dump.describe(site.fault(), site.registers(), details);
    if (site.instruction() != null) {
      details.put(Failure.INSTRUCTION, site.instruction());
    }
    if (site.badRegister() != null) {
      details.put(Failure.BAD_REGISTER, site.badRegister());
    }
  }

  /**
   * Whether a top frame's function (or module, if unnamed) matches. {@code ifStripped} is the
   * answer when the program has no names to match.
   */
  private boolean mayBeIn(DumpedThread thread, Pattern name, boolean ifStripped) {
    boolean stripped = false;
    for (WalkedFrame walked : walk(thread).stream().limit(REPORTING_FRAMES).toList()) {
      Frame frame = walked.frame();
      List<SourceFrame> source =
          frame.address() == null
              ? List.of()
              : space.sourceAt(frame.address() - (frame.returnAddress() ? 1 : 0));
      String function = source.isEmpty() ? null : source.getLast().name();
      stripped |=
          function == null
              && frame.module() != null
              && frame.module().equals(snapshot.modules().getFirst().path());
      if (name.matcher(
              function != null ? Demangler.shortForm(function) : String.valueOf(frame.moduleName()))
          .find()) {
        return true;
      }
    }
    return stripped && ifStripped;
  }

  /**
   * The thread and registers of a frame of a symbolicated stack. An inlined frame has those of its
   * caller.
   */
  public Optional<FrameState> frameState(CallStack stack, int index) {
    int depth =
        (int) stack.frames().subList(0, index).stream().filter(frame -> !frame.inlined()).count();
    Long address = stack.frames().get(index).address();
    for (DumpedThread thread : snapshot.threads()) {
      if (thread.title().equals(stack.title()) && depth < walk(thread).size()) {
        WalkedFrame walked = walk(thread).get(depth);
        if (walked.registers() != null && Objects.equals(walked.frame().address(), address)) {
          WalkedFrame next = depth + 1 < walk(thread).size() ? walk(thread).get(depth + 1) : null;
          Registers caller =
              next != null && next.frame().origin() == Frame.Origin.UNWIND_TABLE
                  ? next.registers()
                  : null;
          return Optional.of(
              new FrameState(
                  thread.id(),
                  walked.frame(),
                  walked.registers(),
                  caller == null ? null : Long.valueOf(caller.sp())));
        }
      }
    }
    return Optional.empty();
  }

  /** The address of the frame whose instruction faulted, or called a bad address. */
  public @Nullable Long faultingAddress() {
    Fault fault = snapshot.fault();
    FaultSite site =
        fault == null || snapshot.threads().isEmpty()
            ? null
            : FaultSite.of(space, fault, walk(snapshot.threads().getFirst()));
    if (site == null || site.instruction() == null) {
      return null;
    }
    long pc = site.registers().pc();
    return "execute".equals(site.fault().access()) ? space.word(site.registers().sp()) : pc;
  }

  public MachineState code(FrameState frame) {
    return MachineState.codeOf(space, frame.frame(), frame.registers());
  }

  public MachineState state(FrameState frame) {
    return MachineState.of(space, frame.frame(), frame.registers());
  }

  /** Up to {@code length} bytes, from the dump or else from a module's file. */
  public byte[] memory(long address, int length) {
    Bytes held = space.bytesAt(address);
    return held.toArray(0, (int) Math.min(held.size(), length));
  }

  private List<WalkedFrame> walk(DumpedThread thread) {
    Registers registers = thread.registers();
    return registers == null
        ? List.of()
        : walks.computeIfAbsent(thread, _ -> unwinder.walk(registers));
  }
}
