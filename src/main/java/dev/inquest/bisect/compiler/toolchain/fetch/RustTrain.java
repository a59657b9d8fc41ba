package dev.inquest.bisect.compiler.toolchain.fetch;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** Rust's release calendar. Since 1.5 a release has come every six weeks. */
public final class RustTrain {
  private static final LocalDate FIFTH = LocalDate.of(2015, 12, 10);
  private static final int DAYS = 42;

  private RustTrain() {}

  /** The day of release 1.{@code minor}. */
  static LocalDate day(int minor) {
    return FIFTH.plusDays((long) DAYS * (minor - 5));
  }

  /** The minor version of the newest release on a day. */
  static int newest(LocalDate today) {
    return 5 + (int) (ChronoUnit.DAYS.between(FIFTH, today.minusDays(1)) / DAYS);
  }

  /**
   * A nightly from just before release 1.{@code minor} branched off. A release branches in the week
   * before the previous one ships.
   */
  public static LocalDate beforeBranch(int minor) {
    return day(minor - 1).minusDays(8);
  }

  /** A nightly that has all that 1.{@code minor} branched off with. */
  public static LocalDate afterBranch(int minor) {
    return day(minor - 1).minusDays(2);
  }
}
