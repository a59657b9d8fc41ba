package dev.inquest.dump.snapshot;

import org.jspecify.annotations.Nullable;

/** Linux's signals and their {@code si_code}s, in plain words. */
public final class LinuxSignals {

  /** The {@code si_code} to pass when a dump has none. */
  public static final int UNKNOWN_CODE = Integer.MAX_VALUE;

  private static final int STOP = 19;
  private static final int FROM_KERNEL = 0x80;
  private static final String NAMES =
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP"
          + " TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

  private LinuxSignals() {}

  /** Null for the signals that a debugger or a dump writer stops a healthy process with. */
  public static @Nullable Fault fault(int signal, int code, @Nullable Long address) {
    if (signal <= 0 || signal == STOP) {
      return null;
    }
    String[] names = NAMES.split(" ", -1);
    String name = signal <= names.length ? "SIG" + names[signal - 1] : "Signal " + signal;
    // Where a process sent the signal, the address field holds the sender's id.
    boolean addressed = code > 0 && code != FROM_KERNEL && (signal == 11 || signal == 7);
    return new Fault(name, meaning(name, code), addressed ? address : null, null);
  }

  private static String meaning(String name, int code) {
    return switch (name) {
      case "SIGSEGV" ->
          switch (code) {
            case 1 -> "Segmentation fault: the address is not mapped";
            case 2 -> "Segmentation fault: the memory's protection forbids the access";
            case 8, 9 -> "Segmentation fault: the pointer's tag does not match the memory's";
            case FROM_KERNEL -> "Segmentation fault: an impossible address or a misaligned access";
            default -> "Segmentation fault";
          };
      case "SIGBUS" ->
          switch (code) {
            case 1 -> "Bus error: misaligned access";
            case 2 -> "Bus error: access beyond the end of a mapped file";
            case 4, 5 -> "Bus error: the hardware reported bad memory";
            default -> "Bus error";
          };
      case "SIGFPE" ->
          switch (code) {
            case 1 -> "Arithmetic error: integer division by zero";
            case 2 -> "Arithmetic error: integer overflow";
            case 3 -> "Arithmetic error: floating-point division by zero";
            default -> "Arithmetic error";
          };
      case "SIGILL" -> "Illegal instruction";
      case "SIGTRAP" -> "Breakpoint or trap instruction";
      case "SIGABRT" -> "Aborted";
      case "SIGSYS" -> "Forbidden or unknown system call";
      case "SIGXCPU" -> "The limit on processor time was reached";
      case "SIGXFSZ" -> "The limit on file size was reached";
      case "SIGQUIT" -> "Told to quit and dump core";
      default -> "Stopped by " + name;
    };
  }
}
