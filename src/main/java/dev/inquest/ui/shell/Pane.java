package dev.inquest.ui.shell;

import java.util.List;
import javafx.scene.Node;

/**
 * The content of a tab. It is made when first shown, and told of changes only while it is visible.
 */
public interface Pane {
  Node node();

  /** Draws {@code now}. {@code before} is what this pane last drew, at first {@link View#EMPTY}. */
  void show(View before, View now);

  /** Looks for words in what only this pane shows. Each hit, when run, goes to its place. */
  default Tasks.Work<List<Runnable>> find(String query, int most) {
    return _ -> List.of();
  }
}
