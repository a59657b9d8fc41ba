package dev.inquest.platform;

import java.util.Locale;

/** Numbers with nouns whose plural ends in s. */
public final class Plurals {
  private Plurals() {}

  /** "1 frame", "1,200 frames". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s", number, of(number, noun));
  }

  /** The noun alone, in the form that the number asks for. */
  public static String of(long number, String noun) {
    return number == 1 ? noun : noun + "s";
  }
}
