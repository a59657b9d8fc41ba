package dev.inquest.ui.investigate;

import dev.inquest.model.SearchResult;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.source.Highlighter;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Workspace;
import java.util.List;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The input as it shrinks: its size over time, and its text. */
final class ReductionView extends HBox {
  private final Shell shell;
  private final Tasks.Latest loading;
  private final SizeChart chart = new SizeChart();
  private final CodeView code = new CodeView("The reduced input");
  private List<String> shown = List.of();

  ReductionView(Shell shell) {
    super(12);
    this.shell = shell;
    loading = shell.tasks().latest();
    code.setId("shrinking");
    code.getStyleClass().add("shrinking");
    code.setMinHeight(110);
    code.setPrefHeight(110);
    chart.setPrefWidth(320);
    getChildren().addAll(Bars.grow(code), chart);
    Presence.set(code, false);
  }

  /** {@code answer} is null until the reduction has ended, and then names the file's language. */
  void show(String runId, @Nullable SearchResult answer) {
    Workspace workspace = shell.workspace();
    String name = answer == null || answer.reduced() == null ? ".txt" : answer.reduced();
    loading.run(
        _ -> Investigations.shrinking(workspace, runId),
        now -> {
          chart.show(now.sizes());
          Presence.set(code, !now.text().isEmpty());
          if (!shown.equals(List.of(name, now.text()))) {
            shown = List.of(name, now.text());
            code.show(Highlighter.content(name, now.text().stripTrailing()));
          }
        });
  }
}
