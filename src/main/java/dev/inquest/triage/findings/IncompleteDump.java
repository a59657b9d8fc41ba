package dev.inquest.triage.findings;

import dev.inquest.model.Finding;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A dump that was cut short. */
final class IncompleteDump {
  static final String ID = "incomplete-dump";

  private IncompleteDump() {}

  static Optional<Finding> find(FailureContext context) {
    return Optional.ofNullable(context.failure().details().get("Missing"))
        .map(
            missing ->
                new Finding(
                    ID,
                    "The dump is incomplete, so stacks may end early. Missing: " + missing,
                    "Ask for it again; a full disk, a size limit or a broken upload cuts dumps"
                        + " short.",
                    List.of(),
                    Map.of()));
  }
}
