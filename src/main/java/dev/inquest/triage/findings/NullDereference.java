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

  static Optional<Finding> find(FailureContext context) {
    return Diagnosis.of(context.failure(), context.fault())
        .filter(diagnosis -> diagnosis.kind() == Diagnosis.Kind.NULL_POINTER)
        .map(diagnosis -> finding(context, diagnosis));
  }

  private static Finding finding(FailureContext context, Diagnosis diagnosis) {
    Map<String, String> details = context.failure().details();
    String instruction = details.get(Failure.INSTRUCTION);
    String register = details.get(Failure.BAD_REGISTER);
    return new Finding(
        ID,
        StringUtils.capitalize(diagnosis.words())
            + (instruction == null ? "" : ": " + instruction)
            + (register == null ? "" : ", with " + register)
            + ".",
        "Find which pointer in the blamed frame can be null, and where it should have been set.",
        context.evidence(),
        Map.of());
  }
}
