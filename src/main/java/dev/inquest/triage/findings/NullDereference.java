package dev.inquest.triage.findings;

import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.triage.diagnosis.Diagnosis;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A fault in the first pages of memory, which no system maps. */
final class NullDereference {
  static final String ID = "null-dereference";

  private NullDereference() {}

  static Optional<Finding> find(FailureContext event) {
    return Diagnosis.of(event.failure(), event.fault())
        .filter(diagnosis -> diagnosis.kind() == Diagnosis.Kind.NULL_POINTER)
        .map(diagnosis -> finding(event, diagnosis));
  }

  private static Finding finding(FailureContext event, Diagnosis diagnosis) {
    Map<String, String> details = event.failure().details();
    String instruction = details.get(Failure.INSTRUCTION);
    String register = details.get(Failure.BAD_REGISTER);
    return new Finding(
        ID,
        StringUtils.capitalize(diagnosis.words())
            + (instruction == null ? "" : ": " + instruction)
            + (register == null ? "" : ", with " + register)
            + ".",
        "Find which pointer in the blamed frame can be null, and where it should have been set.",
        event.evidence(),
        Map.of());
  }
}
