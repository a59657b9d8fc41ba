package dev.inquest.ui;

import dev.inquest.ui.failure.FramesPane;
import dev.inquest.ui.failure.HeadlinePane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;

/** An open case: the headline, the frames with their details beside them, and the tools below. */
final class CaseScreen extends BorderPane {
  private final Shell shell;
  private final WindowLayout layout;
  private final HeadlinePane headline;
  private final FramesPane frames;
  private final SplitPane rows;

  CaseScreen(Shell shell, WindowLayout layout) {
    this.shell = shell;
    this.layout = layout;
    headline = new HeadlinePane(shell);
    frames = new FramesPane(shell);
    TabPane tools = shell.panes().area(PaneSpec.Area.TOOL);
    var columns = new SplitPane(frames.node(), shell.panes().area(PaneSpec.Area.DETAIL));
    rows = new SplitPane(columns, tools);
    rows.setOrientation(Orientation.VERTICAL);
    columns.setMinHeight(0);
    columns.getItems().forEach(item -> ((Region) item).setMinSize(160, 0));
    tools.setMinHeight(32);
    columns.setDividerPositions(layout.get("frames", 0.46));
    placeTools();
    shell.panes().tall().addListener((_, _, _) -> placeTools());
    // Only a drag is remembered: resizing the window moves the dividers too.
    addEventFilter(
        MouseEvent.MOUSE_DRAGGED,
        _ -> {
          layout.set("frames", columns.getDividerPositions()[0]);
          layout.set(toolsKey(), rows.getDividerPositions()[0]);
        });
    setTop(headline.node());
    setCenter(rows);
  }

  void show(View before, View now) {
    headline.show(before, now);
    frames.show(before, now);
  }

  void focusFrames() {
    frames.focus();
  }

  private String toolsKey() {
    return shell.panes().tall().get() ? "tall-tools" : "tools";
  }

  private void placeTools() {
    rows.setDividerPositions(layout.get(toolsKey(), shell.panes().tall().get() ? 0.26 : 0.64));
  }
}
