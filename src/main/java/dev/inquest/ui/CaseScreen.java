package dev.inquest.ui;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.ui.failure.FramesPane;
import dev.inquest.ui.failure.HeadlinePane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Inspection;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** An open case: the headline, the frames with their details beside them, and the tools below. */
final class CaseScreen extends BorderPane {
  /** Below this height a tall tool covers the frames, which would otherwise get only a strip. */
  private static final double HEIGHT_FOR_BOTH = 660;

  private final Shell shell;
  private final WindowLayout layout;
  private final HeadlinePane headline;
  private final FramesPane frames;
  private final SplitPane rows;
  private final SplitPane columns;
  private boolean detailsOnly;

  CaseScreen(Shell shell, WindowLayout layout) {
    this.shell = shell;
    this.layout = layout;
    headline = new HeadlinePane(shell);
    frames = new FramesPane(shell);
    TabPane tools = shell.panes().area(PaneSpec.Area.TOOL);
    columns = new SplitPane(frames.node(), shell.panes().area(PaneSpec.Area.DETAIL));
    var above =
        new StackPane(columns) {
          @Override
          protected void layoutChildren() {
            // Covered lists keep their rows, which are slow to make again, but take no keys.
            columns.setVisible(getHeight() > 0);
            if (getHeight() > 0) {
              super.layoutChildren();
            }
          }
        };
    rows = new SplitPane(above, tools);
    rows.setOrientation(Orientation.VERTICAL);
    columns.setMinHeight(0);
    columns.getItems().forEach(item -> ((Region) item).setMinSize(160, 0));
    tools.setMinHeight(32);
    tools.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        _ -> {
          if (detailsOnly) {
            toggleDetails();
          }
        });
    place();
    shell
        .panes()
        .area(PaneSpec.Area.DETAIL)
        .addEventHandler(
            MouseEvent.MOUSE_CLICKED,
            event -> {
              // The tabs' header is all that lies above the selected pane.
              Node pane =
                  shell
                      .panes()
                      .area(PaneSpec.Area.DETAIL)
                      .getSelectionModel()
                      .getSelectedItem()
                      .getContent();
              if (event.getClickCount() == 2
                  && pane.sceneToLocal(event.getSceneX(), event.getSceneY()).getY() < 0) {
                toggleDetails();
              }
            });
    shell.panes().tall().addListener((_, _, _) -> showDetailsOnly(false));
    shell.panes().tool().addListener((_, _, _) -> place());
    rows.heightProperty().addListener((_, _, _) -> place());
    shell
        .panes()
        .onRoomWanted(
            area -> {
              if (area == PaneSpec.Area.DETAIL) {
                uncover();
              } else if (detailsOnly) {
                toggleDetails();
              }
            });

    // Only a drag is remembered: resizing the window moves the dividers too.
    addEventFilter(
        MouseEvent.MOUSE_DRAGGED,
        _ -> {
          if (!detailsOnly) {
            layout.set(framesKey(), columns.getDividerPositions()[0]);
            layout.set(toolsKey(), rows.getDividerPositions()[0]);
            shell.panes().setDetailsCovered(coveredByTool());
          }
        });
    setTop(headline.node());
    setCenter(rows);
  }

  void show(View before, View now) {
    headline.show(before, now);
    frames.show(before, now);
    if (now.differs(before, view -> view.findings().size())) {
      place();
    }
    Case current = now.current();
    if (current != null && now.differs(before, View::hasFailure)) {
      showDetailsOnly(
          !now.hasFailure()
              && current.inputs().stream().anyMatch(input -> input.kind() == Input.Kind.IR));
    }
  }

  void showFrames() {
    uncover();
    showDetailsOnly(false);
  }

  private void uncover() {
    if (coveredByTool()) {
      shell.panes().reveal(PaneSpec.Id.FINDINGS);
    }
  }

  private boolean coveredByTool() {
    return shell.panes().tall().get() && !detailsOnly && rows.getDividerPositions()[0] < 0.1;
  }

  void focusFrames() {
    frames.focus();
  }

  /** A dump's variables need room beside the source. */
  private String framesKey() {
    return showsDump() ? "dump-frames" : "frames";
  }

  private boolean showsDump() {
    View view = shell.session().view();
    return view.current() != null
        && view.failure() != null
        && Inspection.dumpOf(view.current(), view.failure()).isPresent();
  }

  private boolean hasFrames() {
    Failure failure = shell.session().view().failure();
    return failure != null && !(failure.frames().isEmpty() && failure.symbols().isEmpty());
  }

  private String toolsKey() {
    return shell.panes().tall().get() ? "tall-tools" : "tools";
  }

  /** Gives the details the whole window, or takes it back. */
  void toggleDetails() {
    showDetailsOnly(!detailsOnly);
  }

  private void showDetailsOnly(boolean only) {
    detailsOnly = only;
    if (only) {
      columns.getItems().remove(frames.node());
    } else if (columns.getItems().size() == 1) {
      columns.getItems().addFirst(frames.node());
    }
    place();
  }

  /** A finding or two take only the room that they need. */
  private double lowTools() {
    int findings = shell.session().view().findings().size();
    double ems = findings == 0 ? 11.5 : 3.8 + 3.7 * findings;
    double needed = 1 - ems * shell.settings().get().fontSize() / Math.max(1, rows.getHeight());
    return shell.panes().tool().get() == PaneSpec.Id.FINDINGS ? Math.max(0.64, needed) : 0.64;
  }

  private void place() {
    columns.setDividerPositions(layout.get(framesKey(), showsDump() ? 0.32 : 0.46));
    double usual =
        !shell.panes().tall().get()
            ? lowTools()
            : rows.getHeight() < HEIGHT_FOR_BOTH || !hasFrames() ? 0 : 0.36;
    rows.setDividerPositions(detailsOnly ? 1 : layout.get(toolsKey(), usual));
    shell.panes().setDetailsCovered(coveredByTool());
    if (!coveredByTool()) {
      columns.setVisible(true);
    } else if (columns.isFocusWithin()) {
      shell.panes().area(PaneSpec.Area.TOOL).requestFocus();
    }
  }
}
