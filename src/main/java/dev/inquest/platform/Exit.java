package dev.inquest.platform;

import org.jspecify.annotations.Nullable;

/**
 * How a program ended.
 *
 * @param status as a shell shows it: 128 plus the number of a fatal signal
 * @param output standard output and standard error, in the order in which they were written
 * @param cut whether the middle of the output was dropped
 */
public record Exit(int status, boolean timedOut, String output, boolean cut, double seconds) {
  private static final int SIGNALLED = 128;
  private static final int SIGHUP = 1;
  private static final int SIGINT = 2;
  private static final int SIGKILL = 9;
  private static final int SIGTERM = 15;
  static final int KILLED = SIGNALLED + SIGKILL;

  private static final int SH_NOT_EXECUTABLE = 126;
  private static final int SH_NOT_FOUND = 127;
  private static final int CMD_NOT_FOUND = 9009;

  private static final int STATUS_NO_MEMORY = 0xC0000017;
  private static final int STATUS_DLL_NOT_FOUND = 0xC0000135;
  private static final int STATUS_ENTRYPOINT_NOT_FOUND = 0xC0000139;
  private static final int STATUS_CONTROL_C_EXIT = 0xC000013A;
  private static final int STATUS_DLL_INIT_FAILED = 0xC0000142;

  public boolean succeeded() {
    return status == 0 && !timedOut;
  }

  /** The signal or exception of a crash, such as SIGSEGV. */
  public @Nullable String crash(Host host) {
    if (timedOut) {
      return null;
    }
    if (host == Host.WINDOWS) {
      return switch (status) {
        case 0xC0000005 -> "EXCEPTION_ACCESS_VIOLATION";
        case 0xC000001D -> "EXCEPTION_ILLEGAL_INSTRUCTION";
        case 0xC0000094 -> "EXCEPTION_INT_DIVIDE_BY_ZERO";
        case 0xC00000FD -> "EXCEPTION_STACK_OVERFLOW";
        case 0xC0000374 -> "STATUS_HEAP_CORRUPTION";
        case 0xC0000409 -> "STATUS_STACK_BUFFER_OVERRUN";
        case 0x80000003 -> "EXCEPTION_BREAKPOINT";
        case 0xE06D7363 -> "C++ exception";
        // 0xC... is a system error, and 0xE... an exception that a runtime defines.
        default ->
            (status >>> 28 == 0xC || status >>> 28 == 0xE)
                    && !killed(host)
                    && !stoppedFromOutside(host)
                    && !neverRan(host)
                ? "exception 0x%08X".formatted(status)
                : null;
      };
    }
    boolean mac = host == Host.MAC;
    return switch (status - SIGNALLED) {
      case 4 -> "SIGILL";
      case 5 -> "SIGTRAP";
      case 6 -> "SIGABRT";
      case 7 -> mac ? "SIGEMT" : "SIGBUS";
      case 8 -> "SIGFPE";
      case 10 -> mac ? "SIGBUS" : null;
      case 11 -> "SIGSEGV";
      case 12 -> mac ? "SIGSYS" : null;
      case 31 -> mac ? null : "SIGSYS";
      default -> null;
    };
  }

  /** Whether it was killed outright, as the system does when memory runs out. */
  public boolean killed(Host host) {
    return !timedOut && status == (host == Host.WINDOWS ? STATUS_NO_MEMORY : KILLED);
  }

  /** Whether it was told to end: by a hang-up, an interrupt or a request to terminate. */
  public boolean stoppedFromOutside(Host host) {
    return host == Host.WINDOWS
        ? status == STATUS_CONTROL_C_EXIT
        : status == SIGNALLED + SIGHUP
            || status == SIGNALLED + SIGINT
            || status == SIGNALLED + SIGTERM;
  }

  /** Whether a shell or loader found nothing that it could run. */
  public boolean neverRan(Host host) {
    return host == Host.WINDOWS
        ? status == CMD_NOT_FOUND
            || status == STATUS_DLL_NOT_FOUND
            || status == STATUS_ENTRYPOINT_NOT_FOUND
            || status == STATUS_DLL_INIT_FAILED
        : status == SH_NOT_EXECUTABLE || status == SH_NOT_FOUND;
  }

  /** The last line that is not blank, which is where programs say what went wrong. */
  public String lastLine() {
    String text = output.stripTrailing();
    return text.substring(text.lastIndexOf('\n') + 1).strip();
  }
}
