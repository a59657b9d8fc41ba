package dev.inquest.report;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;

/** What {@code analyze} prints. */
public final class AnalysisText {
  private AnalysisText() {}

  /** {@code full} keeps whole names and paths, and folds no frames. */
  public static String of(Case subject, boolean full) {
    var text = new StringBuilder();
    for (Failure failure : subject.analysis().failures()) {
      text.append(failure.kind().id()).append(": ").append(failure.message()).append('\n');
      failure.frames().stream()
          .limit(full ? Long.MAX_VALUE : 50)
          .forEach(frame -> text.append("  ").append(frame.label()).append('\n'));
    }
    return text.toString();
  }
}
