package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import dev.inquest.triage.stack.StackShape;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a process died, in terms that hold on every system. */
public enum FaultKind {
  STACK_OVERFLOW(
      "stack overflow", "stack[ _-]overflow|overflowed its stack|c00000fd|stack size exceeded"),
  MEMORY_ACCESS(
      "invalid memory access",
      "\\b(?:sig)?segv|sigbus|sanitizer: bus|segmentation|bus error|bad_access|access["
          + " _-]violation|c0000005|bad pointer|bad memory access|in_page_error"),
  TRAP(
      "illegal instruction or trap",
      "sigill|sigtrap|sanitizer: (?:ill|trap|breakpoint)\\b|illegal[ _](?:hardware"
          + " )?instruction|_breakpoint|^breakpoint or trap|bad_instruction|system trap|trace/b"),
  ARITHMETIC(
      "arithmetic fault",
      "\\b(?:sig)?fpe\\b|floating.point exception|arithmetic(?:$| error)|division by"
          + " zero$|divide_by_zero"),
  KILLED("killed", "sigkill|^killed\\b"),
  ABORT(
      "abort",
      "\\b(?:sig)?abrt|^aborted(?: \\(core dumped\\))?$|abort trap|exc_crash|stack_buffer_overrun"),
  UNKNOWN(
      "crash",
      "^stopped by|^aborted or killed|^no crash is recorded|^the dump has lost|dumped core|core"
          + " dumped|deadly signal|^(?:caught |fatal |received )?signal:? \\d|^internal compiler"
          + " error\\.?$");

  /** A thread's guard page lies this close to its stack pointer when the stack runs out. */
  private static final long GUARD_DISTANCE = 64 << 10;

  /** A message with one of these comes from a check, even if it also mentions a signal. */
  private static final Regex CHECK_WORDS = Regex.of("assert|check failed|machine code|&&");

  private static final Regex HEX = Regex.of("^(?:0[xX])?(\\h++)$");

  private final String words;
  private final Regex names;

  FaultKind(String words, String names) {
    this.words = words;
    this.names = Regex.of(names);
  }

  public String words() {
    return words;
  }

  public static FaultKind of(Failure failure, StackShape shape) {
    Optional<FaultKind> said = statedBy(failure);
    FaultKind fault =
        said.filter(it -> it != UNKNOWN)
            .or(() -> named(failure.details().get(Failure.SIGNAL)))
            .orElse(UNKNOWN);
    if (fault == UNKNOWN && shape.aborted()) {
      return ABORT;
    }
    boolean silent = failure.message() == null || said.isPresent();
    boolean mayOverflow = silent && (fault == MEMORY_ACCESS || fault == UNKNOWN || fault == TRAP);
    return mayOverflow && (hitGuardPage(failure) || shape.isRunawayRecursion())
        ? STACK_OVERFLOW
        : fault;
  }

  /** The fault, if the message only names one ("Segmentation fault"); empty if it says more. */
  static Optional<FaultKind> statedBy(Failure failure) {
    String message = failure.message() == null ? "" : failure.message().toLowerCase(Locale.ROOT);
    boolean panic =
        failure.kind() == Failure.Kind.PANIC && !message.contains("overflowed its stack");
    // A compiler's message that names its own source line comes from a check too.
    boolean checked =
        failure.kind() == Failure.Kind.COMPILER_CRASH
            && failure.location() != null
            && !message.startsWith("internal compiler error");
    return panic || checked || CHECK_WORDS.isIn(message) ? Optional.empty() : named(message);
  }

  private static Optional<FaultKind> named(@Nullable String text) {
    String lower = text == null ? "" : text.toLowerCase(Locale.ROOT);
    for (FaultKind fault : values()) {
      if (lower.startsWith(fault.words + " (")
          || lower.equals(fault.words)
          || fault.names.isIn(lower)) {
        return Optional.of(fault);
      }
    }
    return Optional.empty();
  }

  private static boolean hitGuardPage(Failure failure) {
    Optional<Long> address = address(failure, Failure.FAULT_ADDRESS);
    Optional<Long> stack = address(failure, Failure.STACK_POINTER);
    return address.isPresent()
        && stack.isPresent()
        && !"execute".equals(failure.details().get(Failure.ACCESS))
        && Math.abs(address.get() - stack.get()) < GUARD_DISTANCE;
  }

  /** A detail that holds an address in hex. */
  public static Optional<Long> address(Failure failure, String detail) {
    return Optional.ofNullable(Numbers.hex(HEX.group(failure.details().getOrDefault(detail, ""))));
  }
}
