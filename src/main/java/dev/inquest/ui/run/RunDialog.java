package dev.inquest.ui.run;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import dev.inquest.debugger.Debugger;
import dev.inquest.model.Failure;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.ProgramRun;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Takes a command, shows its output as it runs, and opens the case of its crash or hang. */
final class RunDialog {
  private static final ButtonType RUN = new ButtonType("Run", ButtonData.OK_DONE);
  private static final ButtonType SNAPSHOT = new ButtonType("Take Snapshot", ButtonData.LEFT);
  private static final ButtonType STOP = new ButtonType("Stop", ButtonData.LEFT);
  private static final int SHOWN_CHARACTERS = 40_000;

  private final Shell shell;
  private final TextField command = field("command", "./build/app --input data.txt");
  private final TextField folder = field("folder", "");
  private final TextField input = field("input", "Optional: a file for its standard input");
  private final TextField limit = field("limit", "None");
  private final TextField times = field("times", "1");
  private final Form form = new Form();
  private final CodeView output = new CodeView("The program's output");
  private final Label status = Labels.wrapped("");
  private final Timeline redrawing =
      new Timeline(new KeyFrame(javafx.util.Duration.millis(150), _ -> tick()));
  private @Nullable Dialog<ButtonType> dialog;
  private @Nullable Live live;
  private Tasks.@Nullable Job job;

  /** What passes between the window and the running program. */
  private static final class Live implements ProgramRun.Attendant {
    private final String inputFile;
    private final StringBuilder tail = new StringBuilder();
    private boolean changed = true;
    private volatile boolean snapshot;

    Live(String inputFile) {
      this.inputFile = inputFile;
    }

    @Override
    public InputStream input() {
      try {
        return inputFile.isEmpty()
            ? InputStream.nullInputStream()
            : Files.newInputStream(Path.of(inputFile));
      } catch (IOException e) {
        throw UserError.cannot("read " + inputFile, e);
      }
    }

    @Override
    public synchronized void starting(int run) {
      tail.setLength(0);
    }

    @Override
    public synchronized void output(String piece) {
      tail.append(piece).delete(0, Math.max(0, tail.length() - SHOWN_CHARACTERS));
      changed = true;
    }

    @Override
    public boolean wantsSnapshot() {
      return snapshot;
    }

    synchronized Optional<String> news() {
      Optional<String> news = changed ? Optional.of(tail.toString()) : Optional.empty();
      changed = false;
      return news;
    }
  }

  RunDialog(Shell shell) {
    this.shell = shell;
    command.getStyleClass().add("mono");
    folder.setText(Path.of("").toAbsolutePath().toString());
    limit.setAccessibleText("Time limit in seconds");
    times.setAccessibleText("Most runs");
    limit.setPrefColumnCount(5);
    times.setPrefColumnCount(5);
    form.field("Command", command, Buttons.text("Browse…", null, this::browse))
        .hint(
            "It runs with all your rights, and without a shell. Variables may come first, as"
                + " NAME=value.")
        .field(
            "Folder",
            folder,
            Buttons.text(
                "Browse…",
                null,
                () ->
                    shell
                        .dialogs()
                        .chooseFolder("Choose the working folder")
                        .ifPresent(chosen -> folder.setText(chosen.toString()))))
        .field("Input", input)
        .field(
            "Repeat",
            Bars.row(
                Labels.line("up to"),
                times,
                Labels.line("times, until it fails. Take a snapshot after"),
                limit,
                Labels.line("seconds.")));
    output.setId("run-output");
    status.setId("run-status");
    status.setMinHeight(36);
    redrawing.setCycleCount(Animation.INDEFINITE);
  }

  private static TextField field(String id, String prompt) {
    var field = new TextField();
    field.setId("run-" + id);
    field.setPromptText(prompt);
    return field;
  }

  void show() {
    status.setText("");
    output.show(
        CodeView.Content.of(List.of(CodeView.Line.styled("Its output appears here.", "comment"))));
    Failure failure = shell.session().view().failure();
    if (failure != null && RunFeature.suits(shell.session().view())) {
      ProgramRun.suggestedBy(failure)
          .ifPresent(
              run -> {
                command.setText(CommandLines.display(run.command()));
                folder.setText(run.folder().toString());
                status.setText("This command comes from the case. Read it before you run it.");
              });
    }
    var content = new VBox(8, form, output, status);
    VBox.setVgrow(output, Priority.ALWAYS);
    output.setStyle("-fx-border-color: -color-border-default");
    content.setPrefSize(820, 460);
    Dialog<ButtonType> shown =
        shell.dialogs().create("Run a Program", content, SNAPSHOT, STOP, ButtonType.CLOSE, RUN);
    dialog = shown;
    on(shown, RUN, "run-start", this::start);
    on(shown, STOP, "run-stop", () -> ended("Stopped."));
    on(
        shown,
        SNAPSHOT,
        "run-snapshot",
        () -> Optional.ofNullable(live).ifPresent(running -> running.snapshot = true));
    shown.setOnHidden(_ -> ended(""));
    shown.setOnShown(_ -> Platform.runLater(command::requestFocus));
    enable(false);
    shown.show();
  }

  /** The dialog stays open. */
  private static void on(Dialog<ButtonType> dialog, ButtonType type, String id, Runnable work) {
    Node button = dialog.getDialogPane().lookupButton(type);
    button.setId(id);
    button.addEventFilter(
        ActionEvent.ACTION,
        event -> {
          event.consume();
          work.run();
        });
  }

  private void browse() {
    shell.dialogs().chooseFiles("Choose the program").stream()
        .findFirst()
        .ifPresent(
            program -> {
              command.setText(Syntax.of(Host.CURRENT).join(List.of(program.toString())));
              folder.setText(program.resolveSibling("").toString());
            });
  }

  private void start() {
    ProgramRun run;
    try {
      run =
          new ProgramRun(
              ProgramRun.command(command.getText()),
              Path.of(folder.getText().strip()).toAbsolutePath(),
              limit.getText().isBlank()
                  ? null
                  : Duration.ofMillis((long) (1000 * Double.parseDouble(limit.getText()))),
              times.getText().isBlank() ? 1 : Integer.parseInt(times.getText().strip()));
      live =
          new Live(
              input.getText().isBlank()
                  ? ""
                  : run.folder().resolve(input.getText().strip()).toString());
    } catch (UserError | InvalidPathException e) {
      status.setText(e.getMessage());
      return;
    } catch (NumberFormatException _) {
      status.setText("The number of runs and the time limit must be numbers.");
      return;
    }
    Live attendant = live;
    // A slow server must not hold the case back: downloads follow once it is shown.
    var workspace =
        new Workspace(
            shell.workspace().folders(), shell.workspace().settings().withSymbolServers(List.of()));
    job =
        shell
            .tasks()
            .<Runnable>run(
                "Running " + run.command().programName(),
                progress -> {
                  try {
                    ProgramRun.Result result =
                        run.run(
                            workspace,
                            new Intake(workspace),
                            Debugger.installed(),
                            attendant,
                            progress);
                    return () -> finish(result);
                  } catch (UserError e) {
                    return () -> ended(String.valueOf(e.getMessage()));
                  }
                },
                Runnable::run);
    enable(true);
    redrawing.play();
  }

  private void finish(ProgramRun.Result result) {
    ended(result.summary());
    if (dialog != null && !result.made().analysis().failures().isEmpty()) {
      dialog.close();
      shell.session().showNew(result.made());
      shell.tell(result.summary());
    }
  }

  private void ended(String why) {
    redraw();
    redrawing.stop();
    Optional.ofNullable(job).ifPresent(Tasks.Job::cancel);
    job = null;
    live = null;
    status.setText(why);
    enable(false);
  }

  /** The status bar can cancel the run too. */
  private void tick() {
    if (job != null && job.cancelled()) {
      ended("Stopped.");
    }
    redraw();
  }

  private void redraw() {
    if (live != null && job != null) {
      status.setText(live.snapshot ? "Taking a snapshot…" : job.activity() + "…");
      live.news()
          .ifPresent(
              text -> {
                output.show(CodeView.Content.plain(Printable.text(text)));
                output.area().showParagraphAtBottom(output.area().getParagraphs().size() - 1);
              });
    }
  }

  private void enable(boolean running) {
    form.setDisable(running);
    if (dialog != null) {
      dialog.getDialogPane().lookupButton(RUN).setDisable(running);
      dialog.getDialogPane().lookupButton(STOP).setDisable(!running);
      dialog.getDialogPane().lookupButton(SNAPSHOT).setDisable(!running);
    }
  }
}
