package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.triage.signature.FaultKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A process that ran out of memory, or got SIGKILL, which is what the OOM killer sends. */
final class KilledForMemory {
  static final String ID = "out-of-memory";

  private static final Pattern EXHAUSTED =
      Pattern.compile(
          "(?i)out[ -]of[ -]memory|std::bad_alloc|virtual memory exhausted|memory allocation of"
              + " \\d++ bytes failed|out of heap space|oom-kill|OOMKilled");
  private static final Pattern KILLED =
      Pattern.compile(
          "Killed signal terminated|: Killed\\b|^\\s*+Killed(?:: 9)?\\s*+$|signal:?"
              + " 9\\b|SIGKILL|(?:exit (?:code|status):?|Error) 137\\b");

  private KilledForMemory() {}

  static Optional<Finding> find(FailureContext context) {
    boolean exhausted = EXHAUSTED.matcher(context.message()).find();
    return exhausted || context.fault() == FaultKind.KILLED
        ? Optional.of(finding(ID, exhausted, context.evidence()))
        : Optional.empty();
  }

  static List<Finding> inText(TextContext report) {
    return report
        .linesWith(
            "emory", "bad_alloc", "heap space", "oom-kill", "Killed", "KILL", "signal", "137")
        .stream()
        .filter(line -> KILLED.matcher(line.text()).find() || isExhaustion(line))
        .map(line -> finding("killed-for-memory", isExhaustion(line), List.of(line)))
        .toList();
  }

  /**
   * A program prints "out of memory" at the start of a line or after a colon; people write it
   * inside a sentence.
   */
  private static boolean isExhaustion(Excerpt line) {
    var said = EXHAUSTED.matcher(line.text());
    return said.find() && (said.start() == 0 || line.text().contains(": "));
  }

  private static Finding finding(String id, boolean certain, List<Excerpt> evidence) {
    return new Finding(
        id,
        certain
            ? "A process ran out of memory."
            : "A process was killed from outside, most likely for using too much memory.",
        "Run it alone or with fewer parallel jobs, and watch its memory; dmesg lists what Linux"
            + " killed.",
        evidence,
        Map.of());
  }
}
