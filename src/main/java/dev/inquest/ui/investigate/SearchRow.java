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
import java.util.List;
import java.util.Objects;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One search of an investigation, in one line: its state, and its answer once it has one. */
final class SearchRow extends HBox {
  enum State {
    IDLE,
    WAITING,
    RUNNING
  }

  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

  final Space space;
  private final ResultViews parts;
  private final Button opener;
  private final Label answer = Bars.grow(Labels.line(""));
  private final HBox buttons = Bars.row();
  private @Nullable SearchResult result;
  private @Nullable State state;

  SearchRow(Space space, ResultViews parts, Runnable chosen) {
    this.space = space;
    this.parts = parts;
    setId("card-" + SearchNames.id(space));
    getStyleClass().addAll("row", "step");
    opener = Buttons.text(SearchNames.heading(space), null, chosen);
    opener.getStyleClass().addAll(Styles.FLAT, "heading");
    answer.setId("answer-" + SearchNames.id(space));
    answer.setMinHeight(USE_PREF_SIZE);
    Tips.on(answer, answer::getText);
    Copying.offer(answer, answer::getText);
    buttons.setMinWidth(USE_PREF_SIZE);
    setMinHeight(USE_PREF_SIZE);
    setOnMouseClicked(_ -> chosen.run());
    getChildren().addAll(opener, answer, buttons);
  }

  /** The one that is {@code chosen} has its details below, and its answer is not cut. */
  void show(State now, @Nullable SearchResult latest, boolean chosen) {
    pseudoClassStateChanged(CHOSEN, chosen);
    answer.setWrapText(chosen);
    if (now == state && Objects.equals(latest, result)) {
      return;
    }
    state = now;
    result = latest;
    opener.setGraphic(icon(now, latest));
    answer.getStyleClass().remove("muted");
    if (now == State.IDLE && latest != null) {
      answer.setText(Summary.answer(latest));
      buttons.getChildren().setAll(parts.buttons(latest));
    } else {
      answer.setText(
          now == State.RUNNING ? "Searching…" : now == State.WAITING ? "Waiting" : "Not searched");
      answer.getStyleClass().add("muted");
      buttons.getChildren().setAll(now == State.IDLE ? List.of(parts.start(space)) : List.of());
    }
  }

  private static Node icon(State state, @Nullable SearchResult result) {
    if (state == State.RUNNING) {
      return Icons.of(Feather.LOADER, "accent");
    } else if (state == State.WAITING || result == null) {
      return Icons.of(Feather.CIRCLE, "muted");
    }
    return switch (result.outcome()) {
      case FOUND -> Icons.of(Feather.CHECK_CIRCLE, "success");
      case STOPPED -> Icons.of(Feather.PAUSE_CIRCLE, "muted");
      case AMBIGUOUS, NOT_REPRODUCED, UNDEFINED_BEHAVIOUR ->
          Icons.of(Feather.ALERT_CIRCLE, "warning");
    };
  }
}
