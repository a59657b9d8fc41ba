package dev.inquest.ui.bisect;

import atlantafx.base.theme.Styles;
import dev.inquest.model.commits.Range;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.BisectionRequest;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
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
  private record Prepared(BisectionRequest request, String id, String repository) {}

  private final Shell shell;
  private final Bisections bisections;
  private final PlanForm form;
  private final Label problem = Labels.wrapped("", Styles.DANGER);
  private final Dialog<ButtonType> dialog;

  /** The run in which the bad end was tried. If the plan stays, the search goes on from it. */
  private @Nullable Prepared proven;

  /** {@code start} takes the run's id and its repository. */
  BisectDialog(Shell shell, @Nullable BisectionRequest last, BiConsumer<String, String> start) {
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
          start.accept(prepared.id, prepared.repository);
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
                prepare(form.request(), next);
              } catch (UserError e) {
                problem.setText(e.getMessage());
              }
            });
  }

  private void prepare(BisectionRequest request, Consumer<Prepared> next) {
    if (proven != null && proven.request.equals(request)) {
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
              try (Search search = bisections.start(request)) {
                Range range = Bisections.request(search).plan().range();
                return new Prepared(request, search.id(), range.repository());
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
    try (Search search = Search.open(shell.workspace(), prepared.id)) {
      search.follow(progress);
      Platform.runLater(() -> probes.setSearch(search));
      ProbeResult result = bisections.tryOnce(search);
      shown = result.isBad();
      return new Tried(
          shown,
          shown
              ? "The bad end shows the failure. The search will not repeat this probe."
              : "The bad end does not show the failure: " + result.judgement().reason());
    } catch (UserError e) {
      return new Tried(false, String.valueOf(e.getMessage()));
    } finally {
      if (!shown) {
        bisections.discard(prepared.id);
      }
    }
  }
}
