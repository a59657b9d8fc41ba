package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.triage.stack.StackShape;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a process died, in terms that hold on every system. */
public enum Fault {
  STACK_OVERFLOW(
      "stack overflow", "stack[ _-]overflow|overflowed its stack|c00000fd|stack size exceeded"),
  MEMORY_ACCESS(
      "invalid memory access",
      "(sig)?segv|sigbus|segmentation|bus error|bad[ _]access|access[ _-]violation|c0000005"
          + "|bad pointer|in_page_error|(signal|exit code):? 1(1|39)\\b"),
  TRAP(
      "illegal instruction or trap",
      "sigill|sigtrap|illegal[ _]instruction|breakpoint|bad_instruction|system trap|c000001d"
          + "|80000003|trace/b"),
  ARITHMETIC("arithmetic fault", "(sig)?fpe\\b|floating.point exception|arithmetic|divide_by_zero"),
  KILLED("killed", "sigkill|killed"),
  ABORT("abort", "(sig)?abrt|abort(ed| trap|$)|exc_crash|c0000409|(signal|exit code):? (6|134)\\b"),
  UNKNOWN("crash", "(?!)");

  /** A thread's guard page lies this close to its stack pointer when the stack runs out. */
  private static final long GUARD_DISTANCE = 64 << 10;

  private static final List<String> LEAD_INS =
      List.of("exception_", "exc_", "status_", "fatal ", "received ", "caught ", "signal ");

  private final String words;
  private final Pattern names;

  Fault(String words, String names) {
    this.words = words;
    this.names = Pattern.compile(names);
  }

  public String words() {
    return words;
  }

  public static Fault of(Failure failure, StackShape shape) {
    Fault said = failure.message() == null ? UNKNOWN : statedBy(failure.message());
    Fault fault = said != UNKNOWN ? said : named(failure.details().get(Failure.SIGNAL));
    boolean silent = failure.message() == null || said != UNKNOWN;
    if (fault == UNKNOWN && shape.aborted()) {
      return ABORT;
    }
    boolean mayOverflow = silent && (fault == MEMORY_ACCESS || fault == UNKNOWN || fault == TRAP);
    return mayOverflow && (hitGuardPage(failure) || shape.runsAway()) ? STACK_OVERFLOW : fault;
  }

  /** The fault that a message is no more than a name for; unknown if it has words of its own. */
  static Fault statedBy(String message) {
    String text = message.toLowerCase(Locale.ROOT);
    text = text.substring(0, Math.min(text.length(), 200));
    if (text.contains("has overflowed its stack")) {
      return STACK_OVERFLOW;
    }
    text =
        text.replaceFirst("^(\\w++ interrupted by |\\w*sanitizer: |(0x)?c0\\p{XDigit}{6}:? )", "");
    for (String leadIn : LEAD_INS) {
      text =
          text.startsWith(leadIn) && !text.equals("exc_crash")
              ? text.substring(leadIn.length())
              : text;
    }
    for (Fault fault : values()) {
      if (text.startsWith(fault.words) || fault.names.matcher(text).lookingAt()) {
        return fault;
      }
    }
    return text.matches("\\d++\\b.*+") ? named("signal " + text) : UNKNOWN;
  }

  private static Fault named(@Nullable String signal) {
    String text = signal == null ? "" : signal.toLowerCase(Locale.ROOT);
    for (Fault fault : values()) {
      if (fault.names.matcher(text).find()) {
        return fault;
      }
    }
    return UNKNOWN;
  }

  private static boolean hitGuardPage(Failure failure) {
    Optional<Long> address = address(failure, Failure.FAULT_ADDRESS);
    Optional<Long> stack = address(failure, "Stack pointer");
    return address.isPresent()
        && stack.isPresent()
        && !"execute".equals(failure.details().get("Access"))
        && Math.abs(address.get() - stack.get()) < GUARD_DISTANCE;
  }

  /** A detail that holds an address in hex. */
  public static Optional<Long> address(Failure failure, String detail) {
    String digits = failure.details().getOrDefault(detail, "").replaceFirst("^0[xX]", "");
    return digits.matches("\\p{XDigit}{1,16}")
        ? Optional.of(Long.parseUnsignedLong(digits, 16))
        : Optional.empty();
  }
}
