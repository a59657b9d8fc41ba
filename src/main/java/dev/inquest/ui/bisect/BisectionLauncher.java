package dev.inquest.ui.bisect;

import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Progress;
import dev.inquest.report.page.Printable;
import dev.inquest.report.search.Summary;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.controlsfx.control.Notifications;
import org.jspecify.annotations.Nullable;

/** Starts and resumes the searches over commits, one for each case. Use it on the UI thread. */
final class BisectionLauncher {
  private final Shell shell;
  private final Map<String, LiveBisection> byCase = new HashMap<>();
  private Runnable listener = () -> {};

  BisectionLauncher(Shell shell) {
    this.shell = shell;
  }

  /** The listener is called when a search begins or ends. */
  void onChange(Runnable value) {
    listener = value;
  }

  @Nullable LiveBisection of(View view) {
    return byCase.get(view.caseId());
  }

  /** The result of the case's last search over commits. */
  static @Nullable SearchResult latest(View view) {
    Case current = view.current();
    return current == null
        ? null
        : current.results().reversed().stream()
            .filter(r -> r.space() == Space.COMMITS)
            .findFirst()
            .orElse(null);
  }

  /** Opens the dialog, unless the case is being searched already. */
  void offer() {
    View view = shell.session().view();
    LiveBisection live = of(view);
    if (live != null && live.running) {
      shell.panes().reveal(PaneSpec.Id.BISECTION);
      shell.tell("Stop this search before starting another");
      return;
    }
    SearchResult last = latest(view);
    var bisections = new Bisections(shell.workspace());
    shell
        .tasks()
        .latest()
        .run(
            _ ->
                Optional.ofNullable(last)
                    .flatMap(result -> bisections.peek(result.run()))
                    .map(Bisections::request),
            request -> new BisectDialog(shell, request.orElse(null), this::start).show());
  }

  private void start(String runId, String repository) {
    Case target = shell.session().ensureCase("Bisection");
    // Noted at once, so that the case can offer to resume even after a kill.
    shell
        .session()
        .update(
            target.id(),
            old ->
                old.withRepository(old.repository() == null ? repository : old.repository())
                    .withResult(Bisections.interrupted(runId)));
    resume(runId, _ -> {});
  }

  /** Goes on with a run of the open case, after a change to it. */
  void resume(String runId, Consumer<Search> change) {
    var live = new LiveBisection(shell.session().ensureCase("Bisection").id());
    byCase.put(live.caseId, live);
    var bisections = new Bisections(shell.workspace());
    shell
        .tasks()
        .run("Bisecting", progress -> search(bisections, runId, change, live, progress), _ -> {});
    shell.panes().reveal(PaneSpec.Id.BISECTION);
    listener.run();
  }

  /** A stopped search has a result too, which a cancelled task would drop; so it is posted here. */
  private boolean search(
      Bisections bisections,
      String runId,
      Consumer<Search> change,
      LiveBisection live,
      Progress progress) {
    SearchResult result = null;
    try (Search search = Search.open(shell.workspace(), runId)) {
      change.accept(search);
      live.follow(search, progress);
      result = bisections.search(search, standing -> live.standing = standing);

    } finally {
      SearchResult ending = result;
      boolean expected = live.stopping || progress.cancelled();
      Platform.runLater(() -> finish(live, ending, expected));
    }
    return true;
  }

  private void finish(LiveBisection live, @Nullable SearchResult result, boolean expected) {
    live.running = false;
    if (result != null) {
      shell.session().update(live.caseId, old -> old.withResult(result));
      if (!expected && shell.stage().isShowing()) {
        announce(live.caseId, result);
      }
    }
    listener.run();
  }

  private void announce(String caseId, SearchResult result) {
    String title =
        result.outcome() == Outcome.STOPPED
            ? "The bisection has stopped"
            : "The bisection has finished";
    shell.tellAbout(caseId, title);
    // A bisection can take hours, so the notification stays until it is dismissed.
    if (!shell.stage().isFocused()) {
      var words =
          new VBox(
              4, Labels.line(title, "strong"), Labels.line(Printable.clip(Summary.of(result), 80)));
      // ControlsFX fixes the colour of its text, but takes the theme's background.
      words.getChildren().forEach(line -> line.setStyle("-fx-text-fill: -color-fg-default"));
      Notifications.create()
          .owner(shell.stage())
          .graphic(words)
          .hideAfter(Duration.hours(24))
          .onAction(_ -> shell.stage().toFront())
          .show();
    }
  }
}
