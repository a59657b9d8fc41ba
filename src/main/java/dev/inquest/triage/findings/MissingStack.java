package dev.inquest.triage.findings;

import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.triage.signature.FaultKind;
import dev.inquest.triage.signature.Gist;
import java.util.Map;
import java.util.Optional;

/** A failure came with no frames of its own. */
final class MissingStack {
  static final String ID = "missing-stack";

  private MissingStack() {}

  static Optional<Finding> find(FailureContext context) {
    Failure failure = context.failure();
    // The stack of a verifier or of a killed process would add nothing.
    if (failure.kind() == Failure.Kind.LINK_ERROR
        || failure.kind() == Failure.Kind.WRONG_CODE
        || context.fault() == FaultKind.KILLED
        || context.shape().blame() != null
        || context.gist().kind() == Gist.Kind.VERIFIER) {
      return Optional.empty();
    }
    String message =
        failure.frames().isEmpty()
            ? "The report has no stack."
            : "The stack holds none of the program's own frames.";
    return Optional.of(new Finding(ID, message, nextStep(context), context.evidence(), Map.of()));
  }

  private static String nextStep(FailureContext context) {
    Failure.Kind kind = context.failure().kind();
    if (kind == Failure.Kind.PANIC || context.isRustc()) {
      return "Run it again with RUST_BACKTRACE=1.";
    }
    if (kind == Failure.Kind.SANITIZER) {
      return "Run it again with UBSAN_OPTIONS=print_stacktrace=1, or ask for the whole report.";
    }
    if (kind != Failure.Kind.COMPILER_CRASH) {
      return "Run it under a debugger and print the backtrace, or ask for a core dump.";
    }
    return switch (context.tool()) {
      case "gcc" ->
          "Run it again with -wrapper gdb,--args and print the backtrace; -freport-bug saves the"
              + " input.";
      case "ld" -> "Ask for the numbered lines that the linker prints above its message.";
      case "cl" ->
          "Preprocess the file with /P and send that to Microsoft; only they can read cl's stack.";
      default ->
          "Ask for the whole output from \"Stack dump:\" on, or run the command under a debugger.";
    };
  }
}
