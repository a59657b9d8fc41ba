package dev.inquest.ui.shell;

import dev.inquest.ui.controls.Buttons;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Button;

/** Every action of the window, by id. */
public final class Actions {
  private final Session session;
  private final Map<String, Action> actions = new LinkedHashMap<>();

  Actions(Session session) {
    this.session = session;
  }

  /** Adds an action. Menus are built once all features are installed. */
  public void add(Action action) {
    if (actions.putIfAbsent(action.id(), action) != null) {
      throw new IllegalArgumentException("two actions are called " + action.id());
    }
  }

  public Optional<Action> find(String id) {
    return Optional.ofNullable(actions.get(id));
  }

  public List<Action> all() {
    return actions.values().stream()
        .sorted(Comparator.comparing(Action::menu).thenComparingInt(Action::order))
        .toList();
  }

  public boolean enabled(String id) {
    return find(id).filter(action -> action.enabled().test(session.view())).isPresent();
  }

  /** Does the action, if it can be done now. */
  public void run(String id) {
    if (enabled(id)) {
      find(id).orElseThrow().work().run();
    }
  }

  /** A button for an action, as an empty pane or a finding offers. */
  public Button button(String id, String text) {
    Button button = Buttons.text(text, find(id).map(Action::icon).orElse(null), () -> run(id));
    button.setDisable(!enabled(id));
    return button;
  }
}
