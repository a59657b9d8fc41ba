package dev.inquest.platform;

import java.util.Locale;
import java.util.Map;

/** The kind of system that Inquest runs on. */
public enum Host {
  LINUX,
  MAC,
  WINDOWS;

  public static final Host CURRENT = named(System.getProperty("os.name"));

  static Host named(String osName) {
    String name = osName.toLowerCase(Locale.ROOT);
    return name.startsWith("windows") ? WINDOWS : name.startsWith("mac") ? MAC : LINUX;
  }

  /** This machine's processor, as a target triple begins. */
  public static String processor() {
    return System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  public String monospaceFont() {
    return switch (this) {
      case LINUX -> "Monospaced";
      case MAC -> "Menlo";
      case WINDOWS -> "Consolas";
    };
  }

  public boolean hasDisplay(Map<String, String> environment) {
    return this != LINUX
        || !environment.getOrDefault("DISPLAY", "").isEmpty()
        || !environment.getOrDefault("WAYLAND_DISPLAY", "").isEmpty();
  }
}
