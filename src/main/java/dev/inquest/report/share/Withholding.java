package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.search.Judgement;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a case what a compiler printed on this machine while it read the user's own files:
 * its diagnostics quote their lines, and its verifier their IR.
 */
final class Withholding implements ModelTree.Rewriter {
  private final Set<String> outputs;

  private Withholding(Case subject) {
    outputs =
        subject.inputs().stream()
            .filter(input -> isFromRun(input, subject))
            .map(Input::name)
            .collect(Collectors.toSet());
  }

  /** {@code whole} still has all the results, which tell the logs that runs made. */
  static Case apply(Case subject, Case whole) {
    return ModelTree.rewrite(subject, new Withholding(whole));
  }

  private static boolean isFromRun(Input input, Case subject) {
    String path = String.valueOf(input.path()).replace('\\', '/');
    return input.kind() == Input.Kind.TEXT
        && subject.results().stream().anyMatch(result -> path.contains("/" + result.run() + "/"));
  }

  @Override
  public @Nullable Object replace(Object node) {
    return switch (node) {
      case Input input when outputs.contains(input.name()) ->
          new Input(input.name(), input.kind(), null, null, input.size(), input.summary());
      case Failure failure ->
          failure.span() != null && outputs.contains(failure.span().input())
              ? failure.toBuilder().ir(List.of()).build()
              : failure;
      case Judgement judgement -> Judgement.of(judgement.outcome());
      default -> null;
    };
  }
}
