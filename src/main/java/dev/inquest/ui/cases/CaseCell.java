package dev.inquest.ui.cases;

import dev.inquest.cases.CaseSummary;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tips;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A case in the list: its title, its message, and when it came and what has come of it. */
final class CaseCell extends ListCell<CaseSummary> {
  private final ToIntFunction<CaseSummary> alike;
  private final Label title = Labels.line("", "case-title");
  private final Label message = Labels.line("", "muted", "small");
  private final Label date = Labels.line("", "muted", "small");
  private final Label status = Labels.chip("");
  private final Label count = Labels.chip("");
  private final VBox lines = new VBox(1, title, message, Bars.row(Bars.grow(date), count, status));

  /** {@code alike} counts the cases with one's signature, itself included. */
  CaseCell(ToIntFunction<CaseSummary> alike) {
    this.alike = alike;
    // As wide as the list, so that long lines are cut.
    setPrefWidth(0);
    title.setWrapText(true);

    setGraphic(new HBox(lines));
    Tips.on(this, () -> getItem() == null ? "" : whole(getItem()));
  }

  static String when(Instant time) {
    return DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT)
        .format(time.atZone(ZoneId.systemDefault()));
  }

  private static String briefly(Instant time) {
    ZonedDateTime then = time.atZone(ZoneId.systemDefault());
    boolean today = then.toLocalDate().equals(LocalDate.now(ZoneId.systemDefault()));
    return then.format(
        today
            ? DateTimeFormatter.ofLocalizedTime(FormatStyle.SHORT)
            : DateTimeFormatter.ofLocalizedDate(FormatStyle.SHORT));
  }

  @Override
  protected void updateItem(@Nullable CaseSummary item, boolean empty) {
    super.updateItem(item, empty);
    lines.setVisible(item != null);
    setAccessibleText(item == null ? null : item.title());
    if (item == null) {
      return;
    }
    // A cell asks its graphic for a height without offering a width.
    lines.setPrefWidth(getListView().getWidth() - 2.2 * getFont().getSize());
    title.setText(item.title());
    // A crash's title ends in a function, and an issue's is a sentence.
    title.setTextOverrun(
        item.title().contains("::") ? OverrunStyle.CENTER_ELLIPSIS : OverrunStyle.ELLIPSIS);
    message.setText(item.message().isEmpty() ? item.tool() : item.message());
    Presence.set(message, !message.getText().isEmpty());
    date.setText(briefly(item.created()));
    int copies = alike.applyAsInt(item);
    count.setText("×" + copies);
    Presence.set(count, copies > 1);
    CaseSummary.Status reached = item.status();
    Presence.set(status, reached != null);
    if (reached != null) {
      status.setText(reached.words());
      status
          .getStyleClass()
          .setAll(
              "label",
              "chip",
              switch (reached) {
                case FAILS -> "danger";
                case FIXED -> "success";
                case CAUSE_FOUND -> "accent";
                case NOT_REPRODUCED, UNDEFINED_BEHAVIOUR, NO_CODE -> "warning";
              });
    }
  }

  private String whole(CaseSummary item) {
    int copies = alike.applyAsInt(item);
    return Stream.of(
            item.title(),
            item.message(),
            (item.tool() + "  " + when(item.created())).strip(),
            copies > 1 ? copies + " cases have this signature" : "")
        .filter(line -> !line.isEmpty())
        .collect(Collectors.joining("\n"));
  }
}
