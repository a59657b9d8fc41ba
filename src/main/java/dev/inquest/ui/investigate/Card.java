package dev.inquest.ui.investigate;

import dev.inquest.command.CommandLines;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One search of an investigation: its state, and its answer once it has one. */
final class Card extends ScrollPane {
  enum State {
    IDLE,
    WAITING,
    RUNNING
  }

  final Space space;
  private final String title;
  private final Node start;
  private final Function<SearchResult, List<Node>> details;
  private final HBox heading = Bars.row();
  private final VBox answer = new VBox(6);
  private final VBox content = new VBox(6, heading, answer);
  private @Nullable SearchResult result;
  private @Nullable State state;

  /** {@code start} is the button that runs this search alone. */
  Card(Space space, String title, Node start, Function<SearchResult, List<Node>> details) {
    this.space = space;
    this.title = title;
    this.start = start;
    this.details = details;
    setId("card-" + Steps.id(space));
    setAccessibleText(title);
    getStyleClass().add("step");
    content.getStyleClass().add("padded");
    setContent(content);
    setFitToWidth(true);
  }

  /** Adds something that stays below the answer, and shows before there is one. */
  Card with(Node extra) {
    content.getChildren().add(extra);
    VBox.setVgrow(extra, Priority.ALWAYS);
    setFitToHeight(true);
    return this;
  }

  static String commandOf(SearchResult result) {
    return CommandLines.display(Objects.requireNonNull(result.command()));
  }

  void show(State now, @Nullable SearchResult latest) {
    if (now == state && Objects.equals(latest, result)) {
      return;
    }
    state = now;
    result = latest;
    heading.getChildren().setAll(icon(now, latest), Labels.line(title, "strong"));
    if (now != State.IDLE) {
      answer
          .getChildren()
          .setAll(Labels.line(now == State.RUNNING ? "Searching…" : "Waiting", "muted"));
    } else if (latest == null) {
      answer.getChildren().setAll(start);
    } else {
      answer.getChildren().setAll(details.apply(latest));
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
