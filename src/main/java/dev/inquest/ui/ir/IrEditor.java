package dev.inquest.ui.ir;

import dev.inquest.ir.IrListing;
import dev.inquest.ir.IrToken;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.CodeView.Styled;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.NameStyle;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/**
 * A listing of any length in an editor. It holds one page, and turns it when the reader nears its
 * end.
 */
final class IrEditor {
  private static final int MOST_HIGHLIGHTS = 80;

  private final Shell shell;
  private final Tasks.Latest paging;
  private final CodeView code = new CodeView("IR");
  private final List<Runnable> unhighlight = new ArrayList<>();
  private @Nullable IrPage page;
  private Set<Integer> rejected = Set.of();
  private boolean turning;

  IrEditor(Shell shell) {
    this.shell = shell;
    paging = shell.tasks().latest();
    code.setId("ir");
    code.addEventFilter(ScrollEvent.SCROLL, event -> turnIfNearEnd(event.getDeltaY() < 0));
    code.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          boolean down = event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.PAGE_DOWN;
          if (down || event.getCode() == KeyCode.UP || event.getCode() == KeyCode.PAGE_UP) {
            turnIfNearEnd(down);
          }
        });
  }

  CodeView code() {
    return code;
  }

  /** Tells of the row that the user chose, and of the reference there. */
  void onChoose(BiConsumer<Integer, Optional<IrToken>> listener) {
    code.onChoose(
        place -> {
          if (page != null && page.holds(page.from() + place.line())) {
            int row = page.from() + place.line();
            listener.accept(row, page.referenceAt(row, place.column()));
          }
        });
  }

  /** Shows another listing, or the same with other names, and then runs {@code after}. */
  void show(IrListing listing, int row, Set<Integer> rejectedRows, Runnable after) {
    rejected = rejectedRows;
    load(
        listing,
        row,
        shown -> {
          code.reveal(row - shown.from());
          after.run();
        });
  }

  void clear() {
    paging.cancel();
    page = null;
    unhighlight.clear();
    code.show(CodeView.Content.plain(""));
    code.numberLines(1);
  }

  /** Scrolls to some rows and marks them, and then runs {@code after}. */
  void jump(int row, int lastRow, Runnable after) {
    IrPage shown = page;
    if (shown == null) {
      return;
    }
    Consumer<IrPage> go =
        ready -> {
          code.mark(
              row - ready.from(), Math.min(lastRow, row + MOST_HIGHLIGHTS) + 1 - ready.from());
          code.reveal(row - ready.from());
          after.run();
        };
    if (shown.holds(row)) {
      paging.cancel();
      turning = false;
      go.accept(shown);
    } else {
      load(shown.listing(), row, go);
    }
  }

  void mark(int row) {
    if (page != null) {
      code.mark(row - page.from(), row + 1 - page.from());
    }
  }

  /** Highlights a key in these rows, nearest to {@code near} first, and nowhere else. */
  void highlight(String key, List<Integer> rows, int near) {
    unhighlight.forEach(Runnable::run);
    unhighlight.clear();
    IrPage shown = page;
    if (shown == null) {
      return;
    }
    rows.stream()
        .filter(shown::holds)
        .sorted(Comparator.comparingInt(row -> Math.abs(row - near)))
        .limit(MOST_HIGHLIGHTS)
        .forEach(
            row -> shown.mentions(row, key).forEach(range -> highlight(row - shown.from(), range)));
  }

  private void highlight(int paragraph, Styled range) {
    code.area().setStyle(paragraph, range.start(), range.end(), List.of(range.style(), "mention"));
    unhighlight.add(
        () -> code.area().setStyle(paragraph, range.start(), range.end(), List.of(range.style())));
  }

  private void load(IrListing listing, int row, Consumer<IrPage> after) {
    NameStyle names = shell.session().view().names();
    paging.run(
        _ -> IrPage.around(listing, row, names),
        loaded -> {
          page = loaded;
          turning = false;
          unhighlight.clear();
          code.show(loaded.content());
          code.gutter(paragraph -> gutter(loaded, loaded.from() + paragraph));
          after.accept(loaded);
        });
  }

  private void turnIfNearEnd(boolean down) {
    IrPage shown = page;
    if (shown == null || turning || code.area().getVisibleParagraphs().isEmpty()) {
      return;
    }
    int top = shown.from() + code.area().firstVisibleParToAllParIndex();
    int margin = IrPage.ROWS / 5;
    if (down
        ? shown.to() < shown.listing().size() && top > shown.to() - margin
        : shown.from() > 0 && top < shown.from() + margin / 2) {
      turning = true;
      int caret = shown.from() + code.area().getCurrentParagraph();
      load(
          shown.listing(),
          top,
          turned -> {
            code.area().moveTo((turned.holds(caret) ? caret : top) - turned.from(), 0);
            code.area().showParagraphAtTop(top - turned.from());
          });
    }
  }

  private Node gutter(IrPage shown, int row) {
    if (!shown.holds(row)) {
      return Labels.line("", "gutter");
    }
    IrListing listing = shown.listing();
    int digits = Integer.toString(listing.module().lineCount()).length() + 1;
    Label label = CodeView.number(listing.line(row) + 1L, digits);
    String sign =
        switch (listing.change(row)) {
          case ADDED -> " +";
          case REMOVED -> " −";
          case KEPT -> listing.isDiff() ? "  " : "";
        };
    label.setText((rejected.contains(row) ? "×" : " ") + label.getText().substring(1) + sign);
    if (rejected.contains(row)) {
      label.getStyleClass().add("rejected");
      label.setAccessibleText("The verifier rejects this line");
    }
    return label;
  }
}
