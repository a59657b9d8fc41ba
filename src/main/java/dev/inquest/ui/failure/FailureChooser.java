package dev.inquest.ui.failure;

import dev.inquest.model.Failure;
import dev.inquest.platform.Plurals;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Headline;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Session;
import dev.inquest.ui.shell.View;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Switches between the failures of one case, and says which of them are the same bug. */
final class FailureChooser extends HBox {
  private static final int MOST_BUTTONS = 9;
  private static final int MOST_COMPARED = 50;

  private final Session session;

  FailureChooser(Session session) {
    this.session = session;
    getStyleClass().addAll("row", "failures");
  }

  void show(View view, String likeness) {
    List<Failure> failures = view.analysis().failures();
    int selected = view.selection().failure();
    int first =
        Math.clamp(selected - MOST_BUTTONS / 2, 0, Math.max(0, failures.size() - MOST_BUTTONS));
    int end = Math.min(failures.size(), first + MOST_BUTTONS);
    getChildren().setAll(Labels.line(Plurals.count(failures.size(), "failure"), "muted"));
    if (first > 0) {
      getChildren()
          .add(
              Buttons.icon(
                  "Earlier failures",
                  Feather.CHEVRON_LEFT,
                  () -> session.selectFailure(first - 1)));
    }
    for (int i = first; i < end; i++) {
      getChildren().add(button(failures.get(i), i, i == selected));
    }
    if (end < failures.size()) {
      getChildren()
          .add(
              Buttons.icon(
                  "Later failures", Feather.CHEVRON_RIGHT, () -> session.selectFailure(end)));
    }
    Label relation = Labels.line(likeness, "muted");
    relation.setId("relation");
    Tips.on(relation, likeness);
    getChildren().add(Bars.grow(relation));
  }

  private ToggleButton button(Failure failure, int index, boolean selected) {
    var button = new ToggleButton(Integer.toString(index + 1));
    button.setId("failure-" + (index + 1));
    button.setSelected(selected);
    button.setAccessibleText("Failure " + (index + 1));
    Tips.on(button, () -> Headline.of(failure).title());
    button.setOnAction(
        _ -> {
          button.setSelected(true);
          session.selectFailure(index);
        });
    return button;
  }

  /** Which other failures are the selected one's bug. Any thread may ask. */
  static String relation(View view) {
    List<Failure> failures = view.analysis().failures();
    int selected = view.selection().failure();
    var same = new ArrayList<String>();
    var different = new ArrayList<String>();
    String reason = "";
    for (int i = 0; i < Math.min(failures.size(), MOST_COMPARED); i++) {
      if (i != selected) {
        Comparison comparison = Comparison.of(failures.get(selected), failures.get(i));
        if (comparison.verdict() == Comparison.Verdict.SAME) {
          same.add(Integer.toString(i + 1));
          reason = comparison.reason();
        } else if (comparison.verdict() == Comparison.Verdict.DIFFERENT) {
          different.add(Integer.toString(i + 1));
        }
      }
    }
    String unlike =
        different.isEmpty() || different.size() > MOST_BUTTONS
            ? ""
            : "Not the same bug as " + String.join(", ", different) + ". ";
    return same.isEmpty()
        ? unlike
        : "The same bug as "
            + String.join(", ", same)
            + ". "
            + unlike
            + (different.isEmpty() ? reason : "");
  }
}
