package dev.inquest.ui.ir;

import dev.inquest.ir.ControlFlow;
import dev.inquest.ir.ControlFlow.Block;
import dev.inquest.ir.GraphLayout;
import dev.inquest.ir.IrFunction;
import dev.inquest.ir.IrModule;
import dev.inquest.platform.Plurals;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.css.PseudoClass;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The control-flow graph of the function that the reader is in. */
final class FlowGraph extends BorderPane {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
  private static final double CHARACTER = 6.7;
  private static final double BLOCK_HEIGHT = 20;
  private static final double ZOOM_STEP = 1.3;

  private record Drawing(ControlFlow flow, GraphLayout layout, Pane canvas, List<Node> boxes) {}

  private final Tasks.Latest drawing;
  private final BiConsumer<IrModule, Block> chosen;
  private final Group zoomed = new Group();
  private final ScrollPane scroll = new ScrollPane(new StackPane(new Group(zoomed)));
  private final Label size = Labels.line("", "muted", "small");
  private @Nullable IrModule module;
  private @Nullable IrFunction function;
  private @Nullable Drawing drawn;
  private int line;
  private int current = -1;

  FlowGraph(Shell shell, BiConsumer<IrModule, Block> chosen) {
    this.chosen = chosen;
    drawing = shell.tasks().latest();
    scroll.setId("ir-graph");
    scroll.setAccessibleText("Control-flow graph. Page Up and Page Down step through its blocks.");
    scroll.setFocusTraversable(true);
    scroll.setPannable(true);
    scroll.setFitToWidth(true);
    scroll.setFitToHeight(true);
    scroll.addEventFilter(KeyEvent.KEY_PRESSED, this::step);
    setTop(
        Bars.top(
            Bars.grow(size),
            Buttons.icon("Zoom out", Feather.ZOOM_OUT, () -> zoom(zoomed.getScaleX() / ZOOM_STEP)),
            Buttons.icon("Zoom in", Feather.ZOOM_IN, () -> zoom(zoomed.getScaleX() * ZOOM_STEP)),
            Buttons.icon("Fit the whole graph", Feather.MAXIMIZE, this::fit)));
  }

  /** Shows the function that a line is in, with the line's block marked. */
  void follow(IrModule owner, int at) {
    line = at;
    IrFunction found = owner.functionAt(at).orElse(null);
    if (found != null && owner == module && found.equals(function)) {
      markCurrent();
      return;
    }
    clear();
    module = owner;
    function = found;
    if (found == null) {
      setCenter(new EmptyState("No function here", "Click a line of a function to see its graph."));
      return;
    }
    size.setText("Drawing…");
    drawing.run(
        _ -> draw(owner, ControlFlow.of(owner, found)),
        this::display,
        why -> {
          size.setText("");
          setCenter(new EmptyState("No graph", why));
        });
  }

  void clear() {
    drawing.cancel();
    module = null;
    function = null;
    drawn = null;
    current = -1;
    size.setText("");
    zoomed.getChildren().clear();
  }

  private Drawing draw(IrModule owner, ControlFlow flow) {
    GraphLayout layout =
        GraphLayout.of(
            flow,
            block -> title(block).length() * CHARACTER + 14,
            BLOCK_HEIGHT,
            text -> text.length() * CHARACTER);
    var canvas = new Pane();
    canvas.setMinSize(layout.width(), layout.height());
    for (int i = 0; i < flow.edges().size(); i++) {
      canvas.getChildren().add(edge(flow.edges().get(i), layout.edges().get(i)));
    }
    var boxes = new ArrayList<Node>();
    for (int i = 0; i < flow.blocks().size(); i++) {
      Block block = flow.blocks().get(i);
      GraphLayout.Box box = layout.blocks().get(i);
      var node =
          new Group(
              new Rectangle(box.x(), box.y(), box.width(), box.height()),
              new Text(box.x() + 7, box.y() + 14, title(block)));
      node.getChildren().getFirst().getStyleClass().add("box");
      node.getStyleClass().addAll("block", "mono");
      node.setAccessibleText("Block " + block.label());
      node.setOnMouseClicked(_ -> chosen.accept(owner, block));
      boxes.add(node);
    }
    canvas.getChildren().addAll(boxes);
    canvas.getStyleClass().add("flow-graph");
    return new Drawing(flow, layout, canvas, boxes);
  }

  private static String title(Block block) {
    return Printable.clip(block.label(), 28);
  }

  private static Node edge(ControlFlow.Edge edge, GraphLayout.Route route) {
    List<Double> points = route.points();
    var path = new Polyline();
    path.getPoints().setAll(points);
    path.getStyleClass().add("path");
    double x = points.get(points.size() - 2);
    double y = points.getLast();
    double back = y > points.get(points.size() - 3) ? -6 : 6;
    var head = new Polygon(x, y, x - 3.5, y + back, x + 3.5, y + back);
    head.getStyleClass().add("head");
    var group =
        new Group(
            path, head, new Text(route.label().x(), route.label().y() + 10, edge.condition()));
    group.getStyleClass().addAll("edge", edge.condition().equals("unwind") ? "unwind" : "normal");
    return group;
  }

  private void display(Drawing made) {
    drawn = made;
    size.setText(Plurals.count(made.flow().blocks().size(), "block"));
    zoomed.getChildren().setAll(made.canvas());
    setCenter(scroll);
    applyCss();
    layout();
    markCurrent();
  }

  private void markCurrent() {
    int block = drawn == null ? -1 : Math.max(0, drawn.flow().blockAt(line));
    if (drawn == null || block == current || block >= drawn.boxes().size()) {
      return;
    }
    if (current >= 0) {
      drawn.boxes().get(current).pseudoClassStateChanged(CURRENT, false);
    }
    current = block;
    drawn.boxes().get(block).pseudoClassStateChanged(CURRENT, true);
    centre(drawn, block);
  }

  private void centre(Drawing shown, int block) {
    GraphLayout.Box box = shown.layout().blocks().get(block);
    double scale = zoomed.getScaleX();
    scroll.setHvalue(
        share(
            (box.x() + box.width() / 2) * scale,
            shown.layout().width() * scale,
            scroll.getViewportBounds().getWidth()));
    scroll.setVvalue(
        share(
            (box.y() + box.height() / 2) * scale,
            shown.layout().height() * scale,
            scroll.getViewportBounds().getHeight()));
  }

  /** The scroll position that puts a point in the middle of the view. */
  private static double share(double point, double whole, double view) {
    return whole <= view ? 0 : Math.clamp((point - view / 2) / (whole - view), 0, 1);
  }

  private void step(KeyEvent event) {
    int by = event.getCode() == KeyCode.PAGE_DOWN ? 1 : event.getCode() == KeyCode.PAGE_UP ? -1 : 0;
    if (by != 0 && drawn != null && module != null && current >= 0) {
      chosen.accept(
          module, drawn.flow().blocks().get(Math.floorMod(current + by, drawn.boxes().size())));
      event.consume();
    }
  }

  private void fit() {
    if (drawn != null) {
      zoom(
          Math.min(
              1,
              Math.min(
                  (scroll.getWidth() - 4) / drawn.layout().width(),
                  (scroll.getHeight() - 4) / drawn.layout().height())));
    }
  }

  private void zoom(double scale) {
    zoomed.setScaleX(Math.clamp(scale, 0.02, 3));
    zoomed.setScaleY(zoomed.getScaleX());
    layout();
    if (drawn != null && current >= 0) {
      centre(drawn, current);
    }
  }
}
