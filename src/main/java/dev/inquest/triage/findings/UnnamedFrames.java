package dev.inquest.triage.findings;

import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.triage.signature.Gist;
import dev.inquest.triage.stack.TrailFrame;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The frames that matter have no names. */
final class UnnamedFrames {
  static final String ID = "unsymbolicated";

  private UnnamedFrames() {}

  static Optional<Finding> find(FailureContext context) {
    List<TrailFrame> trail = context.shape().trail();
    List<Frame> unnamed =
        trail.stream().filter(f -> f.name() == null).map(TrailFrame::frame).toList();
    // A verifier's own frames say little, and Microsoft publishes no symbols for cl.exe.
    if (unnamed.isEmpty()
        || (context.gist().kind() == Gist.Kind.VERIFIER && unnamed.size() < trail.size())
        || context.tool().equals("cl")
        || (trail.getFirst().name() != null && unnamed.size() * 2 <= trail.size())) {
      return Optional.empty();
    }
    String module = unnamed.getFirst().moduleName();
    String where = module == null ? "" : " in " + module;
    return Optional.of(
        new Finding(
            ID,
            unnamed.size() == trail.size()
                ? "The stack is not symbolicated: its frames" + where + " have no names."
                : "The stack is only partly symbolicated: frames"
                    + where
                    + " near the crash have no names.",
            nextStep(context.failure(), module),
            List.of(FailureContext.excerpt(unnamed.getFirst())),
            Map.of()));
  }

  private static String nextStep(Failure failure, @Nullable String module) {
    if (module == null) {
      return "Ask for the stack of a build with debug information (-g), or for a core dump.";
    }
    String supply =
        "Add the same build of " + module + " with its debug file (PDB, dSYM or .debug) as symbols";
    return switch (failure.kind()) {
      case COMPILER_CRASH ->
          supply + ", or run a compiler that has symbols with llvm-symbolizer on the PATH.";
      case SANITIZER -> supply + ", or run again with llvm-symbolizer on the PATH.";
      default -> supply + ".";
    };
  }
}
