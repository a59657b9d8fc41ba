package dev.inquest.ui.failure;

import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.report.content.Outputs;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * What a miscompiled program should do, beside what it does. It stands where a crash has its stack.
 */
public final class OutputsView extends SplitPane {
  public OutputsView(WrongOutput wrong) {
    setId("outputs");
    int line = wrong.expected().firstDifference(wrong.actual());
    String ending =
        Objects.equals(wrong.expected().status(), wrong.actual().status()) ? "muted" : "strong";
    getItems()
        .addAll(
            side("Expected", "success", wrong.expected(), line, ending),
            side("Actual", "danger", wrong.actual(), line, ending));
  }

  /** Those of the user's own input: a reduced one may print something else. */
  static Optional<WrongOutput> in(View view) {
    return view.results().reversed().stream()
        .filter(result -> result.space() != SearchResult.Space.INPUT)
        .flatMap(result -> result.conclusion(WrongOutput.class).stream())
        .findFirst();
  }

  private static Node side(
      String title, String style, Behaviour behaviour, int differs, String ending) {
    var output = new CodeView(title + " output");
    output.setId(title.toLowerCase(Locale.ROOT) + "-output");
    output.show(
        behaviour.lines().isEmpty()
            ? CodeView.Content.of(List.of(CodeView.Line.styled("no output", "comment")))
            : CodeView.Content.plain(behaviour.output()));
    output.mark(differs, differs + 1);
    output.reveal(differs);
    var heading =
        new VBox(4, Bars.row(Labels.chip(title, style), Labels.line(behaviour.ending(), ending)));
    if (!behaviour.commands().isEmpty()) {
      heading.getChildren().add(Labels.selectable(Outputs.commands(behaviour), "mono", "small"));
    }
    heading.getStyleClass().add("padded");
    VBox.setVgrow(output, Priority.ALWAYS);
    return new VBox(heading, output);
  }
}
