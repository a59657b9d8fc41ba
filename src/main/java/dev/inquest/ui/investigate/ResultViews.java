package dev.inquest.ui.investigate;

import dev.inquest.command.CommandLines;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.report.search.Summary;
import dev.inquest.text.Document;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.source.Highlighter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import org.kordamp.ikonli.feather.Feather;

/** The buttons beside each search's answer, and the details below the chosen one. */
final class ResultViews {
  private static final int MOST_BYTES_SHOWN = 400_000;

  private final Shell shell;

  ResultViews(Shell shell) {
    this.shell = shell;
  }

  /** The button that runs one search alone. */
  Node start(Space space) {
    return Buttons.text(
        SearchNames.title(List.of(space)) + "…",
        null,
        () -> shell.actions().run("bisect-" + SearchNames.id(space)));
  }

  List<Node> buttons(SearchResult result) {
    var buttons = new ArrayList<Node>();
    String reduced = result.reduced();
    if (result.space() == Space.PASSES
        && result.artifacts().stream().anyMatch(SearchResult.Artifact::holdsIr)) {
      Button show = Buttons.text("Show IR", Feather.CODE, this::showIr);
      show.setId("show-ir");
      buttons.add(show);
    }
    if (reduced != null) {
      buttons.add(Buttons.text("Show", Feather.CODE, () -> show(reduced)));
      buttons.add(
          Buttons.icon(
              "Copy the file's path",
              Feather.FILE,
              () -> shell.copy(reduced, "the reduced file's path")));
    }
    Invocation command = result.command();
    if (command != null) {
      buttons.add(
          Buttons.icon(
              "Copy the command",
              Feather.COPY,
              () -> shell.copy(CommandLines.display(command), "the command")));
    }
    return buttons;
  }

  /** All that its one line leaves out. */
  List<Node> details(SearchResult result) {
    var nodes = new ArrayList<Node>();
    result.conclusions().stream()
        .skip(1)
        .map(Summary::of)
        .filter(text -> !text.isEmpty())
        .forEach(text -> nodes.add(Labels.selectable(text)));
    Invocation command = result.command();
    if (command != null) {
      nodes.add(Labels.selectable("$ " + CommandLines.display(command), "mono", "small"));
    }
    return nodes;
  }

  /** A diff of IR wants the whole width. */
  private void showIr() {
    shell.panes().reveal(PaneSpec.Id.IR);
    shell.actions().run("details");
    shell.panes().focus(PaneSpec.Area.DETAIL);
  }

  private void show(String file) {
    String name = ForeignPaths.fileName(file);
    shell
        .tasks()
        .run(
            "Reading " + name,
            _ -> {
              var document = Document.open(name, Path.of(file));
              return Highlighter.content(
                  name, document.text(0, Math.min(document.size(), MOST_BYTES_SHOWN)));
            },
            content -> {
              var code = new CodeView(name);
              code.setId("reduced");
              code.setPrefSize(820, 460);
              code.show(content);
              code.numberLines(1);
              shell.dialogs().create(name, code, ButtonType.CLOSE).show();
            });
  }
}
