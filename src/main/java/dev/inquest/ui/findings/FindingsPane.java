package dev.inquest.ui.findings;

import atlantafx.base.theme.Tweaks;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The findings, each with its next step. Choosing one shows its evidence in the original text. */
public final class FindingsPane implements Pane {
  private final Shell shell;
  private final ListView<Finding> list = new ListView<>();
  private boolean following;

  private FindingsPane(Shell shell) {
    this.shell = shell;
    list.setId("findings");
    list.setAccessibleText("Findings");
    list.getStyleClass().addAll("findings", "tall-cells", Tweaks.EDGE_TO_EDGE);
    list.setCellFactory(_ -> new Cell());
    list.widthProperty().addListener((_, _, _) -> list.refresh());
    list.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, finding) -> {
              if (finding != null && !following) {
                showEvidence(finding);
              }
            });
    Copying.offer(
        list,
        () ->
            Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .map(finding -> finding.message() + "\n" + finding.nextStep())
                .orElse(""));
  }

  public static void install(Shell shell) {
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.FINDINGS, () -> new FindingsPane(shell))
                .counting(view -> view.findings().size()));
  }

  @Override
  public Node node() {
    return list;
  }

  @Override
  public void show(View before, View now) {
    List<Finding> findings = now.findings();
    following = true;
    if (now.differs(before, View::findings)) {
      list.getItems().setAll(findings);
    }
    if (now.differs(before, View::current) || now.differs(before, View::failure)) {
      list.setPlaceholder(findings.isEmpty() ? nothingFound() : null);
      list.refresh();
    }
    Finding chosen = list.getSelectionModel().getSelectedItem();
    if (now.differs(before, View::selection)
        && (chosen == null || !(restsOn(chosen, now) || list.isFocused()))) {
      list.getSelectionModel().clearSelection();
      if (!now.differs(before, View::caseId)) {
        findings.stream()
            .filter(finding -> restsOn(finding, now))
            .findFirst()
            .ifPresent(list.getSelectionModel()::select);
      }
    }
    following = false;
  }

  private static boolean restsOn(Finding finding, View view) {
    var selected = view.selection().span();
    return selected != null
        && finding.evidence().stream()
            .map(Excerpt::span)
            .anyMatch(span -> span != null && selected.contains(span.input(), span.start()));
  }

  private void showEvidence(Finding finding) {
    finding.evidence().stream()
        .map(Excerpt::span)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(
            span -> {
              shell.session().selectSpan(span);
              shell.panes().reveal(PaneSpec.Id.ORIGINAL);
            });
  }

  private Node nothingFound() {
    var actions = shell.actions();
    return new EmptyState(
        "Nothing stands out",
        "No mistyped option, workaround, suspect commit or missing symbol was found. A search can"
            + " find what the text does not say.",
        actions.button(Action.INVESTIGATE, "Investigate…"),
        actions.button(Action.BISECT_COMMITS, "Bisect Commits…"));
  }

  private final class Cell extends ListCell<Finding> {
    Cell() {
      // As wide as the list, so that the text wraps.
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Finding finding, boolean empty) {
      super.updateItem(finding, empty);
      setGraphic(finding == null ? null : describe(finding));
      setAccessibleText(finding == null ? null : finding.message());
    }

    private Node describe(Finding finding) {
      NextStep step = NextStep.of(finding, shell.session().view().results());
      Optional<Node> button =
          Optional.ofNullable(step.action())
              .filter(shell.actions()::enabled)
              .map(action -> shell.actions().button(action, step.button()));
      var text =
          new VBox(1, Labels.wrapped(finding.message()), Labels.wrapped(step.text(), "muted"));
      // A cell asks its graphic for a height without offering a width, so the text is given one.
      double em = getFont().getSize();
      text.setPrefWidth(Math.max(10 * em, list.getWidth() - em * (button.isPresent() ? 16 : 4.5)));
      HBox row = Bars.row(Icons.of(Feather.INFO, "accent"), text, Bars.gap());
      button.ifPresent(row.getChildren()::add);
      return row;
    }
  }
}
