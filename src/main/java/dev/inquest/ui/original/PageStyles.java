package dev.inquest.ui.original;

import dev.inquest.model.Analysis;
import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Span;
import dev.inquest.ui.controls.CodeView;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Shows in the original text what was read from it: failures and commands stand out from the rest.
 */
final class PageStyles {
  private final Page page;
  private final String[] styles;

  private PageStyles(Page page) {
    this.page = page;
    styles = new String[page.lines().size()];
  }

  static CodeView.Content content(Page page, Analysis analysis) {
    var marks = new PageStyles(page);
    Arrays.fill(marks.styles, analysis.failures().isEmpty() ? "plain" : "comment");
    analysis
        .findings()
        .forEach(
            finding -> finding.evidence().forEach(evidence -> marks.set(evidence.span(), "name")));
    for (Failure failure : analysis.failures()) {
      marks.set(failure.span(), "plain");
      for (CallStack stack : failure.stacks()) {
        stack.frames().forEach(frame -> marks.set(frame.span(), "plain"));
      }
    }
    analysis.commands().forEach(command -> marks.set(command.span(), "type"));

    var lines = new ArrayList<CodeView.Line>();
    for (String text : page.lines()) {
      lines.add(CodeView.Line.styled(text, marks.styles[lines.size()]));
    }
    return CodeView.Content.of(lines);
  }

  private void set(@Nullable Span span, String style) {
    if (span != null
        && span.input().equals(page.document().name())
        && span.start() < page.end()
        && span.end() > Math.max(span.start(), page.start())) {
      Arrays.fill(styles, page.lineAt(span.start()), page.lineAt(span.end() - 1) + 1, style);
    }
  }
}
