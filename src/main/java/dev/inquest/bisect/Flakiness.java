package dev.inquest.bisect;

import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Verdict;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** How often a test failed at a point that is known to be bad. */
public record Flakiness(int failures, int runs) {
  /** A test that has passed once is run until it has failed this often. */
  private static final int FAILURES_TO_MEASURE = 10;

  /**
   * The allowed chance of error is divided among this many probes: more than a search has bad ones.
   */
  private static final int PROBES = 20;

  private static final int MOST_REPEATS = 100_000;

  /** A search on a compiler is not started if each good probe would need more passes. */
  private static final int MOST_COMPILER_REPEATS = 50;

  /** How often a flaky compilation is run at most to measure its rate. */
  public static final int MOST_COMPILER_RUNS = 60;

  public static final double DEFAULT_CONFIDENCE = 0.99;

  /**
   * Runs a test that has failed once already, and counts that run too.
   *
   * @param steady after so many failures in a row, and no other run, it is taken to fail always
   */
  public static Flakiness measure(int steady, int mostRuns, BooleanSupplier fails) {
    var seen = new Flakiness(1, 1);
    while (seen.runs < mostRuns
        && seen.failures < (seen.isFlaky() ? FAILURES_TO_MEASURE : steady)) {
      seen = new Flakiness(seen.failures + (fails.getAsBoolean() ? 1 : 0), seen.runs + 1);
    }
    return seen;
  }

  /** Runs a test up to {@code times} times, and stops at the first verdict that is not good. */
  public static Judgement repeat(int times, Supplier<Judgement> test) {
    Judgement judgement = test.get();
    int runs = 1;
    for (; runs < times && judgement.verdict() == Verdict.GOOD; runs++) {
      judgement = test.get();
    }
    return runs == 1
        ? judgement
        : judgement.noting(judgement.verdict() == Verdict.GOOD ? runs + " times" : "run " + runs);
  }

  public boolean isFlaky() {
    return failures < runs;
  }

  /** How many passes make a probe of a compiler good: 1 unless the failure is flaky. */
  public int compilerRepeats() {
    return isFlaky() ? repeats(DEFAULT_CONFIDENCE) : 1;
  }

  public boolean tooRareToSearch() {
    return compilerRepeats() > MOST_COMPILER_REPEATS;
  }

  /**
   * How many passes in a row make a point good. The rate of failure is itself only an estimate, so
   * this averages over all the rates that fit what was measured (a beta distribution).
   */
  public int repeats(double confidence) {
    double fooled = 1;
    int passes = 0;
    for (; fooled > (1 - confidence) / PROBES && passes < MOST_REPEATS; passes++) {
      fooled *= (runs - failures + 1.0 + passes) / (runs + 2.0 + passes);
    }
    return passes;
  }
}
