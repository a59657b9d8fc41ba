package dev.inquest.ir;

import dev.inquest.platform.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Where to draw the blocks and edges of a control-flow graph, in their order there. */
public record GraphLayout(double width, double height, List<Box> blocks, List<Route> edges) {
  private static final int MOST_BLOCKS = 1500;

  private static final double SPACING = 18;
  private static final double LABEL_HEIGHT = 13;

  static {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
  }

  public record Box(double x, double y, double width, double height) {}

  /**
   * @param points x and y by turns, from the source to the target
   * @param label the place of the edge's condition
   */
  public record Route(List<Double> points, Box label) {}

  /**
   * Lays the graph out from top to bottom.
   *
   * @param textWidth how wide a text is when drawn
   */
  public static GraphLayout of(
      ControlFlow flow,
      ToDoubleFunction<ControlFlow.Block> blockWidth,
      double blockHeight,
      ToDoubleFunction<String> textWidth) {
    if (flow.blocks().size() > MOST_BLOCKS || flow.edges().size() > MOST_BLOCKS * 3) {
      throw new UserError(
          "This function has "
              + flow.blocks().size()
              + " blocks and "
              + flow.edges().size()
              + " edges, too many to draw. Reduce it first.");
    }
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
    // Searching from the entry makes loops' back edges, and only those, point up.
    graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, SPACING);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, SPACING);
    graph.setProperty(LayeredOptions.THOROUGHNESS, flow.blocks().size() > 200 ? 1 : 7);
    var nodes = new ArrayList<ElkNode>();
    for (ControlFlow.Block block : flow.blocks()) {
      nodes.add(ElkGraphUtil.createNode(graph));
      nodes.getLast().setDimensions(blockWidth.applyAsDouble(block), blockHeight);
    }
    var edges = new ArrayList<ElkEdge>();
    for (ControlFlow.Edge edge : flow.edges()) {
      edges.add(ElkGraphUtil.createSimpleEdge(nodes.get(edge.from()), nodes.get(edge.to())));
      if (!edge.condition().isEmpty()) {
        ElkLabel label = ElkGraphUtil.createLabel(edge.condition(), edges.getLast());
        label.setDimensions(textWidth.applyAsDouble(edge.condition()), LABEL_HEIGHT);
      }
    }
    new LayeredLayoutProvider().layout(graph, new BasicProgressMonitor());
    return new GraphLayout(
        graph.getWidth(),
        graph.getHeight(),
        nodes.stream().map(GraphLayout::box).toList(),
        edges.stream().map(GraphLayout::route).toList());
  }

  private static Box box(ElkShape shape) {
    return new Box(shape.getX(), shape.getY(), shape.getWidth(), shape.getHeight());
  }

  private static Route route(ElkEdge edge) {
    ElkEdgeSection section = edge.getSections().getFirst();
    var points = new ArrayList<>(List.of(section.getStartX(), section.getStartY()));
    section.getBendPoints().forEach(bend -> points.addAll(List.of(bend.getX(), bend.getY())));
    points.addAll(List.of(section.getEndX(), section.getEndY()));
    return new Route(
        points,
        edge.getLabels().isEmpty() ? new Box(0, 0, 0, 0) : box(edge.getLabels().getFirst()));
  }
}
