package dev.inquest.ui.bisect;

import atlantafx.base.theme.Styles;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.CommitPlan;
import dev.inquest.bisect.commits.CommitSearch;
import dev.inquest.bisect.commits.Extra;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks for a plan, lets the user try it on the bad end, and hands over a run of it. */
final class BisectDialog {
  private static final ButtonType START = new ButtonType("Start", ButtonData.OK_DONE);
  private static final ButtonType TRY = new ButtonType("Try It Once", ButtonData.LEFT);

  /** A run that has been made of what the fields said. */
  private record Prepared(CommitPlan plan, Set<Extra> extras, String id) {}

  private final Shell shell;
  private final Bisections bisections;
  private final PlanForm form;
  private final Label problem = Labels.wrapped("", Styles.DANGER);
  private final Dialog<ButtonType> dialog;

  /** The run in which the bad end was tried. If the plan stays, the search goes on from it. */
  private @Nullable Prepared proven;

  /** {@code start} takes the run's id and its repository. */
  BisectDialog(Shell shell, @Nullable CommitPlan last, BiConsumer<String, String> start) {
    this.shell = shell;
    bisections = new Bisections(shell.workspace());
    form = new PlanForm(shell);
    form.fill(last);
    problem.setId("bisect-problem");
    problem.setMinHeight(36);
    var content = new VBox(form.node(), problem);
    content.setPrefWidth(760);
    dialog = shell.dialogs().create("Bisect Commits", content, TRY, ButtonType.CANCEL, START);
    on(
        START,
        prepared -> {
          proven = null;
          dialog.close();
          start.accept(
              prepared.id, Path.of(prepared.plan.range().repository()).toAbsolutePath().toString());
        });
    on(TRY, this::tryOnce);
    dialog.setOnShown(_ -> Platform.runLater(form::focus));
    dialog.setOnHidden(_ -> forgetProven());
  }

  void show() {
    dialog.show();
  }

  /** A button checks the plan first, and the dialog stays open to say what is wrong with it. */
  private void on(ButtonType button, Consumer<Prepared> next) {
    dialog
        .getDialogPane()
        .lookupButton(button)
        .addEventFilter(
            ActionEvent.ACTION,
            event -> {
              event.consume();
              problem.setText("");
              try {
                prepare(form.plan(), form.extras(), next);
              } catch (UserError e) {
                problem.setText(e.getMessage());
              }
            });
  }

  private void prepare(CommitPlan plan, Set<Extra> extras, Consumer<Prepared> next) {
    if (proven != null && proven.plan.equals(plan) && proven.extras.equals(extras)) {
      next.accept(proven);
      return;
    }
    forgetProven();
    dialog.getDialogPane().setDisable(true);
    shell
        .tasks()
        .latest()
        .run(
            _ -> {
              try (Run run = bisections.prepare(plan, extras)) {
                return new Prepared(plan, extras, run.id());
              } finally {
                Platform.runLater(() -> dialog.getDialogPane().setDisable(false));
              }
            },
            next,
            problem::setText);
  }

  private void forgetProven() {
    Prepared unused = proven;
    proven = null;
    if (unused != null) {
      shell.tasks().latest().run(_ -> bisections.discard(unused.id), _ -> {});
    }
  }

  private void tryOnce(Prepared prepared) {
    proven = null;
    var probes = new ProbesView(shell);
    Label verdict = Labels.wrapped("Building and testing the bad end…", "strong");
    verdict.setId("bisect-tried");
    var content = new VBox(8, verdict, probes);
    VBox.setVgrow(probes, Priority.ALWAYS);
    content.setPrefSize(940, 420);
    Dialog<ButtonType> trial = shell.dialogs().create("Try It Once", content, ButtonType.CLOSE);
    Tasks.Job job =
        shell
            .tasks()
            .run(
                "Trying the bad end",
                progress -> probe(prepared, probes, progress),
                outcome -> {
                  verdict.setText(outcome.text);
                  proven = outcome.shown ? prepared : null;
                });
    trial.setOnHidden(_ -> job.cancel());
    trial.show();
  }

  private record Tried(boolean shown, String text) {}

  private Tried probe(Prepared prepared, ProbesView probes, Progress progress) {
    boolean shown = false;
    try (Run run = bisections.open(prepared.id)) {
      run.follow(progress);
      Platform.runLater(() -> probes.setSearch(new Search(run)));
      ProbeResult trial = CommitSearch.tryOnce(run);
      shown = trial.verdict() == Verdict.BAD;
      return new Tried(
          shown,
          shown
              ? "The bad end shows the failure. The search will not repeat this probe."
              : "The bad end does not show the failure: " + trial.judgement().reason());
    } catch (UserError e) {
      return new Tried(false, String.valueOf(e.getMessage()));
    } finally {
      if (!shown) {
        bisections.discard(prepared.id);
      }
    }
  }
}
