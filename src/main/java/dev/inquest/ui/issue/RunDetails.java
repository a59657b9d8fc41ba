package dev.inquest.ui.issue;

import atlantafx.base.theme.Tweaks;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.IssueVerdict.Version;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.platform.Plurals;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.failure.OutputsView;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Beside the code: the commands that will be tried, and then what each version printed. */
final class RunDetails extends TabPane {
  private static final int MOST_LINES = 1_000;
  private static final int LONGEST_LINE = 500;

  private record Printed(String run, Version version) {}

  private final Shell shell;
  private final Tasks.Latest loads;
  private final ListView<IssueRecipe> recipes = new ListView<>();
  private final Label explanation = Labels.wrapped("", "muted", "small", "padded");
  private final CodeView output = new CodeView("What this version printed");
  private final Tab commandsTab = new Tab();
  private final Tab outputTab = new Tab("", output);
  private final Tab wrongTab = new Tab("Expected and Actual");
  private @Nullable Printed printed;
  private @Nullable WrongOutput wrong;
  private boolean filling;

  RunDetails(Shell shell, Consumer<IssueRecipe> chosen) {
    this.shell = shell;
    loads = shell.tasks().latest();
    setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
    setAccessibleText("Commands and output");
    setMinSize(0, 0);
    output.setId("version-output");
    // The function on a line of a stack comes after a long path.
    output.area().setWrapText(true);
    recipes.setId("recipes");
    recipes.setAccessibleText("The commands that are tried");
    recipes.getStyleClass().addAll("findings", "tall-cells", Tweaks.EDGE_TO_EDGE);
    recipes.setCellFactory(_ -> new RecipeCell());
    recipes.setPlaceholder(Labels.line("The issue gives none", "muted"));
    recipes.widthProperty().addListener((_, _, _) -> recipes.refresh());
    recipes
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, recipe) -> {
              if (recipe != null && !filling) {
                chosen.accept(recipe);
              }
            });
    commandsTab.setContent(new BorderPane(recipes, explanation, null, null, null));
    getTabs().add(commandsTab);
  }

  void show(IssueState state, @Nullable Version selected) {
    EditedCode code = state.code();
    List<IssueRecipe> all = state.issue().recipes();
    filling = true;
    if (!all.equals(recipes.getItems())) {
      recipes.getItems().setAll(all);
    }
    int at = code.isEdited() ? -1 : all.indexOf(code.base());
    if (at != recipes.getSelectionModel().getSelectedIndex()) {
      recipes.getSelectionModel().clearAndSelect(at);
    }
    filling = false;
    // Choosing another would throw the user's edits away.
    recipes.setDisable(state.attempt() != null || (code.isEdited() && !all.isEmpty()));
    commandsTab.setText(all.size() > 1 ? "Commands (" + all.size() + ")" : "Command");
    explanation.setText(
        (code.isEdited()
                ? "Only your edited version is run"
                : all.size() > 1
                    ? "Reproduce tries these in turn, until one fails"
                    : "Reproduce runs this")
            + ": on each version, without a shell, in a sandbox.");
    SearchResult result = state.isAnswered() ? state.result() : null;
    showOutput(state, selected);
    showWrong(result == null ? null : result.conclusion(WrongOutput.class).orElse(null));
  }

  void frontOutput() {
    if (getTabs().contains(outputTab)) {
      getSelectionModel().select(outputTab);
    }
  }

  private void showWrong(@Nullable WrongOutput now) {
    if (!Objects.equals(now, wrong)) {
      wrong = now;
      wrongTab.setContent(now == null ? null : new OutputsView(now));
      place(wrongTab, now != null);
    }
  }

  private void showOutput(IssueState state, @Nullable Version version) {
    Search live = state.attempt() == null ? null : state.attempt().search();
    String run = live != null ? live.id() : state.result() == null ? "" : state.result().run();
    Printed now = version == null ? null : new Printed(run, version);
    if (Objects.equals(now, printed)) {
      return;
    }
    printed = now;
    loads.cancel();
    place(outputTab, version != null);
    if (version != null) {
      outputTab.setText("Output of " + version.version());
      Workspace workspace = shell.workspace();
      loads.run(
          _ ->
              lines(
                  version.detail(),
                  Optional.ofNullable(live)
                      .or(() -> Search.peek(workspace, run))
                      .map(search -> search.log(version.probe()))
                      .orElse("[The output is not on this machine.]")),
          output::show);
    }
  }

  private void place(Tab tab, boolean present) {
    if (!present) {
      getTabs().remove(tab);
    } else if (!getTabs().contains(tab)) {
      getTabs().addFirst(tab);
      getSelectionModel().select(tab);
    }
  }

  private static CodeView.Content lines(String detail, String log) {
    List<String> all = log.lines().toList();
    var lines = new ArrayList<CodeView.Line>();
    if (!detail.isEmpty()) {
      lines.add(CodeView.Line.styled(detail, "emphasis"));
    }
    for (String line : all.subList(0, Math.min(all.size(), MOST_LINES))) {
      // LLVM prints its whole pass pipeline on one line.
      String plain =
          Printable.clip(
              Printable.text(line), line.startsWith("$ ") ? CodeView.LONGEST_LINE : LONGEST_LINE);
      lines.add(
          plain.startsWith("$ ")
              ? CodeView.Line.styled(plain, "type")
              : CodeView.Line.plain(plain));
    }
    if (all.size() > MOST_LINES) {
      lines.add(
          CodeView.Line.styled(
              "[" + Plurals.count(all.size() - MOST_LINES, "more line") + "]", "comment"));
    }
    return CodeView.Content.of(lines);
  }

  private final class RecipeCell extends ListCell<IssueRecipe> {
    private final Label command = Labels.wrapped("", "mono", "small");
    private final Label note = Labels.wrapped("", "muted", "small");
    private final VBox lines = new VBox(1, command, note);

    RecipeCell() {
      setPrefWidth(0);
      setGraphic(new HBox(lines));
    }

    @Override
    protected void updateItem(@Nullable IssueRecipe recipe, boolean empty) {
      super.updateItem(recipe, empty);
      setAccessibleText(recipe == null ? null : recipe.line());
      lines.setVisible(recipe != null);
      if (recipe == null) {
        return;
      }
      var notes = new ArrayList<String>();
      if (!recipe.hasCodeOf(recipes.getItems().getFirst())) {
        notes.add("On other code from the issue");
      }
      if (!recipe.guesses().isEmpty()) {
        notes.add("Guessed: " + String.join("; ", recipe.guesses()));
      }
      command.setText(recipe.line());
      note.setText(String.join(". ", notes));
      Presence.set(note, !notes.isEmpty());
      // A cell asks its graphic for a height without offering a width.
      lines.setPrefWidth(Math.max(120, recipes.getWidth() - 36));
    }
  }
}
