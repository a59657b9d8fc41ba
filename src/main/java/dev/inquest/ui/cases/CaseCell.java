package dev.inquest.ui.cases;

import dev.inquest.cases.CaseSummary;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A case in the list: its title, with its message below. */
final class CaseCell extends ListCell<CaseSummary> {
  private final Label title = Labels.line("");
  private final Label message = Labels.line("", "muted", "small");
  private final VBox lines = new VBox(title, message);

  CaseCell() {
    // As wide as the list, so that long lines end in an ellipsis.
    setPrefWidth(0);
    lines.setAlignment(Pos.CENTER_LEFT);
    setGraphic(lines);
    Tips.on(this, () -> getItem() == null ? "" : whole(getItem()));
  }

  static String when(Instant time) {
    return DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT)
        .format(time.atZone(ZoneId.systemDefault()));
  }

  @Override
  protected void updateItem(@Nullable CaseSummary item, boolean empty) {
    super.updateItem(item, empty);
    lines.setVisible(item != null);

    setAccessibleText(item == null ? null : item.title());
    if (item != null) {
      title.setText(item.title());
      message.setText(item.message().isEmpty() ? "No failure" : item.message());
    }
  }

  private String whole(CaseSummary item) {
    return String.join(
        "\n", item.title(), message.getText(), (item.tool() + "  " + when(item.created())).strip());
  }
}
