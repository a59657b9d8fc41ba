package dev.inquest.ui.dumps;

import dev.inquest.model.Failure;
import dev.inquest.model.StackGroup;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The registers of one thread, chosen among those that share a stack. */
final class RegistersView extends BorderPane {
  private final ComboBox<String> thread = new ComboBox<>();
  private final StackPane values = new StackPane();
  private List<Integer> stacks = List.of();
  private List<String> lines = List.of();

  RegistersView(IntConsumer chooseStack) {
    setId("registers");
    thread.setAccessibleText("Thread whose registers are shown");
    thread
        .getSelectionModel()
        .selectedIndexProperty()
        .addListener(
            (_, _, index) -> {
              if (index.intValue() >= 0) {
                chooseStack.accept(stacks.get(index.intValue()));
              }
            });
    setTop(
        Bars.top(
            Labels.line("Registers of", "muted"),
            thread,
            Bars.gap(),
            Buttons.icon(
                "Copy registers", Feather.COPY, () -> Copying.put(String.join("\n", lines)))));
    values.getStyleClass().add("padded");
    var scroller = new ScrollPane(values);
    scroller.setFitToWidth(true);
    setCenter(scroller);
  }

  void show(Failure failure, StackGroup group, int stack) {
    stacks = group.stacks();
    List<String> titles =
        stacks.stream().map(index -> failure.stacks().get(index).title()).toList();
    if (!titles.equals(thread.getItems())) {
      thread.getSelectionModel().clearSelection();
      thread.getItems().setAll(titles);
    }
    thread.getSelectionModel().select(stacks.indexOf(stack));
    lines = lines(failure.stacks().get(stack).registers());
    // Cells of one width that cannot break inside wrap into columns.
    var cells = lines.stream().map(line -> line.replace(' ', '\u00a0')).toList();
    values
        .getChildren()
        .setAll(
            lines.isEmpty()
                ? Labels.line("This thread has no registers.", "muted")
                : Labels.selectable(String.join(" ", cells), "mono", "small"));
  }

  private static List<String> lines(Map<String, Long> registers) {
    int nameWidth = registers.keySet().stream().mapToInt(String::length).max().orElse(1);
    int digits = registers.containsKey("eip") ? 8 : 16;
    String format = "%" + nameWidth + "s %0" + digits + "x";
    return registers.entrySet().stream()
        .map(register -> String.format(format, register.getKey(), register.getValue()))
        .toList();
  }
}
