package dev.inquest.ui.controls;

import dev.inquest.report.page.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.Caret.CaretVisibility;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyledDocument;
import org.fxmisc.richtext.model.StyledSegment;
import org.fxmisc.richtext.util.UndoUtils;

/**
 * Read-only code with a gutter and marked lines. Lines count from 0. Show at most a few thousand at
 * once: larger texts are paged by their panes.
 */
public final class CodeView extends StackPane {
  /** RichTextFX lays a whole line out at once, so longer ones are cut. */
  public static final int LONGEST_LINE = 8_000;

  private static final int MOST_STYLES_IN_A_LINE = 300;

  private final CodeArea area = new CodeArea();
  private int markedFrom;
  private int markedTo;
  private int wantedLine = -1;
  private double laidOutHeight;

  /**
   * A range of one line, and its style class: {@code keyword}, {@code string}, {@code comment} and
   * the like.
   */
  public record Styled(int start, int end, String style) {}

  /** A line of text and its styles, which are in order and do not overlap. */
  public record Line(String text, List<Styled> styles) {
    public static Line plain(String text) {
      return new Line(text, List.of());
    }

    /** All of it in one style. */
    public static Line styled(String text, String style) {
      return new Line(text, List.of(new Styled(0, text.length(), style)));
    }
  }

  /** Lines made ready for showing. Making them is the slow part, and any thread may do it. */
  public record Content(StyledDocument<Collection<String>, String, Collection<String>> document) {
    public static Content of(List<Line> lines) {
      var builder =
          new ReadOnlyStyledDocumentBuilder<Collection<String>, String, Collection<String>>(
              SegmentOps.styledTextOps(), List.of());
      for (Line line : lines.isEmpty() ? List.of(Line.plain("")) : lines) {
        builder.addParagraph(segments(line));
      }
      return new Content(builder.build());
    }

    public static Content plain(String text) {
      return of(text.lines().map(Line::plain).toList());
    }

    private static List<StyledSegment<String, Collection<String>>> segments(Line line) {
      String text = Printable.clip(line.text(), LONGEST_LINE);
      var segments = new ArrayList<StyledSegment<String, Collection<String>>>();
      int at = 0;
      for (Styled styled : line.styles()) {
        if (styled.end() > text.length() || segments.size() > MOST_STYLES_IN_A_LINE) {
          break;
        }
        if (styled.start() < at || styled.end() == styled.start()) {
          continue;
        }
        if (styled.start() > at) {
          segments.add(new StyledSegment<>(text.substring(at, styled.start()), List.of()));
        }
        segments.add(
            new StyledSegment<>(
                text.substring(styled.start(), styled.end()), List.of(styled.style())));
        at = styled.end();
      }
      if (at < text.length() || segments.isEmpty()) {
        segments.add(new StyledSegment<>(text.substring(at), List.of()));
      }
      return segments;
    }
  }

  /** A place that the user chose. */
  public record Place(int line, int column) {}

  public CodeView(String accessibleName) {
    area.setEditable(false);
    area.setUndoManager(UndoUtils.noOpUndoManager());
    area.setAccessibleText(accessibleName);
    area.getStyleClass().add("mono");
    area.setContextMenu(
        new ContextMenu(
            Copying.item("Copy", area::copy), Copying.item("Select All", area::selectAll)));
    area.focusedProperty()
        .addListener(
            (_, _, focused) ->
                area.setShowCaret(focused ? CaretVisibility.ON : CaretVisibility.OFF));
    getChildren().add(new VirtualizedScrollPane<>(area));
  }

  public CodeArea area() {
    return area;
  }

  @Override
  public void requestFocus() {
    area.requestFocus();
  }

  public void show(Content content) {
    mark(0, 0);
    area.replace(0, area.getLength(), content.document());
    area.moveTo(0);
    area.showParagraphAtTop(0);
    area.scrollXToPixel(0);
  }

  /** Numbers the lines, starting from {@code first}. Call it after {@link #show}. */
  public void numberLines(long first) {
    int digits = Math.max(3, Long.toString(first + area.getParagraphs().size()).length());
    gutter(line -> number(first + line, digits));
  }

  public void gutter(IntFunction<Node> factory) {
    area.setParagraphGraphicFactory(factory);
  }

  public static Label number(long number, int digits) {
    String text = Long.toString(number);
    return gutterText(" ".repeat(Math.max(0, digits - text.length())) + text);
  }

  /** Text for the gutter, as tall as its line however that wraps. */
  public static Label gutterText(String text) {
    Label label = Labels.line(text, "gutter", "mono");
    label.setMaxHeight(Double.MAX_VALUE);
    return label;
  }

  /** Highlights the lines from {@code from} up to {@code to}, in place of those marked before. */
  public void mark(int from, int to) {
    int count = area.getParagraphs().size();
    for (int line = markedFrom; line < Math.min(markedTo, count); line++) {
      area.setParagraphStyle(line, List.of());
    }
    markedFrom = Math.max(from, 0);
    markedTo = Math.min(to, count);
    for (int line = markedFrom; line < markedTo; line++) {
      area.setParagraphStyle(line, List.of("marked"));
    }
  }

  /** Scrolls so that the line shows, with some lines above it. */
  public void reveal(int line) {
    wantedLine = Math.clamp(line, 0, area.getParagraphs().size() - 1);
    area.moveTo(wantedLine, 0);
    requestLayout();
  }

  // Scrolling waits for layout, as a view that was never shown has no height yet.
  @Override
  protected void layoutChildren() {
    // A marked line that shows must still show when the pane gets shorter.
    if (getHeight() < laidOutHeight
        && wantedLine < 0
        && markedFrom < markedTo
        && area.allParToVisibleParIndex(markedFrom).isPresent()) {
      wantedLine = markedFrom;
    }
    laidOutHeight = getHeight();
    super.layoutChildren();
    if (wantedLine >= 0 && getHeight() > 0) {
      int above = area.isWrapText() ? 1 : Math.clamp((int) (getHeight() / 60), 1, 12);
      area.showParagraphAtTop(Math.clamp(wantedLine - above, 0, area.getParagraphs().size() - 1));
      area.scrollXToPixel(0);
      wantedLine = -1;
    }
  }

  /** Tells of a click that selects no text, or of Enter. */
  public void onChoose(Consumer<Place> listener) {
    Runnable choose =
        () -> listener.accept(new Place(area.getCurrentParagraph(), area.getCaretColumn()));
    area.setOnMouseClicked(
        event -> {
          if (event.getButton() == MouseButton.PRIMARY && area.getSelection().getLength() == 0) {
            choose.run();
          }
        });
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            choose.run();
            event.consume();
          }
        });
  }
}
