package dev.inquest.ui.cases;

import atlantafx.base.theme.Tweaks;
import dev.inquest.cases.CaseSummary;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.geometry.Insets;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;

/** The saved cases, newest first, with their search field. Choosing one opens it. */
final class CaseList extends BorderPane {
  private final Shell shell;
  private final SavedCases cases;
  private final Tasks.Latest searching;
  private final TextField query = new TextField();
  private final ListView<CaseSummary> list = new ListView<>();
  private final Hyperlink problems = new Hyperlink();
  private Map<List<String>, Integer> alike = Map.of();
  private boolean following;

  CaseList(Shell shell, SavedCases cases) {
    this.shell = shell;
    this.cases = cases;
    searching = shell.tasks().latest();
    setMinWidth(140);
    setTop(Bars.top(Bars.grow(query)));
    setCenter(list);
    buildQuery();
    buildList();
    // A filter must not hide what has just been dropped.
    shell.session().onNewInput(_ -> query.clear());
    problems.setOnAction(_ -> explainProblems());
    setMargin(problems, new Insets(4, 8, 4, 8));
    shell
        .session()
        .onChange(
            (before, now) -> {
              if (now.differs(before, View::caseId)) {
                selectOpenCase();
              }
            });
  }

  private void buildQuery() {
    query.setId("case-search");
    // Were it to get the focus by default, a pasted crash would land in it.
    query.setFocusTraversable(false);
    query.setPromptText("Find a case");
    query.setAccessibleText("Find a case by message, function, tool or note");
    query.textProperty().addListener((_, _, _) -> search());
    query.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            query.clear();
          } else if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.ENTER) {
            list.requestFocus();
            list.getSelectionModel().selectFirst();
            event.consume();
          }
        });
  }

  private void buildList() {
    list.setId("cases");
    list.setAccessibleText("Cases");
    list.getStyleClass().addAll("tall-cells", "case-list", Tweaks.EDGE_TO_EDGE);
    list.setCellFactory(_ -> new CaseCell(item -> alike.getOrDefault(bugOf(item), 1)));
    list.widthProperty().addListener((_, _, _) -> list.refresh());
    list.setPlaceholder(Labels.wrapped("No case matches", "muted"));
    list.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, chosen) -> {
              if (chosen != null
                  && !following
                  && !chosen.id().equals(shell.session().view().caseId())) {
                cases.open(chosen.id());
              }
            });
    Runnable delete = onSelected(chosen -> cases.delete(chosen.id(), chosen.title()));
    Copying.offer(list, this::selectedText)
        .getItems()
        .addAll(
            Copying.item(
                "Rename…", onSelected(chosen -> cases.rename(chosen.id(), chosen.title()))),
            Copying.item("Delete", delete));
    list.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.DELETE) {
            delete.run();
          }
        });
  }

  void focusSearch() {
    query.requestFocus();
    query.selectAll();
  }

  void search() {
    String words = query.getText();
    searching.run(_ -> cases.index().search(words), this::show);
  }

  private void show(List<CaseSummary> found) {
    alike =
        cases.index().all().stream()
            .filter(item -> !item.clues().isEmpty())
            .collect(Collectors.toMap(CaseList::bugOf, _ -> 1, Integer::sum));
    following = true;
    list.getItems().setAll(found);
    following = false;
    selectOpenCase();
    int unreadable = cases.index().problems().size();
    problems.setText(Plurals.count(unreadable, "case") + " cannot be read");
    setBottom(unreadable == 0 ? null : problems);
  }

  private static List<String> bugOf(CaseSummary item) {
    return item.clues().isEmpty() ? List.of() : item.signatures().subList(0, 1);
  }

  private void selectOpenCase() {
    following = true;
    list.getSelectionModel().clearSelection();
    String id = shell.session().view().caseId();
    list.getItems().stream()
        .filter(item -> item.id().equals(id))
        .findFirst()
        .ifPresent(
            open -> {
              list.getSelectionModel().select(open);
              if (!list.isFocused()) {
                list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 5));
              }
            });
    following = false;
  }

  private Runnable onSelected(Consumer<CaseSummary> work) {
    return () -> List.copyOf(list.getSelectionModel().getSelectedItems()).forEach(work);
  }

  private String selectedText() {
    CaseSummary chosen = list.getSelectionModel().getSelectedItem();
    return chosen == null ? "" : chosen.title() + "\n" + chosen.message();
  }

  private void explainProblems() {
    var text = new TextArea(String.join("\n\n", cases.index().problems()));
    text.setEditable(false);
    text.setWrapText(true);
    text.setAccessibleText("Why the cases cannot be read");
    shell.dialogs().create("Cases That Cannot Be Read", text, ButtonType.CLOSE).show();
  }
}
