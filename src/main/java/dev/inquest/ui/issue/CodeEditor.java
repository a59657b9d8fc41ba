package dev.inquest.ui.issue;

import atlantafx.base.theme.Styles;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Span;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Session;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.source.Highlighter;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The files and the command, to be read before they run and changed after. */
final class CodeEditor extends BorderPane {
  private static final int LONGEST_HIGHLIGHTED = 200_000;

  private final CodeArea area = new CodeArea();
  private final TextArea command = new TextArea();
  private final HBox names = Bars.row();
  private final Label guesses = Labels.wrapped("", "muted", "small");
  private final Button inIssue;
  private final Button revert;
  private final Session session;
  private EditedCode code = new EditedCode(List.of(), "", null);
  private int file;
  private boolean filling;

  CodeEditor(Shell shell, Consumer<EditedCode> edited, Runnable reverted) {
    session = shell.session();
    inIssue =
        Buttons.text(
            "Show in the Issue",
            Feather.LINK,
            () -> {
              selectSpan();
              shell.panes().reveal(PaneSpec.Id.ORIGINAL);
            });
    inIssue.setId("show-in-issue");
    revert = Buttons.text("Revert", Feather.ROTATE_CCW, reverted);
    revert.setId("revert-code");
    List.of(inIssue, revert).forEach(button -> button.getStyleClass().add(Styles.FLAT));
    area.setId("issue-code");
    area.setAccessibleText("The issue's code");
    area.getStyleClass().add("mono");
    area.setPlaceholder(Labels.line("If you have the code, paste it here", "muted"));
    area.setParagraphGraphicFactory(line -> CodeView.number(line + 1L, 3));
    area.textProperty()
        .addListener(
            (_, _, text) -> {
              if (!filling) {
                code = code.withText(file, text);
                edited.accept(code);
                Platform.runLater(this::highlight);
              }
            });
    command.setId("issue-command");
    command.setAccessibleText("The command");
    command.setPromptText("clang -O2 -c crash.c");
    command.setWrapText(true);
    command.getStyleClass().add("mono");
    command.setMinHeight(USE_PREF_SIZE);
    command
        .textProperty()
        .addListener(
            (_, _, line) -> {
              if (!filling) {
                code = code.withLine(line);
                edited.accept(code);
              }
            });
    names.setMinWidth(0);
    setTop(Bars.top(names, Bars.gap(), revert, inIssue));
    setCenter(new VirtualizedScrollPane<>(area));
    var below = new VBox(command, guesses);
    below.getStyleClass().add("command-box");
    setBottom(below);
    setMinSize(0, 0);
  }

  void show(IssueState state) {
    EditedCode now = state.code();
    boolean editable = state.attempt() == null;
    if (!now.equals(code)) {
      boolean sameFiles = now.files().equals(code.files());
      code = now;
      filling = true;
      command.setText(now.line());
      filling = false;
      if (!sameFiles) {
        open(0);
      }
    }
    command.setPrefRowCount(Math.clamp(1 + now.line().length() / 55, 2, 5));
    area.setEditable(editable);
    command.setEditable(editable);
    IssueRecipe base = now.base();
    // A verdict lists the guesses itself.
    boolean guessed =
        base != null && !state.isAnswered() && !now.isEdited() && !base.guesses().isEmpty();
    guesses.setText(base == null ? "" : "Guessed: " + String.join("; ", base.guesses()));
    Presence.set(guesses, guessed);
    Presence.set(revert, editable && !state.issue().recipes().isEmpty() && now.isEdited());
  }

  /** Opens the file that was read from this place in the issue, if one was. */
  void follow(@Nullable Span place) {
    for (int i = 0; place != null && i < code.files().size(); i++) {
      Span span = code.files().get(i).span();
      if (i != file && span != null && span.contains(place.input(), place.start())) {
        open(i);
      }
    }
  }

  private void open(int index) {
    file = index;
    filling = true;
    area.replaceText(code.files().get(index).text());
    filling = false;
    highlight();
    area.getUndoManager().forgetHistory();
    area.moveTo(0);
    area.showParagraphAtTop(0);
    names
        .getChildren()
        .setAll(IntStream.range(0, code.files().size()).mapToObj(this::tab).toList());
    Presence.set(inIssue, code.files().get(index).span() != null);
  }

  private Node tab(int index) {
    String name = code.files().get(index).name();
    if (code.files().size() == 1) {
      return Labels.line(name, "mono", "strong");
    }
    var tab = new ToggleButton(name);
    tab.setMnemonicParsing(false);
    tab.setSelected(index == file);
    tab.setOnAction(
        _ -> {
          open(index);
          selectSpan();
          area.requestFocus();
        });
    return tab;
  }

  private void selectSpan() {
    Optional.ofNullable(code.files().get(file).span()).ifPresent(session::selectSpan);
  }

  private void highlight() {
    if (area.getLength() == 0 || area.getLength() > LONGEST_HIGHLIGHTED) {
      return;
    }
    var highlighter = new Highlighter(code.files().get(file).name());
    var styles = new StyleSpansBuilder<Collection<String>>();
    int done = 0;
    int start = 0;
    for (String line : area.getText().split("\n", -1)) {
      for (CodeView.Styled token : highlighter.next(line).styles()) {
        styles.add(List.of(), start + token.start() - done);
        styles.add(List.of(token.style()), token.end() - token.start());
        done = start + token.end();
      }
      start += line.length() + 1;
    }
    area.setStyleSpans(0, styles.add(List.of(), area.getLength() - done).create());
  }
}
