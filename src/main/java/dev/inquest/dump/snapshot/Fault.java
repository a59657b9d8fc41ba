package dev.inquest.dump.snapshot;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The signal or exception that ended a process.
 *
 * @param name such as {@code SIGSEGV}
 * @param meaning in plain words, and the same for every run of one bug
 * @param address that could not be accessed
 * @param access {@code read}, {@code write} or {@code execute}
 * @param parameters those of a C++ exception on Windows
 */
public record Fault(
    String name,
    String meaning,
    @Nullable Long address,
    @Nullable String access,
    List<Long> parameters) {
  private static final Set<String> MEMORY =
      Set.of(
          "SIGSEGV",
          "SIGBUS",
          "EXC_BAD_ACCESS",
          "EXCEPTION_ACCESS_VIOLATION",
          "EXCEPTION_IN_PAGE_ERROR",
          "EXCEPTION_GUARD_PAGE",
          "EXCEPTION_STACK_OVERFLOW");
  private static final Set<String> ARITHMETIC =
      Set.of("SIGFPE", "EXC_ARITHMETIC", "EXCEPTION_INT_DIVIDE_BY_ZERO", "EXCEPTION_INT_OVERFLOW");
  private static final Set<String> INSTRUCTION =
      Set.of(
          "SIGILL",
          "EXC_BAD_INSTRUCTION",
          "EXCEPTION_ILLEGAL_INSTRUCTION",
          "EXCEPTION_PRIV_INSTRUCTION");

  public Fault(String name, String meaning, @Nullable Long address, @Nullable String access) {
    this(name, meaning, address, access, List.of());
  }

  public Fault(String name, String meaning) {
    this(name, meaning, null, null);
  }

  public boolean isMemoryAccess() {
    return MEMORY.contains(name);
  }

  /** Whether the processor raised it, at the instruction that the program counter points to. */
  public boolean isRaisedByCpu() {
    return isMemoryAccess() || ARITHMETIC.contains(name) || INSTRUCTION.contains(name);
  }
}
