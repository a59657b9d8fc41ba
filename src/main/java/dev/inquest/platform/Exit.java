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
  public boolean succeeded() {
    return status == 0 && !timedOut;
  }

  /** The signal or exception that tells of a fault in the program itself, such as SIGSEGV. */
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
        // The top bits mark an error of the system's (C) or a runtime's own (E).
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
    return switch (status - 128) {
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
    return !timedOut && status == (host == Host.WINDOWS ? 0xC0000017 : 128 + 9);
  }

  /** Whether it was told to end: by a hang-up, an interrupt or a request to terminate. */
  public boolean stoppedFromOutside(Host host) {
    return host == Host.WINDOWS
        ? status == 0xC000013A
        : status == 128 + 1 || status == 128 + 2 || status == 128 + 15;
  }

  /** Whether a shell or loader found nothing that it could run. */
  public boolean neverRan(Host host) {
    return host == Host.WINDOWS
        ? status == 9009 || status == 0xC0000135 || status == 0xC0000139 || status == 0xC0000142
        : status == 126 || status == 127;
  }

  /** The last line with something on it, which is where programs say what went wrong. */
  public String lastLine() {
    String text = output.stripTrailing();
    return text.substring(text.lastIndexOf('\n') + 1).strip();
  }
}
