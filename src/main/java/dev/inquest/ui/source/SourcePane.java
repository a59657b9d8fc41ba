package dev.inquest.ui.source;

import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.platform.Settings;
import dev.inquest.source.SourceFile;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Editor;
import dev.inquest.workbench.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The selected frame's line in its file. A click on another frame's line selects that frame. */
public final class SourcePane implements Pane {
  private static final int BLAME_FIRST = 25;

  private final Shell shell;
  private final Sources sources = new Sources();
  private final Tasks.Latest loading;
  private final Tasks.Latest blaming;
  private final CodeView code = new CodeView("Source");
  private final Label title = Labels.line("", "small");
  private final Label doubt = Labels.wrapped("", "small");
  private final HBox doubtBar =
      Bars.top(Icons.of(Feather.ALERT_TRIANGLE, "warning"), Bars.grow(doubt));
  private final ToggleButton blame =
      Buttons.toggle("Show who last changed each line", Feather.GIT_COMMIT);
  private final Button edit = Buttons.icon("Open in your editor", Feather.EDIT, this::edit);
  private final Button earlier =
      Buttons.icon("Earlier lines", Feather.CHEVRON_UP, () -> turn(true));
  private final Button later = Buttons.icon("Later lines", Feather.CHEVRON_DOWN, () -> turn(false));
  private final VBox top;
  private final BorderPane root = new BorderPane();
  private @Nullable HighlightedLines listing;

  private SourcePane(Shell shell) {
    this.shell = shell;
    loading = shell.tasks().latest();
    blaming = shell.tasks().latest();
    code.setId("source");
    code.onChoose(place -> selectFrameAt(place.line()));
    title.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    blame.setSelected(true);
    blame.setOnAction(_ -> drawGutter());
    top = new VBox(Bars.top(Bars.grow(title), earlier, later, blame, edit), doubtBar);
    root.focusedProperty()
        .addListener(
            (_, _, focused) -> {
              if (focused) {
                code.requestFocus();
              }
            });
    shell
        .settings()
        .map(Settings::repositories)
        .addListener((_, _, _) -> load(shell.session().view()));
  }

  /** {@code beside} may put more next to the source. */
  public static void install(Shell shell, UnaryOperator<Pane> beside) {
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.SOURCE, () -> beside.apply(new SourcePane(shell)))
                .presentWhen(View::hasFailure));
    shell
        .actions()
        .add(
            Action.of(
                    Action.REPOSITORY,
                    Action.Menu.INVESTIGATE,
                    "Choose Repository or Source Folder…",
                    () ->
                        shell
                            .dialogs()
                            .chooseFolder("Choose the repository or source folder")
                            .ifPresent(folder -> use(shell, folder)))
                .ordered(150)
                .withIcon(Feather.FOLDER)
                .enabledWhen(View::hasCase));
  }

  /**
   * The folder is kept in the settings too, so that the next crash of this project finds its
   * source.
   */
  static void use(Shell shell, Path folder) {
    String path = folder.toAbsolutePath().toString();
    shell
        .session()
        .update(shell.session().ensureCase("Source").id(), subject -> subject.withRepository(path));
    shell.changeSettings(
        settings ->
            settings.withRepositories(
                Stream.concat(settings.repositories().stream(), Stream.of(path))
                    .distinct()
                    .toList()));
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    if (now.differs(before, view -> view.selection().location())
        || now.differs(before, SourcePane::places)) {
      load(now);
    }
  }

  @Override
  public Tasks.Work<List<Runnable>> find(String query, int most) {
    if (listing == null) {
      return Pane.super.find(query, most);
    }
    SourceFile file = listing.file();
    return _ ->
        IntStream.range(0, file.lines().size())
            .filter(line -> Strings.CI.contains(file.lines().get(line), query))
            .limit(most)
            .<Runnable>mapToObj(line -> () -> showHit(file, line))
            .toList();
  }

  private void showHit(SourceFile file, int line) {
    shell.panes().reveal(PaneSpec.Id.SOURCE);
    loading.run(
        _ -> HighlightedLines.around(file, line),
        next -> {
          display(next, line);
          code.mark(line - next.from(), line - next.from() + 1);
        });
  }

  private static Object places(View view) {
    Case current = view.current();
    return current == null
        ? ""
        : List.of(current.id(), current.inputs(), String.valueOf(current.repository()));
  }

  private void load(View view) {
    Case current = view.current();
    Location location = view.selection().location();
    if (current == null || location == null || location.file().isEmpty()) {
      loading.cancel();
      showEmpty(
          new EmptyState(
              "No source line",
              "Select a frame that has a file and line. Debug symbols give frames their lines.",
              shell.actions().button(Action.SYMBOLS, "Add Symbols…")));
      return;
    }
    Settings settings = shell.settings().get();
    HighlightedLines shown = listing;
    int line = lineOf(location);
    loading.run(
        _ ->
            sources
                .find(settings, current, view.failure(), location)
                .map(
                    file ->
                        shown != null && shown.file().equals(file) && shown.holds(line)
                            ? shown
                            : HighlightedLines.around(file, line)),
        (Optional<HighlightedLines> found) ->
            found.ifPresentOrElse(
                next -> display(next, line), () -> showMissing(location, current)));
  }

  private static int lineOf(Location location) {
    return location.line() == null ? -1 : location.line() - 1;
  }

  private void showMissing(Location location, Case current) {
    String looked =
        current.repository() == null ? "" : " It is not in " + current.repository() + ".";
    showEmpty(
        new EmptyState(
            "Where is " + location.fileName() + "?",
            "The report gives "
                + location
                + "."
                + looked
                + " Choose its repository or source folder to see the line.",
            Buttons.primary(shell.actions().button(Action.REPOSITORY, "Choose Folder…"))));
  }

  private void showEmpty(Node state) {
    blaming.cancel();
    listing = null;
    root.setTop(null);
    root.setCenter(state);
  }

  private void display(HighlightedLines next, int line) {
    SourceFile file = next.file();
    boolean other =
        listing == null || listing.from() != next.from() || !listing.file().equals(file);
    listing = next;
    root.setTop(top);
    root.setCenter(code);
    title.setText(file.path() + "  (" + file.origin() + ")");
    String warning =
        line >= file.lines().size()
            ? "The file has no line " + (line + 1) + ": it is not the version that was compiled."
            : file.doubt();
    doubt.setText(warning);
    Presence.set(doubtBar, warning != null);
    Presence.set(blame, file.revision() != null);
    Presence.set(edit, file.onDisk() != null);
    Presence.set(earlier, next.from() > 0);
    Presence.set(later, next.to() < file.lines().size());
    if (other) {
      code.show(next.content());
    }
    Location selected = shell.session().view().selection().location();
    int marked = (selected == null ? -1 : lineOf(selected)) - next.from();
    code.mark(marked, marked + 1);
    code.reveal(line - next.from());
    if (other) {
      drawGutter();
    }
  }

  private void turn(boolean back) {
    HighlightedLines shown = listing;
    if (shown != null) {
      int line = back ? shown.from() : shown.to() - 1;
      loading.run(_ -> HighlightedLines.around(shown.file(), line), next -> display(next, line));
    }
  }

  /**
   * Blame comes first for the lines in view: for all of them it may have to go back through years.
   */
  private void drawGutter() {
    HighlightedLines shown = listing;
    blaming.cancel();
    if (shown == null) {
      return;
    }
    code.numberLines(shown.from() + 1);
    if (blame.isSelected() && shown.file().revision() != null) {
      int line = shown.from() + code.area().getCurrentParagraph();
      int from = Math.max(shown.from(), line - BLAME_FIRST);
      int to = Math.min(shown.to(), line + BLAME_FIRST);
      blaming.run(
          progress -> Sources.blame(shown.file(), from, to, progress),
          near -> {
            drawBlame(shown, near);
            if (to - from < shown.to() - shown.from()) {
              blaming.run(
                  progress -> Sources.blame(shown.file(), shown.from(), shown.to(), progress),
                  all -> drawBlame(shown, all));
            }
          });
    }
  }

  private void drawBlame(HighlightedLines shown, Map<Integer, Commit> origins) {
    code.gutter(
        new BlameGutter(shown, origins, commit -> shell.copy(commit.hash(), commit.shortHash())));
  }

  private void selectFrameAt(int row) {
    View view = shell.session().view();
    Failure failure = view.failure();
    Location selected = view.selection().location();
    if (listing == null
        || failure == null
        || selected == null
        || lineOf(selected) == listing.from() + row) {
      return;
    }
    for (int stack = 0; stack < failure.stacks().size(); stack++) {
      List<Frame> frames = failure.stacks().get(stack).frames();
      for (int i = 0; i < frames.size(); i++) {
        Location at = frames.get(i).location();
        if (at != null && at.file().equals(selected.file()) && lineOf(at) == listing.from() + row) {
          shell.session().selectFrame(view.selection().failure(), stack, i);
          return;
        }
      }
    }
  }

  private void edit() {
    Path file = listing == null ? null : listing.file().onDisk();
    if (listing != null && file != null) {
      Editor.open(
          shell.settings().get(), file, listing.from() + code.area().getCurrentParagraph() + 1);
    }
  }
}
