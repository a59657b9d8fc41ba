package dev.inquest.ui.investigate;

import atlantafx.base.theme.Styles;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.report.search.Summary;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.investigate.InvestigationState.Phase;
import java.util.List;
import java.util.Objects;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One search of an investigation, in one line: its phase, and its answer once it has one. */
final class SearchRow extends HBox {
  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

  private final Space space;
  private final ResultViews views;
  private final Button heading;
  private final Label text = Bars.grow(Labels.line(""));
  private final HBox buttons = Bars.row();
  private @Nullable SearchResult result;
  private @Nullable Phase phase;

  SearchRow(Space space, ResultViews views, Runnable chosen) {
    this.space = space;
    this.views = views;
    setId("card-" + SearchNames.id(space));
    getStyleClass().addAll("row", "step");
    heading = Buttons.text(SearchNames.heading(space), null, chosen);
    heading.getStyleClass().addAll(Styles.FLAT, "heading");
    text.setId("answer-" + SearchNames.id(space));
    text.setMinHeight(USE_PREF_SIZE);
    Tips.on(text, text::getText);
    Copying.offer(text, text::getText);
    buttons.setMinWidth(USE_PREF_SIZE);
    setMinHeight(USE_PREF_SIZE);
    setOnMouseClicked(_ -> chosen.run());
    getChildren().addAll(heading, text, buttons);
  }

  /** The open row has its details below, and its answer is not cut. */
  void show(InvestigationState state) {
    pseudoClassStateChanged(CHOSEN, state.open() == space);
    text.setWrapText(state.open() == space);
    if (state.phase(space) == phase && Objects.equals(state.answer(space), result)) {
      return;
    }
    phase = state.phase(space);
    result = state.answer(space);
    heading.setGraphic(icon());
    text.getStyleClass().remove("muted");
    if (result != null) {
      text.setText(Summary.answer(result));
      buttons.getChildren().setAll(views.buttons(result));
    } else {
      text.setText(
          switch (phase) {
            case RUNNING -> "Searching…";
            case WAITING -> "Waiting";
            case IDLE, BLOCKED -> "Not searched";
          });
      text.getStyleClass().add("muted");
      buttons.getChildren().setAll(phase == Phase.IDLE ? List.of(views.start(space)) : List.of());
    }
  }

  private Node icon() {
    if (result == null) {
      return phase == Phase.RUNNING
          ? Icons.of(Feather.LOADER, "accent")
          : Icons.of(Feather.CIRCLE, "muted");
    }
    return switch (result.outcome()) {
      case FOUND -> Icons.of(Feather.CHECK_CIRCLE, "success");
      case STOPPED -> Icons.of(Feather.PAUSE_CIRCLE, "muted");
      case AMBIGUOUS, NOT_REPRODUCED, UNDEFINED_BEHAVIOUR ->
          Icons.of(Feather.ALERT_CIRCLE, "warning");
    };
  }
}
