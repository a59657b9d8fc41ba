package dev.inquest.bisect;

import dev.inquest.command.Syntax;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.ProbeStatus;
import dev.inquest.platform.CappedText;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Progress;
import java.util.function.BooleanSupplier;

/** A probe in progress. Its programs run through it, and views read its log and status. */
public final class RunningProbe implements Progress {
  static final String ASKING = "waiting for your verdict";

  private static final int LOG_LIMIT = 2 << 20;

  private final int number;
  private final Space space;
  private final String point;
  private final BooleanSupplier cancelled;
  private final CappedText log = new CappedText(LOG_LIMIT);
  private final long start = System.nanoTime();
  private volatile String step = "running";

  RunningProbe(int number, Space space, String point, BooleanSupplier cancelled) {
    this.number = number;
    this.space = space;
    this.point = point;
    this.cancelled = cancelled;
  }

  /** Runs a program, with its arguments and output in this probe's log. */
  public Exit run(Launch launch) {
    note("$ " + Syntax.POSIX.join(launch.arguments()));
    return launch.onOutput(log::append).run(this);
  }

  /** Adds a line to the log. */
  public void note(String line) {
    log.append(line + "\n");
  }

  /** Names the step that the probe is at, such as "building". */
  @Override
  public void report(String activity, double fraction) {
    step = activity;
  }

  @Override
  public boolean cancelled() {
    return cancelled.getAsBoolean();
  }

  public int number() {
    return number;
  }

  public Space space() {
    return space;
  }

  public String point() {
    return point;
  }

  public ProbeStatus status() {
    return new ProbeStatus(
        number, space, point, step, seconds(), step.equals(ASKING), log.length());
  }

  public CappedText log() {
    return log;
  }

  public double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }
}
