package dev.inquest.ui.investigate;

import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.Progress;
import dev.inquest.ui.bisect.LiveRun;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.CompilerPreview;
import dev.inquest.workbench.InstalledCompilers;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Lead;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Starts and resumes the searches on a compiler, one at a time for each case. For the UI thread.
 */
public final class SearchLauncher {

  private final Shell shell;
  private final Map<String, LiveRun> byCase = new HashMap<>();
  private final Map<String, DialogValues> lastValues = new HashMap<>();
  private Runnable listener = () -> {};
  private Predicate<List<Space>> taker = _ -> false;

  public SearchLauncher(Shell shell) {
    this.shell = shell;
    shell
        .session()
        .onChange(
            (_, now) -> {
              byCase
                  .entrySet()
                  .removeIf(
                      entry -> !entry.getValue().running && !entry.getKey().equals(now.caseId()));
              lastValues.keySet().removeIf(id -> !id.equals(now.caseId()));
            });
  }

  /** The case's results of these searches, oldest first. */
  static List<SearchResult> results(View view) {
    return view.results().stream()
        .filter(
            result ->
                result.space() != Space.COMMITS && result.conclusion(IssueVerdict.class).isEmpty())
        .toList();
  }

  /** The listener is called when a run begins or ends. */
  void onChange(Runnable value) {
    listener = value;
  }

  /** Whether the case has a search that is running or has a result. */
  public boolean hasSearched(View view) {
    return of(view) != null || !results(view).isEmpty();
  }

  @Nullable LiveRun of(View view) {
    return byCase.get(view.caseId());
  }

  /**
   * Sets a handler that is tried before the dialog opens. It returns true if it took the request.
   */
  public void offerFirstTo(Predicate<List<Space>> other) {
    taker = other;
  }

  public void offer(List<Space> steps) {
    if (!isBusy() && !taker.test(steps)) {
      ask(steps);
    }
  }

  private boolean isBusy() {
    LiveRun live = of(shell.session().view());
    boolean busy = live != null && live.running;
    if (busy) {
      shell.panes().reveal(PaneSpec.Id.INVESTIGATION);
      shell.tell("Stop this search before starting another");
    }
    return busy;
  }

  /** Opens the dialog, unless the case is being searched already. */
  void ask(List<Space> steps) {
    if (isBusy()) {
      return;
    }
    View view = shell.session().view();
    Case current = view.current();
    shell
        .tasks()
        .latest()
        .run(
            _ -> current == null ? List.<Lead>of() : Lead.of(current, view.failure()),
            leads ->
                new ReproduceDialog(
                        shell,
                        steps,
                        leads,
                        view.failure(),
                        lastValues.get(view.caseId()),
                        this::confirmed)
                    .show());
  }

  private void confirmed(DialogValues values, CompilerPreview preview) {
    lastValues.put(shell.session().ensureCase("Investigation").id(), values);
    start(investigations -> investigations.start(preview));
  }

  void resume(String runId) {
    Workspace workspace = shell.workspace();
    start(_ -> Search.open(workspace, runId));
  }

  /** Goes on with the failure that the command gave, in place of the report's. */
  void adopt(String runId) {
    Workspace workspace = shell.workspace();
    start(
        _ -> {
          Search search = Search.open(workspace, runId);
          Investigations.adopt(search);
          return search;
        });
  }

  /** Runs every search on a command that has been confirmed and has run already. */
  void goOnFrom(Search reproduced) {
    start(investigations -> investigations.startWhole(reproduced));
  }

  /** Runs the search that {@code opener} gives, in the open case. */
  public void start(Function<Investigations, Search> opener) {
    if (isBusy()) {
      return;
    }
    Case target = shell.session().ensureCase("Investigation");
    var live = new LiveRun();
    byCase.put(target.id(), live);
    var investigations = new Investigations(new InstalledCompilers(shell.workspace(), List.of()));
    shell
        .tasks()
        .run(
            "Investigating",
            progress -> search(investigations, opener, target, live, progress),
            ending -> shell.tellAbout(target.id(), ending));
    shell.panes().reveal(PaneSpec.Id.INVESTIGATION);
    listener.run();
  }

  /**
   * A stopped search has results too, which a cancelled task would drop; so they are posted here.
   */
  private String search(
      Investigations investigations,
      Function<Investigations, Search> opener,
      Case target,
      LiveRun live,
      Progress progress) {
    try (Search search = opener.apply(investigations)) {
      live.follow(search, progress);
      investigations.search(search, target, change -> post(target, change), _ -> {});
      return search.stopped() ? "The search has stopped" : "The search has finished";
    } finally {
      Platform.runLater(
          () -> {
            live.running = false;
            listener.run();
          });
    }
  }

  private void post(Case target, UnaryOperator<Case> change) {
    Platform.runLater(() -> shell.session().update(target.id(), change));
  }
}
