package dev.inquest.ui.issue;

import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Case;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Download;
import dev.inquest.model.search.IssueVerdict.Result;
import dev.inquest.model.search.IssueVerdict.Version;
import dev.inquest.platform.UserError;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Reproductions;
import dev.inquest.workbench.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** An issue's code and command, and what each version makes of them. */
final class IssuePane implements Pane {
  private final Shell shell;
  private final IssueController issues;
  private final Tasks.Latest lookups;
  private final BorderPane root = new BorderPane();
  private final Label status = Bars.grow(Labels.line(""));
  private final ProgressBar progress = new ProgressBar(0);
  private final Label remarks = Labels.wrapped("");
  private final Label offered = Bars.grow(Labels.wrapped("", "strong"));
  private final HBox offer;
  private final VBox answer;
  private final VersionStrip strip = new VersionStrip(this::choose);
  private final CodeEditor editor;
  private final RunDetails details;
  private final SplitPane columns = new SplitPane();
  private final Button reproduce;
  private final Button stop;
  private final Button fetch;
  private final Button addCompilers;
  private final Button adopt;
  private final Button investigate;
  private final Button comment;
  // Polled, as the worker may report thousands of times a second.
  private final PauseTransition tick = new PauseTransition(Duration.millis(120));
  private Installed installed = Installed.UNKNOWN;
  private List<Object> lookedUp = List.of();
  private @Nullable String chosen;

  IssuePane(Shell shell, IssueController issues) {
    this.shell = shell;
    this.issues = issues;
    lookups = shell.tasks().latest();
    editor =
        new CodeEditor(
            shell, this::type, () -> with(state -> type(EditedCode.of(state.issue(), null))));
    details = new RunDetails(shell, recipe -> type(EditedCode.of(recipe)));
    reproduce =
        button(
            "reproduce-issue",
            "Reproduce",
            Feather.PLAY,
            () -> issues.reproduce(false, false, () -> {}));
    stop =
        button(
            "stop-issue",
            "Stop",
            Feather.SQUARE,
            () -> onAttempt(attempt -> attempt.job().cancel()));
    fetch = button("fetch-versions", "Fetch Versions…", Feather.DOWNLOAD, this::fetch);
    addCompilers = Buttons.primary(shell.actions().button(Action.ADD_COMPILERS, "Add a Folder…"));
    adopt =
        button(
            "adopt-failure",
            "Adopt This Failure",
            null,
            () -> issues.reproduce(false, true, () -> {}));
    investigate =
        button(
            "investigate-issue",
            "Investigate",
            Feather.CROSSHAIR,
            () -> issues.investigate(Space.OF_A_COMPILER));
    comment =
        Buttons.primary(
            button("copy-comment", "Copy Comment", Feather.COPY, () -> with(this::copyComment)));
    Tips.on(
        fetch,
        "Tries the releases that it takes to name the first bad and the first fixed one. You see"
            + " each size first.");
    Tips.on(investigate, "Finds the flags, the pass and the smallest input");
    offer =
        Bars.row(
            Icons.of(Feather.DOWNLOAD, "accent"),
            offered,
            Buttons.primary(answer("fetch-this", "Download", LiveReproduction.Answer.THIS_ONE)),
            answer("fetch-all", "Download All That Are Needed", LiveReproduction.Answer.ALL),
            answer("fetch-none", "Stop Fetching", LiveReproduction.Answer.NO));
    offer.getStyleClass().add("offer");
    offered.setId("download-offer");
    status.setId("issue-status");
    remarks.setId("issue-remarks");
    Copying.offer(remarks, remarks::getText);
    progress.setAccessibleText("Progress");
    answer = new VBox(strip, offer, remarks);
    answer.getStyleClass().addAll("padded", "issue-answer");
    root.setTop(
        new VBox(
            Bars.top(
                status,
                progress,
                stop,
                adopt,
                reproduce,
                addCompilers,
                fetch,
                investigate,
                comment),
            answer));
    root.setCenter(columns);
    Stylesheets.add(root, IssuePane.class, "issue.css");
    tick.setOnFinished(_ -> draw());
    shell.onClose(tick::stop);
    issues.onChange(this::draw);
    shell.settings().addListener((_, _, _) -> draw());
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    if (now.differs(before, View::caseId)) {
      chosen = null;
    }
    draw();
    if (now.differs(before, View::selection)) {
      editor.follow(now.selection().span());
    }
  }

  private void draw() {
    with(this::draw);
  }

  private void draw(IssueState state) {
    LiveReproduction attempt = state.attempt();
    EditedCode code = state.code();
    lookUp(state);
    List<Version> versions = state.versions(installed);
    Version selected = selected(versions);
    Download download = attempt == null ? null : attempt.offer();
    boolean noCompiler = state.lacksCompiler(installed);
    status.setText(state.status(installed));
    strip.show(versions, selected);
    editor.show(state);
    details.show(state, selected);
    // With no command of the issue's and no output, there is nothing to put beside the code.
    List<Node> wanted =
        state.issue().recipes().isEmpty() && selected == null
            ? List.of(editor)
            : List.of(editor, details);
    if (!wanted.equals(columns.getItems())) {
      columns.getItems().setAll(wanted);
    }
    remarks.setText(state.remarks());
    offered.setText(download == null ? "" : "Download " + download.text() + "?");
    boolean working = attempt != null && download == null;
    progress.setProgress(attempt != null && working ? attempt.job().fraction() : 0);
    Presence.set(progress, working);
    Presence.set(remarks, !remarks.getText().isEmpty());
    Presence.set(offer, download != null);
    Presence.set(answer, !versions.isEmpty() || download != null || remarks.isVisible());
    Presence.set(stop, attempt != null);
    Presence.set(reproduce, attempt == null && !noCompiler);
    Presence.set(addCompilers, noCompiler);
    reproduce.setDisable(code.isEmpty());
    reproduce.setText(state.isAnswered() ? "Run Again" : "Reproduce");
    Buttons.setPrimary(reproduce, !state.isAnswered() && !state.hasNoCode());
    Presence.set(fetch, (state.isAnswered() || noCompiler) && !code.isEmpty());
    Presence.set(
        adopt,
        state.isAnswered()
            && state.result() != null
            && state.result().conclusion(Conclusion.Unmatched.class).isPresent());
    Presence.set(investigate, state.showsFailure());
    Presence.set(comment, state.isAnswered() || state.hasNoCode());
    if (attempt != null) {
      tick.playFromStart();
    }
  }

  /** The one that the user chose, or else the newest that fails, or else the newest. */
  private @Nullable Version selected(List<Version> versions) {
    return versions.reversed().stream()
        .filter(one -> one.result() != Result.PENDING)
        .min(
            Comparator.comparing((Version one) -> !one.version().equals(chosen))
                .thenComparing(one -> one.result() != Result.FAILS)
                .thenComparing(one -> one.result() != Result.OTHER_FAILURE))
        .orElse(null);
  }

  /** Finds the versions that the command would run on, whenever it names another compiler. */
  private void lookUp(IssueState state) {
    EditedCode code = state.code();
    Workspace workspace = shell.workspace();
    String program = code.line().strip().split("\\s", 2)[0];
    List<Object> wanted =
        List.of(
            state.caseId(),
            program,
            workspace.settings(),
            state.result() == null ? "" : state.result().run());
    if (wanted.equals(lookedUp)) {
      return;
    }
    lookedUp = wanted;
    installed = Installed.UNKNOWN;
    lookups.run(
        _ -> {
          IssueRecipe recipe = IssueRecipe.edited(code.files(), code.line());
          var reproductions = new Reproductions(workspace, List.of());
          return new Installed(
              recipe.command().programName(),
              reproductions.versionsFor(recipe),
              reproductions.whyNoFetching(recipe));
        },
        found -> {
          installed = found;
          draw();
        },
        // A command that is being typed names no compiler yet.
        _ -> {});
  }

  private void fetch() {
    installed
        .whyNoFetching()
        .ifPresentOrElse(
            why -> shell.dialogs().error(new UserError(why)),
            () -> issues.reproduce(true, false, () -> {}));
  }

  private void copyComment(IssueState state) {
    Case subject = Objects.requireNonNull(shell.session().view().current());
    Workspace workspace = shell.workspace();
    if (state.result() != null) {
      shell.actions().run(Action.COPY_COMMENT);
    } else {
      shell
          .tasks()
          .run(
              "Writing the comment",
              _ ->
                  Reproductions.comment(
                      workspace, subject.withResult(state.reading().withoutCode())),
              text -> shell.copy(text, "a comment that asks for the code"));
    }
  }

  private void choose(Version version) {
    chosen = version.version();
    draw();
    details.frontOutput();
  }

  private void type(EditedCode code) {
    with(state -> issues.type(state.caseId(), code));
  }

  private void with(Consumer<IssueState> use) {
    issues.current().ifPresent(use);
  }

  private void onAttempt(Consumer<LiveReproduction> use) {
    issues.current().map(IssueState::attempt).ifPresent(use);
    draw();
  }

  private Button answer(String id, String text, LiveReproduction.Answer said) {
    return button(id, text, null, () -> onAttempt(attempt -> attempt.answer(said)));
  }

  private static Button button(String id, String text, @Nullable Feather icon, Runnable work) {
    Button button = Buttons.text(text, icon, work);
    button.setId(id);
    return button;
  }
}
