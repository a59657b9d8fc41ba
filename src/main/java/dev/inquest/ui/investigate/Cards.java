package dev.inquest.ui.investigate;

import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Invocation;
import dev.inquest.model.Probe;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** What each search's card shows of its result. */
final class Cards {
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
          if (result.needed().isEmpty()) {
            return List.of(summary(result));
          }
          var flags = new FlowPane(5, 4);
          String program = result.command() == null ? "" : result.command().program();
          for (Option flag :
              Options.parse(new Invocation(program, result.needed(), Map.of(), null))) {
            flags.getChildren().add(Labels.chip(flag.text(), "mono", "accent"));
          }
          String count = result.summary().replaceFirst("(matters?): .*", "$1:");
          return List.of(Labels.selectable(count), flags, Bars.row(copyCommand(result)));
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
            nodes.add(Labels.selectable(Labels.cut(result.culprit(), 120), "mono", "strong"));
          }
          nodes.add(summary(result));
          var buttons = Bars.row();
          if (result.artifacts().stream()
              .anyMatch(artifact -> artifact.path().matches(".*\\.(?:ll|mir)"))) {
            buttons
                .getChildren()
                .add(
                    Buttons.text(
                        "Show IR", Feather.CODE, () -> shell.panes().reveal(PaneSpec.Id.IR)));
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
              Bars.row(copyCommand(result), copyPath));
        });
  }

  private Node start(Space space, String text) {
    return Buttons.text(text, null, () -> shell.actions().run("bisect-" + Steps.id(space)));
  }

  private Node copyCommand(SearchResult result) {
    return Buttons.text(
        "Copy Command", Feather.COPY, () -> shell.copy(Card.commandOf(result), "the command"));
  }

  private static Node summary(SearchResult result) {
    return Labels.selectable(result.summary());
  }

  /** A reason is what happened, then a colon and the detail. */
  private static Node table(List<Probe> rows) {
    var grid = new GridPane(8, 4);
    grid.setId("versions");
    for (Probe row : rows) {
      String[] reason = row.reason().split(": | (?=\\()", 2);
      String style =
          switch (row.verdict()) {
            case GOOD -> "success";
            case BAD -> "danger";
            case SKIP -> "warning";
          };
      Label name = Labels.line(Labels.cut(row.point(), 32), "mono");
      name.setMinWidth(Region.USE_PREF_SIZE);
      Label detail = Bars.grow(Labels.line(reason.length > 1 ? reason[1] : "", "muted"));
      detail.setTooltip(new Tooltip(row.point() + "\n" + row.reason()));
      GridPane.setHgrow(detail, Priority.ALWAYS);
      GridPane.setValignment(name, VPos.CENTER);
      grid.addRow(grid.getRowCount(), name, Labels.chip(reason[0], style), detail);
    }
    return grid;
  }
}
