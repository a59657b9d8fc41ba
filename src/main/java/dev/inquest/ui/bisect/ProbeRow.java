package dev.inquest.ui.bisect;

import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.ProbeStatus;
import dev.inquest.platform.Durations;
import org.jspecify.annotations.Nullable;

/**
 * A line of the table of probes: a finished one, or one under way.
 *
 * @param printed how much one that is under way has printed
 */
public record ProbeRow(
    int number,
    String point,
    String label,
    String verdict,
    String time,
    String reason,
    @Nullable ProbeResult result,
    long printed) {
  static ProbeRow of(ProbeResult probe) {
    return new ProbeRow(
        probe.number(),
        probe.point(),
        probe.label(),
        probe.verdict().word(),
        Durations.brief(probe.seconds()),
        probe.judgement().reason(),
        probe,
        -1);
  }

  static ProbeRow of(ProbeStatus probe) {
    return new ProbeRow(
        probe.number(),
        probe.point(),
        probe.label(),
        "running",
        Durations.brief(probe.seconds()),
        probe.step(),
        null,
        probe.printed());
  }

  boolean isRunning() {
    return result == null;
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
