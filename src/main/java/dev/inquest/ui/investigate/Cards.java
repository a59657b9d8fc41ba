package dev.inquest.ui.investigate;

import dev.inquest.model.ForeignPaths;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.NeededFlags;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.report.page.Printable;
import dev.inquest.report.search.CompilerWords;
import dev.inquest.report.search.Summary;
import dev.inquest.text.Document;
import dev.inquest.ui.bisect.ProbeRow;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** What each search's card shows of its result. */
final class Cards {
  private static final int MOST_BYTES_SHOWN = 400_000;

  private final Shell shell;

  Cards(Shell shell) {
    this.shell = shell;
  }

  Card versions() {
    return new Card(
        Space.TOOLCHAINS,
        "Versions",
        start(Space.TOOLCHAINS, "Try every version…"),
        result -> List.of(summary(result), table(result.probes())));
  }

  Card flags() {
    return new Card(
        Space.FLAGS,
        "Flags",
        start(Space.FLAGS, "Find the flags…"),
        result -> {
          NeededFlags found = result.conclusion(NeededFlags.class).orElse(null);
          if (found == null || found.needed().isEmpty()) {
            return List.of(summary(result));
          }
          var flags = new FlowPane(5, 4);
          found
              .needed()
              .forEach(flag -> flags.getChildren().add(Labels.chip(flag, "mono", "accent")));
          flags
              .getChildren()
              .add(Buttons.icon("Copy the command", Feather.COPY, () -> copy(result)));
          var nodes =
              new ArrayList<>(List.of(Labels.selectable(CompilerWords.count(found) + ":"), flags));
          if (!found.keptValid().isEmpty()) {
            nodes.add(Labels.selectable(CompilerWords.keptValid(found), "muted"));
          }
          return List.copyOf(nodes);
        });
  }

  Card pass() {
    return new Card(
        Space.PASSES,
        "Pass",
        start(Space.PASSES, "Find the pass…"),
        result -> {
          var nodes = new ArrayList<Node>();
          if (result.culprit() != null) {
            nodes.add(Labels.selectable(Printable.clip(result.culprit(), 120), "mono", "strong"));
          }
          nodes.add(summary(result));
          var buttons = Bars.row();
          if (result.artifacts().stream().anyMatch(SearchResult.Artifact::holdsIr)) {
            Button show = Buttons.text("Show IR", Feather.CODE, this::showIr);
            show.setId("show-ir");
            buttons.getChildren().add(show);
          }
          if (result.command() != null) {
            buttons.getChildren().add(copyCommand(result));
          }
          nodes.add(buttons);
          return nodes;
        });
  }

  Card input() {
    return new Card(
        Space.INPUT,
        "Input",
        start(Space.INPUT, "Reduce the input…"),
        result -> {
          String reduced = result.reduced();
          if (reduced == null || result.command() == null) {
            return List.of(summary(result));
          }
          Node copyPath =
              Buttons.text(
                  "Copy Path", Feather.FILE, () -> shell.copy(reduced, "the reduced file's path"));
          return List.of(
              summary(result),
              Labels.selectable(Card.commandOf(result), "mono", "small"),
              new FlowPane(
                  6,
                  6,
                  Buttons.text("Show", Feather.CODE, () -> show(reduced)),
                  copyCommand(result),
                  copyPath));
        });
  }

  private Node start(Space space, String text) {
    return Buttons.text(text, null, () -> shell.actions().run("bisect-" + Steps.id(space)));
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
              return CodeView.Content.plain(
                  document.text(0, Math.min(document.size(), MOST_BYTES_SHOWN)));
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

  private Node copyCommand(SearchResult result) {
    return Buttons.text("Copy Command", Feather.COPY, () -> copy(result));
  }

  private void copy(SearchResult result) {
    shell.copy(Card.commandOf(result), "the command");
  }

  private static Node summary(SearchResult result) {
    return Labels.selectable(Summary.of(result));
  }

  private static Node table(List<ProbeResult> rows) {
    var grid = new GridPane(8, 4);
    grid.setId("versions");
    var rest = new ColumnConstraints();
    rest.setHgrow(Priority.ALWAYS);
    grid.getColumnConstraints().addAll(new ColumnConstraints(), new ColumnConstraints(), rest);
    for (ProbeResult row : rows) {
      Judgement judgement = row.judgement();
      Label name = Labels.line(Printable.clip(row.point(), 32), "mono");
      name.setMinWidth(Region.USE_PREF_SIZE);
      Label verdict =
          Labels.chip(judgement.outcome().words(), ProbeRow.style(row.verdict().word()));
      Tips.on(verdict, row.point() + "\n" + row.judgement().reason());
      grid.addRow(grid.getRowCount(), name, verdict);
      // What the same failure is stands in the headline.
      String detail = row.isBad() ? "" : judgement.detail();
      if (!detail.isEmpty()) {
        grid.add(Labels.wrapped(detail, "muted", "small"), 0, grid.getRowCount(), 3, 1);
      }
    }
    return grid;
  }
}
