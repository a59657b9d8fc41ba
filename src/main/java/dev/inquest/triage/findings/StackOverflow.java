package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.triage.signature.FaultKind;
import dev.inquest.triage.stack.Cycle;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;

/** A stack overflow. The top frame is arbitrary; the recursion is the bug. */
final class StackOverflow {
  static final String ID = "stack-overflow";

  private static final int NAMED = 3;

  private StackOverflow() {}

  static Optional<Finding> find(FailureContext context) {
    if (context.fault() != FaultKind.STACK_OVERFLOW) {
      return Optional.empty();
    }
    SortedSet<String> recursion = context.shape().recursion();
    Optional<Cycle> cycle =
        context.shape().cycles().stream().max(Comparator.comparingInt(c -> c.end() - c.start()));
    List<Excerpt> evidence =
        cycle
            .map(
                c ->
                    context
                        .failure()
                        .frames()
                        .subList(c.start(), c.start() + Math.min(c.period(), NAMED)))
            .map(turn -> turn.stream().map(FailureContext::excerpt).toList())
            .orElse(context.evidence());
    String names = String.join(", ", recursion.stream().limit(NAMED).toList());
    String more = recursion.size() > NAMED ? " and " + (recursion.size() - NAMED) + " more" : "";
    String enlarge = context.isRustc() ? "RUST_MIN_STACK=268435456" : "ulimit -s unlimited";
    return Optional.of(
        new Finding(
            ID,
            "The stack overflowed"
                + (names.isEmpty() ? "." : " in a recursion through " + names + more + "."),
            "Try a larger stack ("
                + enlarge
                + "). If that only delays the crash, the recursion is infinite.",
            evidence,
            Map.of()));
  }
}
