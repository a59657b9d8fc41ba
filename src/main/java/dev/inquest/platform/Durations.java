package dev.inquest.platform;

import java.util.Locale;

/** Formats durations for people. */
public final class Durations {
  private Durations() {}

  /** "0.4 s", "35 s", "20 min", "2.5 h". */
  public static String brief(double seconds) {
    if (seconds < 10) {
      return String.format(Locale.ROOT, "%.1f s", seconds);
    } else if (seconds < 100) {
      return Math.round(seconds) + " s";
    } else if (seconds < 100 * 60) {
      return Math.round(seconds / 60) + " min";
    }
    return String.format(Locale.ROOT, "%.1f h", seconds / 3600);
  }
}
