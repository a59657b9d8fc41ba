package dev.inquest.ui.names;

import atlantafx.base.theme.Styles;
import dev.inquest.demangle.NameFilter;
import dev.inquest.demangle.NameFinder;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import java.io.IOException;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;

/** A small window that demangles pasted text as it is typed, with no case needed. */
final class DemangleTool {
  private static final int MOST_LINES = 5_000;

  private final Shell shell;
  private final Tasks.Latest work;
  private final TextArea input = new TextArea();
  private final CodeView output = new CodeView("Demangled text");
  private final NameView layout;
  private final BorderPane result = new BorderPane(output);
  private final Label summary = Labels.line("", "muted");
  private final ToggleButton full = choice("Full", Styles.LEFT_PILL);
  private final ToggleButton brief = choice("Short", Styles.CENTER_PILL);
  private final ToggleButton laidOut = choice("Laid out", Styles.RIGHT_PILL);
  private final Button copy;
  private String demangled = "";

  /** The text with its names replaced, and the name to lay out. */
  private record Answer(String text, CodeView.Content content, String summary, String first) {}

  DemangleTool(Shell shell) {
    this.shell = shell;
    work = shell.tasks().latest();
    layout = new NameView(shell);
    copy = Buttons.text("Copy Result", null, () -> shell.copy(demangled, "the demangled text"));
    copy.setId("demangle-copy");
    copy.setDisable(true);
    brief.setId("demangle-short");
    summary.setId("demangle-summary");
    output.setId("demangle-output");
    output.area().setWrapText(true);
    input.setId("demangle-input");
    input.setAccessibleText("Text with mangled names");
    input.setPromptText("Paste a name, or any text with names in it: MSVC, Itanium, Rust or Swift");
    input.getStyleClass().add("mono");
    input.setWrapText(true);
    input.setPrefRowCount(5);
    input.setMinHeight(TextArea.USE_PREF_SIZE);
    input.textProperty().addListener((_, _, _) -> refresh());

    var forms = new ToggleGroup();
    forms.getToggles().setAll(full, brief, laidOut);
    full.setSelected(true);
    forms
        .selectedToggleProperty()
        .addListener(
            (_, before, now) -> {
              if (now == null) {
                before.setSelected(true);
              }
              refresh();
            });
  }

  void show() {
    var choices = new HBox(full, brief, laidOut);
    choices.getStyleClass().add("name-switch");
    result.setStyle("-fx-border-color: -color-border-default");
    VBox.setVgrow(result, Priority.ALWAYS);
    var content = new VBox(8, input, Bars.row(choices, Bars.grow(summary), copy), result);
    content.setMinSize(560, 360);
    var dialog = shell.dialogs().create("Demangle", content, ButtonType.CLOSE);
    dialog.getDialogPane().setPrefSize(820, 560);
    dialog.initModality(Modality.NONE);
    dialog.show();
    Platform.runLater(input::requestFocus);
  }

  private static ToggleButton choice(String text, String style) {
    var choice = new ToggleButton(text);
    choice.getStyleClass().add(style);
    return choice;
  }

  private void refresh() {
    String text = input.getText();
    // Wrapping lays out all of the text at once, which is slow for a long one.
    input.setWrapText(text.length() < 5_000);
    boolean shortened = brief.isSelected();
    work.run(
        _ -> answer(text, shortened),
        answer -> {
          demangled = answer.text();
          copy.setDisable(demangled.isBlank());
          summary.setText(answer.summary());
          result.setCenter(laidOut.isSelected() && !text.isBlank() ? layout : output);
          if (laidOut.isSelected()) {
            layout.show(answer.first());
          } else {
            output.show(answer.content());
          }
        });
  }

  private static Answer answer(String text, boolean shortened) throws IOException {
    List<NameFinder.Match> names = NameFinder.find(text);
    String demangled = NameFilter.apply(text, shortened);
    String summary =
        names.isEmpty() ? "No mangled name found" : Plurals.count(names.size(), "mangled name");
    if (demangled.lines().count() > MOST_LINES) {
      summary +=
          "; the first " + Plurals.count(MOST_LINES, "line") + " are shown, and all are copied";
    }
    return new Answer(
        demangled,
        CodeView.Content.of(demangled.lines().limit(MOST_LINES).map(CodeView.Line::plain).toList()),
        text.isBlank() ? "" : summary,
        names.isEmpty()
            ? text.strip().lines().findFirst().orElse("")
            : names.getFirst().name().mangled());
  }
}
