package dev.inquest.dump.snapshot;

import org.jspecify.annotations.Nullable;

/** Linux's signals and their {@code si_code}s, in plain words. */
public final class LinuxSignals {

  /** The {@code si_code} to pass when a dump has none. */
  public static final int UNKNOWN_CODE = Integer.MAX_VALUE;

  public static final int SIGBUS = 7;
  public static final int SIGSEGV = 11;
  public static final int SIGSYS = 31;
  private static final int SIGSTOP = 19;

  // Values of si_code, from asm-generic/siginfo.h.
  private static final int SI_KERNEL = 0x80;
  private static final int SEGV_MAPERR = 1;
  private static final int SEGV_ACCERR = 2;
  private static final int SEGV_MTEAERR = 8;
  private static final int SEGV_MTESERR = 9;
  private static final int BUS_ADRALN = 1;
  private static final int BUS_ADRERR = 2;
  private static final int BUS_MCEERR_AR = 4;
  private static final int BUS_MCEERR_AO = 5;
  private static final int FPE_INTDIV = 1;
  private static final int FPE_INTOVF = 2;
  private static final int FPE_FLTDIV = 3;

  private static final String NAMES =
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP"
          + " TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

  private LinuxSignals() {}

  /** For a dump that has only the signal's number. */
  public static @Nullable Fault fault(int signal) {
    return fault(signal, UNKNOWN_CODE, null);
  }

  /** Null for the signals that a debugger or a dump writer stops a healthy process with. */
  public static @Nullable Fault fault(int signal, int code, @Nullable Long address) {
    if (signal <= 0 || signal == SIGSTOP) {
      return null;
    }
    String[] names = NAMES.split(" ", -1);
    String name = signal <= names.length ? "SIG" + names[signal - 1] : "Signal " + signal;
    // Where a process sent the signal, the address field holds the sender's id.
    boolean hasAddress = code > 0 && code != SI_KERNEL && (signal == SIGSEGV || signal == SIGBUS);
    return new Fault(name, meaning(name, code), hasAddress ? address : null, null);
  }

  private static String meaning(String name, int code) {
    return switch (name) {
      case "SIGSEGV" ->
          switch (code) {
            case SEGV_MAPERR -> "Segmentation fault: the address is not mapped";
            case SEGV_ACCERR -> "Segmentation fault: the memory's protection forbids the access";
            case SEGV_MTEAERR, SEGV_MTESERR ->
                "Segmentation fault: the pointer's tag does not match the memory's";
            case SI_KERNEL -> "Segmentation fault: an impossible address or a misaligned access";
            default -> "Segmentation fault";
          };
      case "SIGBUS" ->
          switch (code) {
            case BUS_ADRALN -> "Bus error: misaligned access";
            case BUS_ADRERR -> "Bus error: access beyond the end of a mapped file";
            case BUS_MCEERR_AR, BUS_MCEERR_AO -> "Bus error: the hardware reported bad memory";
            default -> "Bus error";
          };
      case "SIGFPE" ->
          switch (code) {
            case FPE_INTDIV -> "Arithmetic error: integer division by zero";
            case FPE_INTOVF -> "Arithmetic error: integer overflow";
            case FPE_FLTDIV -> "Arithmetic error: floating-point division by zero";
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
