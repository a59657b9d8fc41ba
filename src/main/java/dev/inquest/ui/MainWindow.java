package dev.inquest.ui;

import dev.inquest.model.Case;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.TabKey;
import dev.inquest.ui.search.SearchField;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.ui.welcome.WelcomeScreen;
import dev.inquest.workbench.Workspace;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.image.Image;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** Puts the window together. */
public final class MainWindow {
  private final Shell shell;
  private final WindowLayout layout;
  // Both screens stay in the scene: styling one anew is the slowest part of showing a case.
  private final StackPane screen = new StackPane();
  private final SplitPane columns = new SplitPane(screen);
  private final WelcomeScreen welcome;
  private @Nullable CaseScreen caseScreen;

  /** Fills the stage, which the caller then shows. */
  public static Shell create(Stage stage, Workspace workspace, Consumer<URI> browser) {
    var shell = new Shell(stage, workspace, browser);
    stage.setScene(new Scene(new Group()));
    // Before the first control, which would have JavaFX load its own theme.
    Appearance.follow(shell, stage.getScene());
    return new MainWindow(stage, shell).shell;
  }

  private MainWindow(Stage stage, Shell shell) {
    this.shell = shell;
    layout = new WindowLayout(shell.workspace().folders());
    var root = new BorderPane(columns);
    TabKey.movesFocusWithin(root);
    Scene scene = stage.getScene();

    var search = new SearchField(shell);
    addActions();
    Features.installAll(shell);
    welcome = new WelcomeScreen(shell);
    screen.getChildren().add(welcome);
    root.setTop(new VBox(Menus.bar(shell), new MainToolBar(shell, search)));
    root.setBottom(new StatusLine(shell));
    // Only now, as a node is styled each time that it joins a scene.
    scene.setRoot(new DropZone(shell, root));
    shell.session().onChange(this::show);
    shell.session().onNewInput(_ -> focusFrames());
    show(View.EMPTY, shell.session().view());
    shell
        .opener()
        .starting()
        .addListener((_, _, _) -> show(shell.session().view(), shell.session().view()));
    shell.panes().sidebar().subscribe(this::placeSidebar);
    scene.addEventFilter(MouseEvent.MOUSE_CLICKED, this::navigate);

    stage
        .getIcons()
        .add(new Image(Objects.requireNonNull(MainWindow.class.getResourceAsStream("icon.png"))));
    stage.setMinWidth(640);
    stage.setMinHeight(480);
    layout.place(stage);
    shell.onClose(layout::save);
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> shell.close());
  }

  private void addActions() {
    List.of(
            Action.of("pane.frames", Action.Menu.PANES, "Frames", this::goToFrames)
                .ordered(-3)
                .withKeys("Shortcut+1"),
            Action.of(
                    "area.details",
                    Action.Menu.PANES,
                    "Tabs beside the Frames",
                    () -> goTo(PaneSpec.Area.DETAIL))
                .ordered(-2)
                .withKeys("Shortcut+2"),
            Action.of(
                    "area.tools",
                    Action.Menu.PANES,
                    "Tabs below the Frames",
                    () -> goTo(PaneSpec.Area.TOOL))
                .ordered(-1)
                .withKeys("Shortcut+3"),
            Action.of(
                    "details",
                    Action.Menu.VIEW,
                    "Enlarge or Restore Details",
                    () -> Objects.requireNonNull(caseScreen).toggleDetails())
                .ordered(10)
                .withKeys("F11"))
        .forEach(action -> shell.actions().add(action.enabledWhen(View::hasCase)));
  }

  private void goTo(PaneSpec.Area area) {
    shell.panes().makeRoom(area);
    shell.panes().area(area).requestFocus();
  }

  private void show(View before, View now) {
    Case current = now.current();
    shell.stage().setTitle(current == null ? "Inquest" : current.title() + " — Inquest");
    Presence.set(welcome, current == null && !shell.opener().starting().get());
    if (caseScreen != null) {
      Presence.set(caseScreen, current != null);
    }
    if (current == null) {
      welcome.requestFocus();
      return;
    }
    if (caseScreen == null) {
      caseScreen = new CaseScreen(shell, layout);
      screen.getChildren().add(caseScreen);
    }
    caseScreen.show(before, now);
    Node sidebar = shell.panes().sidebar().get();
    if (now.differs(before, View::caseId) && (sidebar == null || !sidebar.isFocusWithin())) {
      focusFrames();
    }
  }

  private void goToFrames() {
    Objects.requireNonNull(caseScreen).showFrames();
    focusFrames();
  }

  private void focusFrames() {
    if (caseScreen != null) {
      caseScreen.focusFrames();
    }
  }

  private void placeSidebar(@Nullable Node sidebar) {
    columns.getItems().retainAll(screen);
    if (sidebar != null) {
      SplitPane.setResizableWithParent(sidebar, false);
      columns.getItems().addFirst(sidebar);
      columns.setDividerPositions(layout.get("sidebar", 0.17));
      columns
          .getDividers()
          .getFirst()
          .positionProperty()
          .addListener(
              (_, _, at) -> {
                if (columns.isPressed()) {
                  layout.set("sidebar", at.doubleValue());
                }
              });
    }
  }

  private void navigate(MouseEvent event) {
    if (event.getButton() == MouseButton.BACK) {
      shell.session().goBack();
    } else if (event.getButton() == MouseButton.FORWARD) {
      shell.session().goForward();
    }
  }
}
