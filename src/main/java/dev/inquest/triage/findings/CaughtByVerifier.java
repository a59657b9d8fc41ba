package dev.inquest.triage.findings;

import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.triage.signature.Gist;
import java.util.Map;
import java.util.Optional;

/**
 * A verifier or the instruction selector only detects bad code, so its stack does not show the pass
 * at fault.
 */
final class CaughtByVerifier {
  static final String ID = "verifier";

  private CaughtByVerifier() {}

  static Optional<Finding> find(FailureContext context) {
    Failure failure = context.failure();
    if (failure.kind() == Failure.Kind.COMPILER_CRASH
        && context.message().startsWith("Cannot select: ")) {
      return Optional.of(
          new Finding(
              ID,
              "The instruction selector has no pattern for this node: the fault is with whatever"
                  + " made the node, or with the target's lowering of it.",
              "Check that the target's features allow the operation, then see where the node"
                  + " appears with llc -debug-only=isel.",
              context.evidence(),
              Map.of()));
    }
    boolean verifier =
        context.gist().kind() == Gist.Kind.VERIFIER
            || context
                .message()
                .matches("(?s).*(?:Broken (?:function|module) found|machine code errors).*+");
    if (failure.kind() != Failure.Kind.COMPILER_CRASH || !verifier) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            ID,
            "The verifier found code that was already broken: an earlier pass or the front end is"
                + " at fault, not the verifier.",
            nextStep(context),
            context.evidence(),
            Map.of()));
  }

  private static String nextStep(FailureContext context) {
    if (context.message().contains("machine code")) {
      return "Run llc with -verify-machineinstrs; its \"# After …\" line names the pass.";
    }
    if (context.message().contains("broken MIR")) {
      return "Run with -Zvalidate-mir, which checks after every MIR pass.";
    }
    return switch (context.tool()) {
      case "gcc" -> "Run with -fchecking, which verifies after every pass.";
      case "swift" -> "Run with -Xfrontend -sil-verify-all, which verifies after every SIL pass.";
      default -> "Bisect the passes, or run the pipeline in opt with -verify-each.";
    };
  }
}
