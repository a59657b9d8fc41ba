package dev.inquest.model;

import java.util.List;

/**
 * The failures, commands and findings that were read from some input.
 *
 * @param failures in input order
 */
public record Analysis(List<Failure> failures, List<Invocation> commands, List<Finding> findings) {
  public static final Analysis EMPTY = new Analysis(List.of(), List.of(), List.of());

  public Analysis {
    failures = List.copyOf(failures);
    commands = List.copyOf(commands);
    findings = List.copyOf(findings);
  }

  public Analysis withFailures(List<Failure> replacement) {
    return new Analysis(replacement, commands, findings);
  }
}
