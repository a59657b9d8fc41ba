package dev.inquest.ui.failure;

import dev.inquest.model.Frame;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.NameStyle;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Draws a row. Its nodes are reused, as styling new ones is what makes scrolling slow. */
final class RowCell extends ListCell<FrameListRow> {
  private static final int LONGEST = 600;
  private static final PseudoClass SECTION = PseudoClass.getPseudoClass("section");
  private static final PseudoClass FAINT = PseudoClass.getPseudoClass("faint");
  private static final PseudoClass BLAMED = PseudoClass.getPseudoClass("blamed");

  private final Supplier<NameStyle> names;
  private final FontIcon arrow = Icons.of(Feather.CHEVRON_RIGHT, "muted");
  private final Label index = Labels.line("", "index", "muted", "mono");
  private final Label words = Labels.line("", "words");
  private final Label code = Labels.line("", "words", "mono");
  private final Label tag = Labels.chip("");
  private final Label place =
      new Label() {
        @Override
        protected double computePrefWidth(double height) {
          return Math.min(super.computePrefWidth(height), roomForPlace());
        }
      };
  private final HBox box = Bars.row(index, Bars.grow(words), code, tag, place);

  RowCell(Supplier<NameStyle> names) {
    this.names = names;
    setPrefWidth(0);
    setGraphic(box);
    index.setMinWidth(USE_PREF_SIZE);
    index.setGraphic(arrow);
    words.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    place.getStyleClass().addAll("muted", "small");
    place.setMinWidth(USE_PREF_SIZE);
    // The fonts are known only once the styles have been applied.
    Stream.of(widthProperty(), code.fontProperty(), tag.fontProperty())
        .forEach(property -> property.addListener(_ -> place.requestLayout()));
    code.setMinWidth(0);
    code.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(code, Priority.ALWAYS);
    Tips.on(
        this,
        () ->
            getItem() == null || getItem() instanceof FrameListRow.Expander
                ? ""
                : RowText.whole(getItem()));
  }

  /** What the name leaves. In a wide row, the program's own source line gets at least a third. */
  private double roomForPlace() {
    double used =
        Stream.of(index, code, tag)
            .filter(Node::isManaged)
            .mapToDouble(
                part ->
                    snapSizeX(Math.max(part.minWidth(-1), part.prefWidth(-1)))
                        + snapSpaceX(box.getSpacing()))
            .sum();
    double left = Math.floor(getWidth() - snappedLeftInset() - snappedRightInset() - used);
    double em = getFont().getSize();
    if (getItem() instanceof FrameListRow.OfFrame of && of.own() && of.frame().location() != null) {
      return Math.max(getWidth() > 32 * em ? getWidth() / 3 : 4 * em, left);
    }
    return left < 4 * em ? 0 : left;
  }

  @Override
  protected void updateItem(@Nullable FrameListRow row, boolean empty) {
    super.updateItem(row, empty);
    pseudoClassStateChanged(
        SECTION, row instanceof FrameListRow.Expander expander && expander.section());
    box.setVisible(row != null);
    if (row == null) {
      return;
    }
    String text = Printable.clip(RowText.main(row, names.get()), LONGEST);
    boolean isName = row instanceof FrameListRow.OfFrame || row instanceof FrameListRow.OfSymbol;
    setAccessibleText(text);
    Presence.set(code, isName);
    Presence.set(words, !isName);
    (isName ? code : words).setText(text);
    // A short name ends in the function; a full one goes on with its parameters.
    code.setTextOverrun(
        names.get() == NameStyle.SHORT ? OverrunStyle.LEADING_ELLIPSIS : OverrunStyle.ELLIPSIS);
    index.setText(
        row instanceof FrameListRow.OfFrame of && of.frame().leftOut() == 0
            ? Integer.toString(of.number())
            : "");
    index.setContentDisplay(
        row instanceof FrameListRow.Expander ? ContentDisplay.LEFT : ContentDisplay.TEXT_ONLY);
    arrow.setRotate(row instanceof FrameListRow.Expander expander && expander.open() ? 90 : 0);
    tag.setText(row instanceof FrameListRow.OfFrame of ? tagOf(of) : "");
    Presence.set(tag, !tag.getText().isEmpty());
    place.setText(row instanceof FrameListRow.OfFrame of ? RowText.place(of.frame()) : "");
    // The end of a source location says the most, and the start of a module's name.
    place.setTextOverrun(
        row instanceof FrameListRow.OfFrame of && of.frame().location() != null
            ? OverrunStyle.LEADING_ELLIPSIS
            : OverrunStyle.ELLIPSIS);
    place.requestLayout();
    pseudoClassStateChanged(BLAMED, row instanceof FrameListRow.OfFrame of && of.blamed());
    pseudoClassStateChanged(
        FAINT,
        row instanceof FrameListRow.Expander
            || (row instanceof FrameListRow.OfFrame of && !of.own() && !of.blamed()));
  }

  private static String tagOf(FrameListRow.OfFrame row) {
    Frame frame = row.frame();
    if (frame.origin() == Frame.Origin.SCAN) {
      return "guess";
    } else if (frame.naming() == Frame.Naming.UNCHECKED_SYMBOLS) {
      return row.blamed() ? "blamed, unchecked" : "unchecked";
    }
    return row.blamed() ? "blamed" : frame.inlined() ? "inlined" : "";
  }
}
