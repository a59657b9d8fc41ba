package dev.inquest.workbench;

import dev.inquest.binary.Bytes;
import dev.inquest.command.CommandLines;
import dev.inquest.debugger.Debugger;
import dev.inquest.debugger.DumpSession;
import dev.inquest.debugger.Value;
import dev.inquest.dump.Dump;
import dev.inquest.dump.DumpedProcess;
import dev.inquest.dump.code.MachineState;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.model.StackGroup;
import dev.inquest.platform.Host;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dump of one failure, open for questions about its frames. Code, registers and memory need no
 * other tool. Variables need the user's debugger, which starts when they are first asked for. Any
 * thread may use it.
 */
public final class Inspection implements AutoCloseable {
  private static final int MOST_FRAMES_ASKED = 16;
  private static final int MOST_STACKS_ASKED = 8;

  private final Workspace workspace;
  private final Failure failure;
  private final Path file;
  private final Dump dump;
  private final SymbolFinder finder;
  private final DumpedProcess process;
  private final Supplier<List<Debugger>> debuggers;
  private volatile @Nullable DumpSession session;
  private volatile boolean closed;

  private Inspection(
      Workspace workspace,
      Case subject,
      Failure failure,
      Path file,
      Supplier<List<Debugger>> debuggers)
      throws IOException {
    // Symbolication has already cached what the servers have, so they are not asked again.
    this.workspace =
        new Workspace(workspace.folders(), workspace.settings().withSymbolServers(List.of()));
    this.failure = failure;
    this.file = file;
    this.debuggers = debuggers;
    dump = Dump.of(Bytes.map(file));
    finder =
        Symbolication.finder(
            this.workspace,
            Symbolication.latestFirst(subject.symbolPaths()),
            List.of(),
            Progress.NONE);
    process = dump.with(finder, Progress.NONE);
  }

  /** The dump that a failure was read from. */
  public static Optional<Path> dumpOf(Case subject, Failure failure) {
    Span span = failure.span();
    return subject.inputs().stream()
        .filter(
            input ->
                input.kind() == Input.Kind.DUMP
                    && span != null
                    && input.name().equals(span.input()))
        .findFirst()
        .map(Input::path)
        .map(Path::of);
  }

  /** {@code debuggers} gives those to choose from, the best first. */
  public static Inspection open(
      Workspace workspace, Case subject, Failure failure, Supplier<List<Debugger>> debuggers) {
    Path file =
        dumpOf(subject, failure).orElseThrow(() -> new UserError("This failure has no dump"));
    try {
      return new Inspection(workspace, subject, failure, file, debuggers);
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  /** Empty for a gap, and if the file now holds another dump. */
  public synchronized Optional<MachineState> state(int stack, int frame) {
    return frameState(stack, frame).map(process::state);
  }

  /** Only the disassembly. */
  public synchronized Optional<MachineState> code(int stack, int frame) {
    return frameState(stack, frame).map(process::code);
  }

  /** The frame of the first stack that holds {@link Failure#INSTRUCTION}. */
  public synchronized Optional<Integer> faultingFrame() {
    Long address = process.faultingAddress();
    return IntStream.range(0, failure.frames().size())
        .filter(i -> address != null && address.equals(failure.frames().get(i).address()))
        .boxed()
        .findFirst();
  }

  /** 0 if it is not known. */
  public synchronized long stackPointer(int stack, int frame) {
    return frameState(stack, frame).map(state -> state.registers().sp()).orElse(0L);
  }

  private Optional<DumpedProcess.FrameState> frameState(int stack, int frame) {
    boolean exists =
        stack < failure.stacks().size() && frame < failure.stacks().get(stack).frames().size();
    return exists ? process.frameState(failure.stacks().get(stack), frame) : Optional.empty();
  }

  public synchronized byte[] memory(long address, int length) {
    return process.memory(address, length);
  }

  public synchronized List<Value> variables(int stack, int frame, Progress progress) {
    progress.checkCancelled();
    return session().variables(failure.stacks().get(stack), frame, progress);
  }

  public synchronized List<Value> parts(Value whole, Progress progress) {
    return session().parts(whole, progress);
  }

  public synchronized Value evaluate(int stack, int frame, String expression, Progress progress) {
    return session().evaluate(failure.stacks().get(stack), frame, expression, progress);
  }

  /** A command line that opens the dump in the debugger, at this frame. */
  public synchronized String debuggerCommand(int stack, int frame, Progress progress) {
    return CommandLines.display(
        Invocation.of(session().command(failure.stacks().get(stack), frame, progress)));
  }

  /**
   * The failure, with variables in the innermost of the program's own frames, for one thread of
   * each {@link StackGroup}.
   */
  public Failure withVariables(Progress progress) {
    Failure filled = failure;
    for (StackGroup group : StackGroup.of(failure).stream().limit(MOST_STACKS_ASKED).toList()) {
      int stack = group.first();
      List<Frame> frames = failure.stacks().get(stack).frames();
      StackShape shape = StackShape.of(failure, stack);
      int[] own =
          IntStream.range(0, frames.size())
              .filter(i -> shape.role(i) == FrameRole.OWN && frames.get(i).location() != null)
              .limit(MOST_FRAMES_ASKED)
              .toArray();
      for (int frame : own) {
        try {
          filled = keep(filled, stack, frame, variables(stack, frame, progress));
        } catch (DumpSession.NoAnswer _) {
          // The other frames may still have theirs.
        }
      }
    }
    return filled;
  }

  /** The failure, with these as the variables of a frame. */
  public static Failure keep(Failure failure, int stack, int frame, List<Value> values) {
    var stacks = new ArrayList<>(failure.stacks());
    var frames = new ArrayList<>(stacks.get(stack).frames());
    frames.set(
        frame,
        frames.get(frame).toBuilder()
            .variables(values.stream().map(Value::variable).toList())
            .build());
    stacks.set(stack, stacks.get(stack).withFrames(frames));
    return failure.toBuilder().stacks(stacks).build();
  }

  private DumpSession session() {
    DumpSession open = session;
    if (closed) {
      throw new CancellationException();
    } else if (open == null) {
      Debugger debugger =
          debuggers.get().stream()
              .filter(found -> dump.isCore() || found.kind() == Debugger.Kind.LLDB)
              .findFirst()
              .orElseThrow(
                  () ->
                      new UserError(
                          (dump.isCore()
                                  ? "Variables are read by a debugger, and none was found. "
                                  : "The variables of a minidump are read by lldb, which was not"
                                      + " found. ")
                              + Debugger.advice(Host.CURRENT, !dump.isCore())));
      open =
          new DumpSession(
              debugger,
              file,
              process,
              failure,
              finder,
              workspace.folders().cache().resolve("unpacked"),
              DumpSession.TIME_LIMIT);
      session = open;
    }
    return open;
  }

  /** Ends the debugger, without waiting for its answer. */
  @Override
  public void close() {
    closed = true;
    DumpSession open = session;
    if (open != null) {
      open.close();
    }
  }
}
