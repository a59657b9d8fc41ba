package dev.inquest.ui.compare;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Options;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One command with its options grouped by purpose, or how it differs from another. */
final class CommandPane implements Pane {
  private static final String NO_OTHER = "Compare with…";

  private final Shell shell;
  private final Tasks.Latest loading;
  private final ComboBox<String> first = new ComboBox<>();
  private final ComboBox<String> second = new ComboBox<>();
  private final ToggleButton withEqual = Buttons.toggle("Show the equal options too", Feather.EYE);
  private final Label summary = Labels.line("", "muted", "small");
  private final CodeView code = new CodeView("Options of the command");
  private final BorderPane root =
      new BorderPane(code) {
        @Override
        public void requestFocus() {
          code.requestFocus();
        }
      };
  private List<Invocation> commands = List.of();
  private boolean following;

  CommandPane(Shell shell) {
    this.shell = shell;
    loading = shell.tasks().latest();
    code.setId("command");
    code.area().setWrapText(true);
    first.setId("command-first");
    first.setAccessibleText("Command");
    second.setId("command-second");
    second.setAccessibleText("Command to compare with");
    first.getSelectionModel().selectedIndexProperty().addListener((_, _, _) -> chosen());
    second.getSelectionModel().selectedIndexProperty().addListener((_, _, _) -> draw());
    withEqual.setOnAction(_ -> draw());
    Node copy =
        Buttons.icon(
            "Copy the command",
            Feather.COPY,
            () ->
                command(first, 0)
                    .ifPresent(shown -> shell.copy(CommandLines.display(shown), "the command")));
    root.setTop(
        new VBox(
            Bars.top(Bars.grow(first), Bars.grow(second), withEqual, copy), Bars.top(summary)));
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    following = true;
    boolean others = now.differs(before, view -> view.analysis().commands());
    if (others) {
      commands = now.analysis().commands();
      List<String> titles = IntStream.range(0, commands.size()).mapToObj(this::title).toList();
      first.getItems().setAll(titles);
      second.getItems().setAll(Stream.concat(Stream.of(NO_OTHER), titles.stream()).toList());
      first.getSelectionModel().selectFirst();
      second.getSelectionModel().selectFirst();
      Presence.set(second, commands.size() > 1);
    }
    Failure failure = now.failure();
    int wanted = at(now.selection().span());
    if (wanted < 0
        && failure != null
        && failure.command() != null
        && now.differs(before, View::failure)) {
      wanted = commands.stream().map(Invocation::words).toList().indexOf(failure.command().words());
    }
    if (wanted >= 0 && now.differs(before, view -> List.of(view.selection(), view.analysis()))) {
      first.getSelectionModel().select(wanted);
    }
    // Selecting the same index in a new list fires no event.
    if (others) {
      draw();
    }
    following = false;
  }

  /** The command at a place in the text. If a line holds several, the one on show is preferred. */
  private int at(@Nullable Span place) {
    int shown = Math.max(0, first.getSelectionModel().getSelectedIndex());
    return IntStream.range(0, commands.size())
        .map(i -> (shown + i) % commands.size())
        .filter(i -> place != null && isOn(place, commands.get(i).span()))
        .findFirst()
        .orElse(-1);
  }

  /** The place is the command's line, or one of its lines, and not a whole failure around it. */
  private static boolean isOn(Span place, @Nullable Span command) {
    return command != null && command.contains(place.input(), (place.start() + place.end()) / 2);
  }

  private String title(int index) {
    Invocation command = commands.get(index);
    String operands = String.join(" ", Options.operands(command).stream().limit(2).toList());
    return (index + 1) + ". " + command.programName() + " " + Printable.clip(operands, 40);
  }

  private Optional<Invocation> command(ComboBox<String> box, int leading) {
    int index = box.getSelectionModel().getSelectedIndex() - leading;
    return index < 0 || index >= commands.size()
        ? Optional.empty()
        : Optional.of(commands.get(index));
  }

  private void chosen() {
    draw();
    if (!following) {
      command(first, 0).map(Invocation::span).ifPresent(shell.session()::selectSpan);
    }
  }

  private void draw() {
    Optional<Invocation> other = command(second, 1);
    boolean all = withEqual.isSelected();
    Presence.set(withEqual, other.isPresent());
    command(first, 0)
        .ifPresent(
            shown ->
                loading.run(
                    _ ->
                        other
                            .map(it -> CommandListing.of(shown, it, all))
                            .orElseGet(() -> CommandListing.of(shown)),
                    this::display));
  }

  private void display(CommandListing listing) {
    summary.setText(listing.summary());
    code.show(listing.content());
    code.gutter(
        line ->
            CodeView.gutterText(
                line >= 0 && line < listing.headings().size() ? listing.headings().get(line) : ""));
  }
}
