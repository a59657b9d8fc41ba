package dev.inquest.platform;

import static java.lang.foreign.ValueLayout.JAVA_INT;

/**
 * A Windows console reads bytes by a code page of its own, which garbles the UTF-8 that Inquest
 * writes.
 */
public final class WindowsConsole {
  private static final int UTF_8_PAGE = 65_001;

  private WindowsConsole() {}

  /** Until Inquest exits. With no console it does nothing. */
  public static void useUtf8() {
    int before = (int) Kernel32.call("GetConsoleOutputCP", JAVA_INT);
    if (before != 0 && before != UTF_8_PAGE) {
      Kernel32.call("SetConsoleOutputCP", JAVA_INT, UTF_8_PAGE);
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> Kernel32.call("SetConsoleOutputCP", JAVA_INT, before)));
    }
  }
}
