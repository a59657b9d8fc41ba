package dev.inquest.report;

import java.util.Locale;

/** How constants are spelled in output and on the command line. */
final class Ids {
  private Ids() {}

  /** {@code NOT_REPRODUCED} is {@code not-reproduced}. */
  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
