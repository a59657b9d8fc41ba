package dev.inquest.ui.ir;

import dev.inquest.ir.References;
import dev.inquest.model.Location;
import dev.inquest.platform.Plurals;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * The strip under the text: what was clicked, the ways to its other mentions, and its source line.
 */
final class DetailBar {
  private final Shell shell;
  private final Label words = Labels.line("", "small");
  private final List<Button> steps;
  private final Hyperlink source = new Hyperlink();
  private final HBox bar;
  private String inlining = "";

  DetailBar(Shell shell, Runnable definition, Runnable previous, Runnable next) {
    this.shell = shell;
    steps =
        List.of(
            Buttons.icon("Go to the definition (F12)", Feather.TARGET, definition),
            Buttons.icon("Previous use (Shift+F4)", Feather.CHEVRON_UP, previous),
            Buttons.icon("Next use (F4)", Feather.CHEVRON_DOWN, next));
    words.setId("ir-detail");
    source.setId("ir-source");
    Tips.on(source, () -> inlining);
    source.setMnemonicParsing(false);
    source.setMinWidth(Hyperlink.USE_PREF_SIZE);
    bar = Bars.top(Bars.grow(words));
    bar.getChildren().addAll(steps);
    bar.getChildren().add(source);
    bar.getStyleClass().add("detail-bar");
  }

  Node node() {
    return bar;
  }

  void say(String text) {
    words.setText(text);
    steps.forEach(step -> Presence.set(step, false));
  }

  void show(String name, References references) {
    String defined =
        references.definition().isPresent()
            ? "defined on line " + (references.definition().getAsInt() + 1)
            : "not defined in this text";
    words.setText(
        Printable.clip(name, 48)
            + ": "
            + defined
            + ", used on "
            + Plurals.count(references.uses().size(), "line"));
    steps.forEach(step -> Presence.set(step, true));
    steps.getFirst().setDisable(references.definition().isEmpty());
    steps.subList(1, 3).forEach(step -> step.setDisable(references.uses().isEmpty()));
  }

  /** Offers a source line; the rest of the chain are the calls that it was inlined at. */
  void showSource(List<Location> chain) {
    Presence.set(source, !chain.isEmpty());
    if (!chain.isEmpty()) {
      source.setText(chain.getFirst().brief() + (chain.size() > 1 ? " (inlined)" : ""));
      inlining =
          chain.stream().map(Location::toString).collect(Collectors.joining("\ninlined at "));
      source.setOnAction(
          _ -> {
            source.setVisited(false);
            shell.session().selectLocation(chain.getFirst());
            shell.panes().reveal(PaneSpec.Id.SOURCE);
          });
    }
  }
}
