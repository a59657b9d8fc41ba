package dev.inquest.ui.issue;

import dev.inquest.model.search.IssueVerdict.Version;
import dev.inquest.report.search.IssueWords;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tips;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A tile for each version, oldest first. Choosing one shows what it printed. */
final class VersionStrip extends FlowPane {
  private final Consumer<Version> chosen;
  private final ToggleGroup group = new ToggleGroup();
  private List<Version> shown = List.of();

  VersionStrip(Consumer<Version> chosen) {
    super(6, 6);
    this.chosen = chosen;
    setId("version-strip");
    getStyleClass().add("version-strip");
  }

  void show(List<Version> versions, @Nullable Version selected) {
    if (!versions.equals(shown)) {
      shown = versions;
      group.getToggles().clear();
      getChildren().setAll(versions.stream().map(this::tile).toList());
    }
    group.selectToggle(
        selected == null ? null : group.getToggles().get(versions.indexOf(selected)));
    Presence.set(this, !versions.isEmpty());
  }

  private ToggleButton tile(Version version) {
    String words = IssueWords.of(version.result());
    String style =
        switch (version.result()) {
          case FAILS -> "danger";
          case PASSES -> "success";
          case REJECTS, OTHER_FAILURE -> "warning";
          case NOT_APPLICABLE, PENDING -> "muted";
        };
    Feather icon =
        switch (version.result()) {
          case FAILS -> Feather.X_CIRCLE;
          case PASSES -> Feather.CHECK_CIRCLE;
          case REJECTS -> Feather.SLASH;
          case OTHER_FAILURE -> Feather.ALERT_TRIANGLE;
          case NOT_APPLICABLE -> Feather.MINUS_CIRCLE;
          case PENDING -> Feather.CIRCLE;
        };
    var tile =
        new ToggleButton(
            "",
            new VBox(
                Bars.row(Icons.of(icon, style), Labels.line(version.version(), "strong")),
                Labels.line(words, "small", "muted")));
    tile.setToggleGroup(group);
    tile.getStyleClass().addAll("tile", "is-" + style);
    tile.setAccessibleText(version.version() + " " + words);
    Tips.on(tile, version.detail());
    tile.setOnAction(_ -> chosen.accept(version));
    return tile;
  }
}
