package dev.inquest.ui.names;

import dev.inquest.model.Failure;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The selected frame's or symbol's name, laid out. */
final class NamePane implements Pane {
  private final BorderPane root = new BorderPane();
  private final NameView view;
  private final Node empty;

  NamePane(Shell shell) {
    view = new NameView(shell);
    empty =
        new EmptyState(
            "No name is selected",
            "Select a frame that has a function, or a symbol, to see its name laid out. A name from"
                + " anywhere else can go into the Demangle tool.",
            shell.actions().button(NamesFeature.DEMANGLE, "Demangle…"));
    root.setCenter(empty);
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    if (!now.differs(before, NamePane::name)) {
      return;
    }
    String name = name(now);
    root.setCenter(name == null ? empty : view);
    if (name != null) {
      view.show(name);
    }
  }

  /** With nothing selected, the symbol that the failure is about. */
  private static @Nullable String name(View view) {
    Failure failure = view.failure();
    if (view.selection().name() != null || view.frame() != null || failure == null) {
      return view.selection().name();
    }
    return failure.symbols().isEmpty() ? null : failure.symbols().getFirst().raw();
  }
}
