package dev.inquest.ui.ir;

import dev.inquest.ir.IrListing;
import dev.inquest.ir.IrToken;
import dev.inquest.ir.RejectedInstructions;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Symbol;
import dev.inquest.platform.Progress;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.shell.NameStyle;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.IrSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Chooses among a case's IR, loads it, and ties it to the rest of the window. */
final class IrPane implements Pane {
  private static final double WIDTH_FOR_OUTLINE = 760;

  private record Loaded(
      IrListing listing, List<FunctionList.Entry> functions, Set<Integer> rejected, int start) {}

  private final Shell shell;
  private final Tasks.Latest loading;
  private final IrReader reader;
  private final ComboBox<String> chooser = new ComboBox<>();
  private final ToggleButton outline = Buttons.toggle("Functions", Feather.LIST);
  private final ToggleButton graph = Buttons.toggle("Control-flow graph", Feather.SHARE_2);
  private final ToggleButton debugInfo = Buttons.toggle("Show debug metadata", Feather.HASH);
  private final ToggleButton wrap = Buttons.toggle("Wrap lines", Feather.CORNER_DOWN_LEFT);
  private final SplitPane split = new SplitPane();
  private final BorderPane root =
      new BorderPane() {
        @Override
        public void requestFocus() {
          reader.text.code().requestFocus();
        }
      };
  private List<IrSource> sources = List.of();
  private @Nullable IrSource source;
  private @Nullable Loaded loaded;
  // True while this pane is the cause of a change of the selection, which must then not move it.
  private boolean acting;

  IrPane(Shell shell) {
    this.shell = shell;
    loading = shell.tasks().latest();
    reader = new IrReader(shell, this::showHiddenLine);
    reader.text.onChoose(this::chosen);
    reader.text.code().area().wrapTextProperty().bind(wrap.selectedProperty());
    chooser.setId("ir-sources");
    chooser.setAccessibleText("Which IR");
    chooser
        .getSelectionModel()
        .selectedIndexProperty()
        .addListener((_, _, index) -> open(index.intValue()));
    graph.setId("ir-show-graph");
    debugInfo.setId("ir-debug-info");
    debugInfo.setOnAction(_ -> relist(reader.line()));
    var side = new ToggleGroup();
    side.getToggles().setAll(outline, graph);
    side.selectedToggleProperty().addListener((_, _, _) -> arrange());
    Stylesheets.add(root, IrPane.class, "ir.css");
    root.setTop(Bars.top(Bars.grow(chooser), outline, graph, debugInfo, wrap));
    split.getItems().add(reader.text.code());
    shell.session().onChange(this::followCase);
  }

  static List<IrSource> sources(View view) {
    Case current = view.current();
    return current == null ? List.of() : IrSource.of(current, view.failure());
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    List<IrSource> offered = sources(now);
    if (!offered.equals(sources)) {
      // New IR, such as a search's, comes to the front; otherwise the reader keeps their place.
      boolean keep =
          source != null && offered.contains(source) && sources.contains(offered.getFirst());
      int index = keep ? offered.indexOf(source) : 0;
      sources = List.of();
      chooser.getSelectionModel().clearSelection();
      chooser.getItems().setAll(offered.stream().map(IrSource::title).toList());
      sources = offered;
      chooser.getSelectionModel().select(index);
    } else if (loaded != null && now.differs(before, View::names)) {
      display(loaded, loaded.listing().rowNear(reader.line()));
    } else if (loaded != null && !acting && now.differs(before, view -> view.selection().name())) {
      rowOf(loaded.functions(), now.selection().name()).ifPresent(reader::goTo);
    }
  }

  /** IR that was printed in the report is found there. */
  @Override
  public Tasks.Work<List<Runnable>> find(String query, int most) {
    Loaded searched = loaded;
    if (searched == null || source instanceof IrSource.Printed) {
      return Pane.super.find(query, most);
    }
    NameStyle names = shell.session().view().names();
    return progress ->
        searched
            .listing()
            .rowsWith(query, name -> IrPage.spell(name, names), most, progress)
            .stream()
            .<Runnable>map(row -> () -> goTo(searched, row))
            .toList();
  }

  private void goTo(Loaded searched, int row) {
    if (loaded != null && loaded.listing().equals(searched.listing())) {
      shell.panes().reveal(PaneSpec.Id.IR);
      reader.goTo(row);
    }
  }

  /** A module can be large, so it goes with its case, even while this pane is out of sight. */
  private void followCase(View before, View now) {
    if (now.differs(before, View::caseId) && !sources(now).equals(sources)) {
      loading.cancel();
      source = null;
      loaded = null;
      reader.clear();
      show(before, now);
    }
  }

  private void open(int index) {
    if (index < 0 || index >= sources.size() || sources.get(index).equals(source)) {
      return;
    }
    IrSource opened = sources.get(index);
    source = opened;
    loaded = null;
    reader.clear();
    reader.functions.clearFilter();
    showInstead(new EmptyState("Reading " + opened.title() + "…", ""));
    wrap.setSelected(opened instanceof IrSource.Printed);
    debugInfo.setDisable(opened instanceof IrSource.Changes);
    boolean withDebugInfo = debugInfo.isSelected();
    load(progress -> opened.list(withDebugInfo, progress), -1);
  }

  private void showHiddenLine(int line) {
    debugInfo.setSelected(true);
    relist(line);
  }

  private void relist(int line) {
    if (loaded != null) {
      var module = loaded.listing().module();
      boolean withDebugInfo = debugInfo.isSelected();
      load(_ -> IrListing.of(module, withDebugInfo), line);
    }
  }

  /** Shows a listing at a line; if that is negative, at what the failure is about. */
  private void load(Function<Progress, IrListing> lister, int line) {
    Failure failure = shell.session().view().failure();
    loading.run(
        progress -> prepare(lister.apply(progress), failure),
        made -> {
          if (line < 0 && !graph.isSelected()) {
            outline.setSelected(
                made.functions().size() > 1 && root.getWidth() >= WIDTH_FOR_OUTLINE);
          }
          display(made, line < 0 ? made.start() : made.listing().rowNear(line));
        },
        why -> showInstead(new EmptyState("This IR cannot be shown", why)));
  }

  private static Loaded prepare(IrListing listing, @Nullable Failure failure) {
    List<FunctionList.Entry> functions = FunctionList.entries(listing);
    List<Integer> lines =
        failure == null ? List.of() : RejectedInstructions.lines(listing.module(), failure);
    Set<Integer> rejected =
        lines.stream()
            .map(line -> listing.rowOf(listing.module(), line))
            .filter(row -> row >= 0)
            .collect(Collectors.toSet());
    List<Symbol> subjects = failure == null ? List.of() : failure.symbols();
    int start =
        rejected.stream()
            .min(Integer::compare)
            .or(
                () ->
                    subjects.stream()
                        .flatMap(symbol -> rowOf(functions, symbol.raw()).stream())
                        .findFirst()
                        .map(listing::nextChange))
            .orElseGet(() -> listing.nextChange(0));
    return new Loaded(listing, functions, rejected, start);
  }

  private static Optional<Integer> rowOf(
      List<FunctionList.Entry> functions, @Nullable String name) {
    return functions.stream()
        .filter(entry -> entry.symbol().equals(name))
        .map(FunctionList.Entry::row)
        .findFirst();
  }

  private void display(Loaded made, int row) {
    loaded = made;
    if (made.listing().size() == 0) {
      showInstead(
          new EmptyState(
              "No changes",
              "The two differ at most in debug metadata, comments and the numbers of values."));
      return;
    }
    outline.setDisable(made.functions().isEmpty());
    graph.setDisable(made.functions().isEmpty());
    graph.setSelected(graph.isSelected() && !graph.isDisabled());
    root.setCenter(split);
    root.setBottom(reader.details.node());
    reader.functions.show(made.functions());
    reader.show(made.listing(), row, made.rejected());
  }

  private void showInstead(Node state) {
    root.setCenter(state);
    root.setBottom(null);
  }

  private void arrange() {
    split.getItems().retainAll(List.of(reader.text.code()));
    if (outline.isSelected() || graph.isSelected()) {
      split.getItems().add(outline.isSelected() ? reader.functions : reader.graph);
      split.setDividerPositions(outline.isSelected() ? 0.68 : 0.55);
    }
    reader.wantGraph(graph.isSelected());
  }

  private void chosen(int row, Optional<IrToken> reference) {
    reader.choose(row, reference);
    var span =
        source instanceof IrSource.Printed printed
            ? printed.spanOf(reader.line()).orElse(null)
            : null;
    acting = true;
    Optional<IrToken> global = reference.filter(token -> token.text().startsWith("@"));
    if (global.isPresent()) {
      shell.session().selectName(global.get().symbol(), span);
    } else if (span != null) {
      shell.session().selectSpan(span);
    }
    acting = false;
  }
}
