package dev.inquest.ui;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.triage.Triage;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Action.Menu;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.NameStyle;
import dev.inquest.ui.shell.Session;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.CaseTitles;
import dev.inquest.workbench.Sample;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Opening things, and moving about in them. */
final class BasicActions implements Feature {
  private static final String PASTE_KEYS = "Shortcut+V";

  @Override
  public void install(Shell shell) {
    opening(shell);
    moving(shell);
    blaming(shell);
    KeyCombination paste = KeyCombination.valueOf(PASTE_KEYS);
    // A filter, as read-only text controls would swallow the key.
    shell
        .stage()
        .getScene()
        .addEventFilter(
            KeyEvent.KEY_PRESSED,
            event -> {
              if (paste.match(event) && !wantsPaste(shell.stage().getScene().getFocusOwner())) {
                shell.opener().pasteClipboard();
                event.consume();
              }
            });
  }

  private static void opening(Shell shell) {
    var opener = shell.opener();
    var dialogs = shell.dialogs();
    List.of(
            Action.of(
                    Action.OPEN,
                    Menu.FILE,
                    "Open Files…",
                    () -> opener.open(dialogs.chooseFiles("Open logs, dumps or archives")))
                .ordered(100)
                .withIcon(Feather.FOLDER)
                .withKeys("Shortcut+O"),
            Action.of(
                    "open-folder",
                    Menu.FILE,
                    "Open Folder…",
                    () -> opener.open(dialogs.chooseFolder("Open a folder").stream().toList()))
                .ordered(110)
                .withKeys("Shortcut+Shift+O"),
            Action.of(
                    Action.ADD_FILES,
                    Menu.FILE,
                    "Add Files to Case…",
                    () -> opener.add(dialogs.chooseFiles("Add files to this case")))
                .ordered(200)
                .withIcon(Feather.FILE_PLUS)
                .enabledWhen(View::hasCase),
            Action.of("close", Menu.FILE, "Close Case", shell.session()::close)
                .ordered(299)
                .withKeys("Shortcut+W")
                .enabledWhen(View::hasCase),
            Action.of("quit", Menu.FILE, "Quit", shell.stage()::close)
                .ordered(900)
                .withKeys("Shortcut+Q"),
            Action.of(Action.PASTE, Menu.EDIT, "Paste as New Case", opener::pasteClipboard)
                .ordered(100)
                .withIcon(Feather.CLIPBOARD)
                .withKeys(PASTE_KEYS),
            Action.of("paste-into", Menu.EDIT, "Paste into This Case", opener::pasteIntoCase)
                .ordered(110)
                .withKeys("Shortcut+Shift+V")
                .enabledWhen(View::hasCase))
        .forEach(shell.actions()::add);
    for (Sample sample : Sample.values()) {
      shell
          .actions()
          .add(
              Action.of(
                  "sample." + sample, Menu.SAMPLES, sample.title(), () -> opener.open(sample)));
    }
  }

  private static void moving(Shell shell) {
    Session session = shell.session();
    List.of(
            Action.of("back", Menu.VIEW, "Back", session::goBack)
                .ordered(100)
                .withKeys("Shortcut+Open Bracket")
                .enabledWhen(_ -> session.canGoBack()),
            Action.of("forward", Menu.VIEW, "Forward", session::goForward)
                .ordered(110)
                .withKeys("Shortcut+Close Bracket")
                .enabledWhen(_ -> session.canGoForward()),
            Action.of("next-failure", Menu.VIEW, "Next Failure", () -> turn(session, 1))
                .ordered(120)
                .withKeys("F8")
                .enabledWhen(BasicActions::hasSeveralFailures),
            Action.of("previous-failure", Menu.VIEW, "Previous Failure", () -> turn(session, -1))
                .ordered(130)
                .withKeys("Shift+F8")
                .enabledWhen(BasicActions::hasSeveralFailures),
            Action.of(
                    "names",
                    Menu.VIEW,
                    "Switch Names: Short, Full, Mangled",
                    () -> session.setNames(next(session.view().names())))
                .ordered(200)
                .withKeys("Shortcut+L")
                .enabledWhen(View::hasCase))
        .forEach(shell.actions()::add);
  }

  private static void blaming(Shell shell) {
    Session session = shell.session();
    List.of(
            Action.of(
                    Action.BLAME,
                    Menu.INVESTIGATE,
                    "Blame This Frame",
                    () -> blame(shell, session.view().selection().frame()))
                .ordered(150)
                .enabledWhen(view -> view.frame() != null && view.selection().stack() == 0),
            Action.of(
                    Action.UNDO_BLAME,
                    Menu.INVESTIGATE,
                    "Reset the Blamed Frame",
                    () -> blame(shell, null))
                .ordered(151)
                .enabledWhen(
                    view ->
                        view.failure() != null
                            && view.failure().details().containsKey(Failure.BLAMED_BY_HAND)))
        .forEach(shell.actions()::add);
  }

  private static void blame(Shell shell, @Nullable Integer frame) {
    View view = shell.session().view();
    Case subject = Objects.requireNonNull(view.current());
    shell
        .updates()
        .run(
            "Moving the blame",
            subject,
            // Symbols that came meanwhile may have renumbered the frames.
            (start, _) ->
                start.analysis().equals(subject.analysis())
                    ? CaseTitles.follow(
                        start,
                        start.withAnalysis(
                            Triage.blaming(start.analysis(), view.selection().failure(), frame)))
                    : start,
            (before, after) ->
                shell.tell(
                    before.equals(after) ? "The blame has not moved" : "The blame has moved"));
  }

  private static NameStyle next(NameStyle style) {
    return switch (style) {
      case SHORT -> NameStyle.FULL;
      case FULL -> NameStyle.MANGLED;
      case MANGLED -> NameStyle.SHORT;
    };
  }

  private static boolean hasSeveralFailures(View view) {
    return view.analysis().failures().size() > 1;
  }

  private static void turn(Session session, int by) {
    View view = session.view();
    session.selectFailure(
        Math.floorMod(view.selection().failure() + by, view.analysis().failures().size()));
  }

  /** Text of several lines opens as a case, even if a one-line field has the focus. */
  private static boolean wantsPaste(@Nullable Node focused) {
    if (focused instanceof CodeArea code) {
      return code.isEditable();
    }
    if (!(focused instanceof TextInputControl input) || !input.isEditable()) {
      return false;
    }
    String text = Clipboard.getSystemClipboard().getString();
    return !(input instanceof TextField) || text == null || !text.strip().contains("\n");
  }
}
