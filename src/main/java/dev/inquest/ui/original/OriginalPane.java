package dev.inquest.ui.original;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.model.Span;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Intake;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The input as it was given. It shows the selection's place, and a click selects what was read
 * there.
 */
public final class OriginalPane implements Pane {
  private static final Pattern WORD = Pattern.compile("(?<= )[\\p{L}']++[,.:]?(?= |$)");

  private final Shell shell;
  private final Tasks.Latest loading;
  private final CodeView code = new CodeView("Original text");
  private final ComboBox<String> inputs = new ComboBox<>();
  private final Label size = Labels.line("", "muted", "small");
  private final ToggleButton wrap = Buttons.toggle("Wrap lines", Feather.CORNER_DOWN_LEFT);
  private final Slider position = new Slider(0, 1, 0);
  private final Button previous =
      Buttons.icon("Previous page", Feather.CHEVRON_UP, () -> turn(Page::previous));
  private final Button next =
      Buttons.icon("Next page", Feather.CHEVRON_DOWN, () -> turn(Page::next));
  private final HBox paging = Bars.row(previous, position, next);
  private final BorderPane root =
      new BorderPane(code) {
        @Override
        public void requestFocus() {
          code.requestFocus();
        }
      };
  private @Nullable Page page;
  // True while this pane is the cause of a change, which must then not scroll it.
  private boolean acting;

  private OriginalPane(Shell shell) {
    this.shell = shell;
    loading = shell.tasks().latest();
    code.setId("original");
    code.onChoose(
        place -> {
          if (page != null) {
            acting = true;
            shell.session().selectSpan(page.spanOf(place.line()));
            acting = false;
          }
        });
    inputs.setAccessibleText("Input");
    inputs.setMaxWidth(260);
    inputs.setOnAction(
        _ -> {
          if (!acting && inputs.getValue() != null) {
            open(inputs.getValue(), 0);
          }
        });
    position.setAccessibleText("Position in the text");
    position.setBlockIncrement(0.02);
    position
        .valueProperty()
        .addListener(
            (_, _, at) -> {
              if (!acting) {
                turn(
                    shown ->
                        Page.around(
                            shown.document(), (long) (at.doubleValue() * shown.document().size())));
              }
            });

    code.area().wrapTextProperty().bind(wrap.selectedProperty());
    root.setTop(Bars.top(inputs, Bars.grow(size), paging, wrap));
  }

  public static void install(Shell shell) {
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.ORIGINAL, () -> new OriginalPane(shell))
                .presentWhen(view -> !texts(view).isEmpty()));
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    List<Input> texts = texts(now);
    Span span = now.selection().span();
    if (now.differs(before, OriginalPane::texts)) {
      page = null;
      acting = true;
      inputs.getItems().setAll(texts.stream().map(Input::name).toList());
      acting = false;
      Presence.set(inputs, texts.size() > 1);
    } else if (!now.differs(before, view -> view.selection().span())) {
      return;
    }
    if (page != null && (span == null || page.holds(span) || acting)) {
      mark(page, !acting);
    } else if (span != null) {
      open(span.input(), span.start());
    } else if (!texts.isEmpty()) {
      open(texts.getFirst().name(), 0);
    }
  }

  private static List<Input> texts(View view) {
    Case current = view.current();
    return current == null
        ? List.of()
        : current.inputs().stream()
            .filter(
                input ->
                    input.kind() == Input.Kind.TEXT
                        || input.kind() == Input.Kind.SCRIPT
                        || input.kind() == Input.Kind.UNKNOWN)
            .toList();
  }

  private void open(String name, long offset) {
    texts(shell.session().view()).stream()
        .filter(input -> input.name().equals(name))
        .findFirst()
        .ifPresent(input -> load(() -> Page.around(Intake.document(input), offset)));
  }

  private void turn(UnaryOperator<Page> step) {
    Page shown = page;
    if (shown != null) {
      load(() -> step.apply(shown));
    }
  }

  private void load(Supplier<Page> source) {
    Analysis analysis = shell.session().view().analysis();
    record Loaded(Page page, CodeView.Content content) {}
    loading.run(
        _ -> {
          Page read = source.get();
          return new Loaded(read, PageStyles.content(read, analysis));
        },
        loaded -> display(loaded.page(), loaded.content()),
        why ->
            root.setCenter(
                new EmptyState(
                    "The text is no longer there",
                    why + ". What was read from it is kept with the case.")));
  }

  private void display(Page loaded, CodeView.Content content) {
    if (page == null) {
      wrap.setSelected(loaded.isWhole() && loaded.lines().stream().anyMatch(OriginalPane::isProse));
    }
    page = loaded;
    root.setCenter(code);
    code.show(content);
    long total = loaded.document().size();
    // Lines are not counted in a text that is paged: that would mean reading all of it.
    if (loaded.start() == 0) {
      code.numberLines(1);
    } else {
      code.gutter(_ -> Labels.line("", "gutter"));
    }
    String name = inputs.isVisible() ? "" : loaded.document().name() + ", ";
    size.setText(
        name
            + (loaded.isWhole()
                ? Plurals.count(loaded.lines().size(), "line")
                : 100 * loaded.start() / total
                    + "% into "
                    + FileUtils.byteCountToDisplaySize(total)));
    Presence.set(paging, !loaded.isWhole());
    previous.setDisable(loaded.start() == 0);
    next.setDisable(loaded.end() == total);
    acting = true;
    inputs.setValue(loaded.document().name());
    if (!position.isFocused()) {
      position.setValue((double) loaded.start() / Math.max(1, total));
    }
    acting = false;
    mark(loaded, true);
  }

  /** People leave a paragraph on one line. What tools print reads better unwrapped. */
  private static boolean isProse(String line) {
    long words = line.length() > 100 ? WORD.matcher(line).results().count() : 0;
    return words >= 12
        && 2 * words > StringUtils.countMatches(line, ' ')
        && line.length() < 12 * words;
  }

  private void mark(Page shown, boolean scroll) {
    Span span = shell.session().view().selection().span();
    if (span == null || !shown.holds(span)) {
      code.mark(0, 0);
      return;
    }
    int first = shown.lineAt(span.start());
    int lines = shown.lineAt(Math.max(span.start(), span.end() - 1)) + 1 - first;
    // Of a whole failure only the start is marked, or the pane would be one block of colour.
    code.mark(first, first + (lines > 6 ? 1 : lines));
    if (scroll) {
      code.reveal(first);
    }
  }
}
