package dev.inquest.ui.names;

import dev.inquest.demangle.spelling.NameLayout;
import dev.inquest.demangle.spelling.NameLayout.Fold;
import dev.inquest.demangle.spelling.NameLayout.Line;
import dev.inquest.demangle.spelling.Spelling;
import dev.inquest.platform.Plurals;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.shell.Tasks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** A laid-out name whose lists fold on a click or on Enter. Its text can be selected. */
final class FoldingText {
  private static final int MOST_LINES = 3_000;

  private static final Pattern WORDS =
      Pattern.compile(
          "\\b(?:(class|struct|union|enum|public:|protected:|private:|virtual|static|__\\w+call|__cdecl)(?="
              + " )|(void|bool|w?char(?:\\d*_t)?|short|int|long|__int64|(?:un)?signed|float|double|auto|true|false|\\d+u?l*)\\b"
              + "|(const|volatile|operator|noexcept|decltype|requires|as|dyn|mut|impl)\\b)");

  private final CodeView code = new CodeView("Name, laid out. Enter folds or unfolds a line.");
  private final BooleanProperty foldable = new SimpleBooleanProperty();
  private final Tasks.Latest drawing;
  private final Map<Fold, Boolean> chosen = new HashMap<>();
  private Predicate<Fold> foldedUnlessChosen = _ -> false;
  private NameLayout layout = new NameLayout(Spelling.of(""));
  private List<Line> lines = List.of();

  private record Drawn(List<Line> lines, CodeView.Content content) {}

  FoldingText(Tasks.Latest drawing) {
    this.drawing = drawing;
    code.setId("name-layout");
    code.area().setWrapText(true);
    code.onChoose(place -> toggle(place.line()));
  }

  Node node() {
    return code;
  }

  BooleanExpression foldable() {
    return foldable;
  }

  void show(NameLayout shown, Predicate<Fold> folded) {
    layout = shown;
    restart(folded);
  }

  void foldAll(boolean folded) {
    restart(_ -> folded);
  }

  private void restart(Predicate<Fold> folded) {
    foldedUnlessChosen = folded;
    chosen.clear();
    draw(() -> {});
  }

  private void toggle(int index) {
    Fold fold = index < lines.size() ? lines.get(index).fold() : null;
    if (fold != null) {
      chosen.put(fold, !lines.get(index).folded());
      int top = code.area().firstVisibleParToAllParIndex();
      draw(
          () -> {
            code.area().moveTo(index, 0);
            code.area().showParagraphAtTop(top);
          });
    }
  }

  private void draw(Runnable then) {
    NameLayout shown = layout;
    Predicate<Fold> usual = foldedUnlessChosen;
    Map<Fold, Boolean> exceptions = Map.copyOf(chosen);
    drawing.run(
        _ -> prepare(shown.lines(fold -> exceptions.getOrDefault(fold, usual.test(fold)))),
        drawn -> {
          lines = drawn.lines();
          foldable.set(lines.stream().anyMatch(line -> line.fold() != null));
          code.show(drawn.content());
          code.gutter(this::marker);
          then.run();
        });
  }

  private static Drawn prepare(List<Line> all) {
    List<Line> lines = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_LINES)));
    if (all.size() > MOST_LINES) {
      String rest = Plurals.count(all.size() - MOST_LINES, "more line");
      lines.add(new Line(0, "… " + rest + ". Fold some lists to see them.", null, false));
    }
    return new Drawn(lines, CodeView.Content.of(lines.stream().map(FoldingText::styled).toList()));
  }

  private static CodeView.Line styled(Line line) {
    String text = "  ".repeat(line.depth()) + Printable.clip(line.text(), CodeView.LONGEST_LINE);
    return new CodeView.Line(
        text,
        WORDS
            .matcher(text)
            .results()
            .map(
                word ->
                    new CodeView.Styled(
                        word.start(),
                        word.end(),
                        word.group(1) != null
                            ? "comment"
                            : word.group(2) != null ? "type" : "keyword"))
            .toList());
  }

  private Node marker(int index) {
    Line line = index >= 0 && index < lines.size() ? lines.get(index) : null;
    boolean folds = line != null && line.fold() != null;
    Label marker = CodeView.gutterText(line == null || !folds ? " " : line.folded() ? "▸" : "▾");
    if (folds) {
      marker.setCursor(Cursor.HAND);
      marker.setOnMouseClicked(
          event -> {
            toggle(index);
            event.consume();
          });
    }
    return marker;
  }
}
