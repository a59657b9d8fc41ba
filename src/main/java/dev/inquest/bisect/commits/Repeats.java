package dev.inquest.bisect.commits;

/** How often a flaky test must pass before a commit is taken for good. */
final class Repeats {
  /** The bad end is run until it has failed this often, to learn how often the test fails. */
  static final int FAILURES_TO_MEASURE = 10;

  static final int RUNS_TO_MEASURE = 300;

  /** The chance of error is shared among this many probes, more than a search has bad ones. */
  private static final int PROBES = 20;

  private static final int LIMIT = 100_000;

  private Repeats() {}

  /**
   * The rate of failure is itself only an estimate, so this averages over all the rates that fit
   * what was measured (a beta distribution).
   */
  static int needed(int failures, int passes, double confidence) {
    double fooled = 1;
    int runs = 0;
    for (; fooled > (1 - confidence) / PROBES && runs < LIMIT; runs++) {
      fooled *= (passes + 1.0 + runs) / (failures + passes + 2.0 + runs);
    }
    return runs;
  }
}
