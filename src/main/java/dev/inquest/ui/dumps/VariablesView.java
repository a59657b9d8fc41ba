package dev.inquest.ui.dumps;

import atlantafx.base.theme.Tweaks;
import dev.inquest.debugger.Value;
import dev.inquest.model.Frame;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Selection;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Inspection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The selected frame's arguments and locals as a tree, under the results of the user's expressions.
 */
final class VariablesView extends BorderPane {
  static final String READ = "read-variables";
  static final String OPEN_IN_DEBUGGER = "open-in-debugger";

  private final Shell shell;
  private final OpenDump dumps;
  private final Tasks.Latest reading;
  private final TreeItem<Value> top = new TreeItem<>();
  private final TreeView<Value> tree = new TreeView<>(top);
  private final TextField expression = new TextField();
  private final HBox bar;
  private List<Value> variables = List.of();

  VariablesView(Shell shell, OpenDump dumps) {
    this.shell = shell;
    this.dumps = dumps;
    reading = shell.tasks().latest();
    tree.setId("variables");
    tree.setAccessibleText("Variables");
    tree.setShowRoot(false);
    tree.getStyleClass().addAll("mono", Tweaks.EDGE_TO_EDGE);
    tree.setCellFactory(_ -> new ValueCell());
    Copying.offer(tree, () -> selected().map(VariablesView::line).orElse(""))
        .getItems()
        .add(Copying.item("Show Memory", this::showMemory));
    expression.setId("expression");
    expression.setPromptText("Expression");
    expression.setAccessibleText("Expression to evaluate in this frame");
    expression.setOnAction(_ -> evaluate(expression.getText().strip()));
    bar =
        Bars.top(
            Bars.grow(expression),
            Buttons.icon("Show the selected variable's memory", Feather.GRID, this::showMemory),
            Buttons.icon("Keep these variables with the case", Feather.BOOKMARK, this::keep),
            Buttons.icon(
                "Open in debugger", Feather.TERMINAL, () -> shell.actions().run(OPEN_IN_DEBUGGER)));
    dumps.variablesWanted().addListener((_, _, _) -> load());
  }

  void show(View before, View now) {
    if (getCenter() == null
        || now.differs(before, OpenDump::identity)
        || now.differs(
            before, view -> List.of(view.selection().stack(), view.selection().frame()))) {
      load();
    }
  }

  private void load() {
    View view = shell.session().view();
    Frame frame = view.frame();
    reading.cancel();
    if (!OpenDump.isIn(view) || frame == null) {
      showInstead(new EmptyState("Variables", "Select a frame."));
    } else if (!dumps.variablesWanted().get()) {
      String kept =
          frame.variables().stream()
              .map(it -> it.name() + " = " + Printable.clip(it.value(), 80))
              .collect(Collectors.joining("\n"));
      showInstead(
          new EmptyState(
              "Variables",
              kept.isEmpty() ? "Your gdb or lldb reads them from the dump." : kept,
              shell.actions().button(READ, "Read Variables")));
    } else {
      Selection at = view.selection();
      Supplier<Inspection> dump = dumps.current();
      top.getChildren().clear();
      if (getTop() == null) {
        showInstead(new EmptyState("Reading…", "A large program takes the debugger a while."));
      }
      reading.run(
          progress -> dump.get().variables(at.stack(), at.frame(), progress),
          this::list,
          why ->
              showInstead(
                  new EmptyState("No variables", why, shell.actions().button(READ, "Try Again"))));
    }
  }

  private void showInstead(Node state) {
    setTop(null);
    setCenter(state);
  }

  private void list(List<Value> values) {
    variables = values;
    top.getChildren()
        .setAll(
            values.isEmpty()
                ? List.of(note("", "None, or no debug information"))
                : values.stream().map(this::item).toList());
    setTop(bar);
    setCenter(tree);
  }

  private static TreeItem<Value> note(String name, String text) {
    return new TreeItem<>(new Value(name, "", text, false, null, 0));
  }

  /** Its parts are asked for when it is first opened. */
  private TreeItem<Value> item(Value value) {
    var item = new TreeItem<>(value);
    if (value.handle() != 0) {
      TreeItem<Value> waiting = note("", "…");
      item.getChildren().add(waiting);
      Supplier<Inspection> dump = dumps.current();
      item.expandedProperty()
          .addListener(
              (_, _, open) -> {
                if (open && item.getChildren().contains(waiting)) {
                  shell
                      .tasks()
                      .latest()
                      .run(
                          progress -> dump.get().parts(value, progress),
                          (List<Value> parts) ->
                              item.getChildren().setAll(parts.stream().map(this::item).toList()),
                          why -> item.getChildren().setAll(List.of(note("", why))));
                }
              });
    }
    return item;
  }

  private void evaluate(String text) {
    Selection at = shell.session().view().selection();
    Supplier<Inspection> dump = dumps.current();
    if (!text.isEmpty()) {
      reading.run(
          progress -> dump.get().evaluate(at.stack(), at.frame(), text, progress),
          (Value value) -> addResult(item(value)),
          why -> addResult(note(text, why)));
    }
  }

  private void addResult(TreeItem<Value> result) {
    top.getChildren().addFirst(result);
    tree.getSelectionModel().select(result);
    tree.scrollTo(0);
    expression.selectAll();
  }

  private Optional<Value> selected() {
    return Optional.ofNullable(tree.getSelectionModel().getSelectedItem()).map(TreeItem::getValue);
  }

  private void showMemory() {
    selected()
        .map(Value::address)
        .ifPresentOrElse(
            dumps::showMemory,
            () -> shell.tell("Select a pointer, or a variable that lies in memory"));
  }

  private void keep() {
    View view = shell.session().view();
    Selection at = view.selection();
    List<Value> kept = variables;
    shell
        .session()
        .update(
            Objects.requireNonNull(view.caseId()),
            subject -> {
              var failures = new ArrayList<>(subject.analysis().failures());
              failures.set(
                  at.failure(),
                  Inspection.keep(failures.get(at.failure()), at.stack(), at.frame(), kept));
              return subject.withAnalysis(subject.analysis().withFailures(failures));
            });
    shell.tell("Kept with the case. An export has them only if you choose so.");
  }

  private static String line(Value value) {
    return Printable.line(
        value.name().isEmpty() ? value.value() : value.name() + " = " + value.value());
  }

  private static final class ValueCell extends TreeCell<Value> {
    ValueCell() {
      setPrefWidth(0);
      Tips.on(
          this,
          () ->
              getItem() == null
                  ? ""
                  : (getItem().argument() ? "Argument: " : "")
                      + (getItem().type() + " " + line(getItem())).strip());
    }

    @Override
    protected void updateItem(@Nullable Value value, boolean empty) {
      super.updateItem(value, empty);
      setText(value == null ? null : line(value));
    }
  }
}
