package dev.inquest.ui.bisect;

import dev.inquest.bisect.Attempt;
import dev.inquest.bisect.Durations;
import dev.inquest.bisect.Trial;
import org.jspecify.annotations.Nullable;

/** A line of the table of probes: a finished one, or one under way. */
public record ProbeRow(
    int number,
    String point,
    String label,
    String verdict,
    String time,
    String reason,
    @Nullable Trial trial,
    @Nullable Attempt attempt) {

  static ProbeRow of(Trial trial) {
    return new ProbeRow(
        trial.number(),
        trial.point(),
        trial.label(),
        trial.verdict().word(),
        Durations.brief(trial.seconds()),
        trial.judgement().reason(),
        trial,
        null);
  }

  static ProbeRow of(Attempt attempt) {
    return new ProbeRow(
        attempt.number(),
        attempt.point(),
        attempt.label(),
        "running",
        Durations.brief(attempt.seconds()),
        attempt.step(),
        null,
        attempt);
  }

  /** The style class of a verdict's chip. */
  public static String style(String verdict) {
    return switch (verdict) {
      case "good" -> "success";
      case "bad" -> "danger";
      case "skip" -> "warning";
      default -> "accent";
    };
  }
}
