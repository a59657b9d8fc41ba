package dev.inquest.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that went wrong, whether it was read from text, a dump or a probe's output.
 *
 * @param location a place in the failing program
 * @param pass the innermost pass, query or request
 * @param context what the program was doing, outermost first: LLVM's numbered entries, rustc's
 *     queries
 * @param stacks the one that crashed first
 * @param command the command line that failed, when the report ties one to this failure
 * @param details further facts, keyed by the words that name them for a reader
 * @param blame the first frame of the program's own logic, as an index into the first stack
 * @param signature equal for the same bug; empty until triage
 */
public record Failure(
    Kind kind,
    @Nullable Tool tool,
    @Nullable String message,
    @Nullable Location location,
    @Nullable String pass,
    List<Symbol> symbols,
    List<Excerpt> ir,
    List<Excerpt> context,
    List<CallStack> stacks,
    List<LoadedModule> modules,
    @Nullable Invocation command,
    Map<String, String> details,
    @Nullable Integer blame,
    String signature,
    @Nullable Span span) {

  /** The key in {@link #details} of a signal or exception name, such as {@code SIGSEGV}. */
  public static final String SIGNAL = "Signal";

  /** The key in {@link #details} of the address that could not be accessed, in hex. */
  public static final String FAULT_ADDRESS = "Fault address";

  /** The key in {@link #details} of the name of the program that crashed. */
  public static final String PROGRAM = "Program";

  /** The key in {@link #details} of the line that a debugger showed: {@code a.c:6: *p = 1;}. */
  public static final String SOURCE_LINE = "Source line";

  /** The key in {@link #details} of where {@code main} is, in hex, which tells builds apart. */
  public static final String MAIN_ADDRESS = "Address of main";

  /** The key in {@link #details} of {@code read}, {@code write} or {@code execute}. */
  public static final String ACCESS = "Access";

  /** The key in {@link #details} of the stack pointer at a fault, in hex. */
  public static final String STACK_POINTER = "Stack pointer";

  /** The key in {@link #details} of the instruction that faulted, or that called a bad address. */
  public static final String INSTRUCTION = "Instruction";

  /** The key in {@link #details} of the operand that made it fault, as {@code rdi = 0x0}. */
  public static final String BAD_REGISTER = "Bad register";

  /**
   * The key in {@link #details} of a verifier's or instruction selector's frame, which detected the
   * bug and did not cause it.
   */
  public static final String REPORTER = "Only reported by";

  /** The key in {@link #details} of the function that the user has moved the blame to. */
  public static final String BLAMED_BY_HAND = "Blamed by hand";

  /**
   * The key in {@link #details} of the folder in which the user ran the program on this machine.
   */
  public static final String WORKING_FOLDER = "Working folder";

  public enum Kind {
    COMPILER_CRASH("compiler-crash"),
    PANIC("panic"),
    SANITIZER("sanitizer"),
    CRASH("crash"),
    LINK_ERROR("link-error"),
    /** A process that was still running when its stacks were taken. */
    HANG("hang"),
    /** A program that a compiler built behaves wrongly. */
    WRONG_CODE("wrong-code");

    private final String id;

    Kind(String id) {
      this.id = id;
    }

    public String id() {
      return id;
    }
  }

  public static Builder builder(Kind kind) {
    return new Builder().kind(kind);
  }

  public Builder toBuilder() {
    return builder(kind)
        .tool(tool)
        .message(message)
        .location(location)
        .pass(pass)
        .symbols(symbols)
        .ir(ir)
        .context(context)
        .stacks(stacks)
        .modules(modules)
        .command(command)
        .details(details)
        .blame(blame)
        .signature(signature)
        .span(span);
  }

  /** The frames of the stack that crashed. */
  public List<Frame> frames() {
    return stacks.isEmpty() ? List.of() : stacks.getFirst().frames();
  }

  /**
   * The frame at fault: the first of the program's own, unless that is only the {@link #REPORTER}.
   */
  public @Nullable Frame blamedFrame() {
    return blame == null || details.containsKey(REPORTER) ? null : frames().get(blame);
  }

  /** The blamed frame's line, or else the place that the failure itself names. */
  public @Nullable Location blamedLocation() {
    Frame blamed = blamedFrame();
    return blamed != null && blamed.location() != null ? blamed.location() : location;
  }

  public static final class Builder {
    private Kind kind = Kind.CRASH;
    private @Nullable Tool tool;
    private @Nullable String message;
    private @Nullable Location location;
    private @Nullable String pass;
    private List<Symbol> symbols = List.of();
    private List<Excerpt> ir = List.of();
    private List<Excerpt> context = List.of();
    private List<CallStack> stacks = List.of();
    private List<LoadedModule> modules = List.of();
    private @Nullable Invocation command;
    private Map<String, String> details = Map.of();
    private @Nullable Integer blame;
    private String signature = "";
    private @Nullable Span span;

    private Builder() {}

    public Builder kind(Kind value) {
      kind = value;
      return this;
    }

    public Builder tool(@Nullable Tool value) {
      tool = value;
      return this;
    }

    public Builder message(@Nullable String value) {
      message = value;
      return this;
    }

    public Builder location(@Nullable Location value) {
      location = value;
      return this;
    }

    public Builder pass(@Nullable String value) {
      pass = value;
      return this;
    }

    public Builder symbols(List<Symbol> value) {
      symbols = value;
      return this;
    }

    public Builder ir(List<Excerpt> value) {
      ir = value;
      return this;
    }

    public Builder context(List<Excerpt> value) {
      context = value;
      return this;
    }

    public Builder stacks(List<CallStack> value) {
      stacks = value;
      return this;
    }

    public Builder modules(List<LoadedModule> value) {
      modules = value;
      return this;
    }

    public Builder command(@Nullable Invocation value) {
      command = value;
      return this;
    }

    public Builder details(Map<String, String> value) {
      details = value;
      return this;
    }

    public Builder blame(@Nullable Integer value) {
      blame = value;
      return this;
    }

    public Builder signature(String value) {
      signature = value;
      return this;
    }

    public Builder span(@Nullable Span value) {
      span = value;
      return this;
    }

    public Failure build() {
      return new Failure(
          kind,
          tool,
          message,
          location,
          pass,
          List.copyOf(symbols),
          List.copyOf(ir),
          List.copyOf(context),
          List.copyOf(stacks),
          List.copyOf(modules),
          command,
          details,
          blame,
          signature,
          span);
    }
  }
}
