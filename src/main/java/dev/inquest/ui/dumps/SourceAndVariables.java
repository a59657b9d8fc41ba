package dev.inquest.ui.dumps;

import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.List;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;

/** The source, and beside it the frame's variables if the failure has a dump. */
final class SourceAndVariables implements Pane {
  private final Pane source;
  private final VariablesView variables;
  private final SplitPane root;
  private final ReadOnlyBooleanProperty wanted;

  SourceAndVariables(Shell shell, OpenDump dumps, Pane source) {
    this.source = source;
    variables = new VariablesView(shell, dumps);
    root = new SplitPane(source.node());
    ((Region) source.node()).setMinWidth(120);
    variables.setMinWidth(180);
    dumps.variablesWanted().addListener((_, _, wanted) -> divide(wanted));
    root.focusedProperty()
        .addListener(
            (_, _, focused) -> {
              if (focused) {
                source.node().requestFocus();
              }
            });
    wanted = dumps.variablesWanted();
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    source.show(before, now);
    if (!OpenDump.isIn(now)) {
      root.getItems().remove(variables);
      return;
    } else if (!root.getItems().contains(variables)) {
      root.getItems().add(variables);
      divide(wanted.get());
    }
    variables.show(before, now);
  }

  private void divide(boolean roomy) {
    root.setDividerPositions(roomy ? 0.56 : 0.74);
  }

  @Override
  public Tasks.Work<List<Runnable>> find(String query, int most) {
    return source.find(query, most);
  }
}
