package dev.inquest.ui.bisect;

import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Standing;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.report.search.Summary;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.AnchorPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Where the open case's search stands, or how it ended. */
final class BisectionPane implements Pane {
  private final Shell shell;
  private final BisectionLauncher searches;
  private final Tasks.Latest loading;
  private final Label status = Labels.wrapped("", "strong");
  private final RangeStrip strip = new RangeStrip();
  private final Label oldEnd = Labels.line("", "muted", "end");
  private final Label newEnd = Labels.line("", "muted", "end");
  private final HBox range = Bars.row(oldEnd, Bars.grow(strip), newEnd);
  private final ProbesView probes;
  private final CommitsView suspects;
  private final CommitsView answer;
  private final SearchControls controls;
  private final Tab probesTab;
  private final Tab suspectsTab;
  private final Tab answerTab;
  private final TabPane tabs = new TabPane();
  private final VBox root;
  private final PauseTransition nextRefresh = new PauseTransition(Duration.millis(200));
  private @Nullable Search run;
  private @Nullable CommitPlan plan;
  private @Nullable SearchResult result;

  /** The state of a search that was loaded from its journal. */
  private @Nullable Standing kept;

  BisectionPane(Shell shell, BisectionLauncher searches) {
    this.shell = shell;
    this.searches = searches;
    loading = shell.tasks().latest();
    probes = new ProbesView(shell);
    suspects = new CommitsView(shell, "Suspects", "Chance and reason");
    answer = new CommitsView(shell, "Candidates", "Probe");
    controls = new SearchControls(shell, searches, probes);
    probesTab = new Tab("Probes", probes);
    suspectsTab = new Tab("Suspects", suspects);
    answerTab = new Tab("", answer);
    tabs.getTabs().add(probesTab);
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.setAccessibleText("Parts of the bisection");
    status.setId("bisect-status");
    oldEnd.setMinWidth(Label.USE_PREF_SIZE);
    newEnd.setMinWidth(Label.USE_PREF_SIZE);
    var head = new VBox(status, range);
    head.getStyleClass().add("head");
    // The buttons share the tabs' row, since height is what this pane lacks.
    var body = new AnchorPane(tabs, controls.node());
    AnchorPane.setTopAnchor(tabs, 0.0);
    AnchorPane.setBottomAnchor(tabs, 0.0);
    AnchorPane.setLeftAnchor(tabs, 0.0);
    AnchorPane.setRightAnchor(tabs, 0.0);
    AnchorPane.setRightAnchor(controls.node(), 8.0);
    controls.node().getStyleClass().add("controls");
    body.setMinHeight(0);
    VBox.setVgrow(body, Priority.ALWAYS);
    root = new VBox(head, body);
    root.getStyleClass().add("bisection");
    Stylesheets.add(root, BisectionPane.class, "bisect.css");
    nextRefresh.setOnFinished(_ -> refresh());
    searches.onChange(this::refresh);
    probes.selected().addListener((_, _, _) -> nextRefresh.play());
    tabs.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> nextRefresh.play());
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    refresh();
  }

  private void refresh() {
    View view = shell.session().view();
    LiveBisection live = searches.of(view);
    boolean running = live != null && live.running;
    SearchResult latest = BisectionLauncher.latest(view);
    boolean news = !Objects.equals(latest, result);
    result = latest;
    Search own = live == null ? null : live.search;
    if (own != null && (latest == null || own.id().equals(latest.run()))) {
      loading.cancel();
      use(own);
    } else if (news) {
      load(latest, running);
    }
    Standing standing = live == null || live.standing == null ? kept : live.standing;
    status.setText(running && live != null ? progress(live) : latest == null ? "" : ending(latest));
    showRange(standing);
    showSuspects(standing);
    if (running && live != null) {
      var provisional = live.provisional();
      showAnswer(provisional == null ? List.of() : List.of(provisional.commit()), true, true);
    } else if (latest != null) {
      boolean single = latest.outcome() == Outcome.FOUND || latest.isProvisional();
      showAnswer(latest.commits(), single, latest.isProvisional());
    } else {
      showAnswer(List.of(), false, false);
    }
    controls.show(running ? live : null, run, latest, probesTab.isSelected());
    if (running) {
      nextRefresh.play();
    }
  }

  private void use(@Nullable Search shown) {
    if (!Objects.equals(shown, run)) {
      run = shown;
      plan = shown == null ? null : Bisections.request(shown).plan();
      kept = null;
      probes.setSearch(shown);
    }
  }

  /** Shows a saved search: the case's result at once, and the journal's detail once it is read. */
  private void load(@Nullable SearchResult saved, boolean running) {
    loading.cancel();
    use(null);
    if (saved != null && !running) {
      probes.setResult(saved);
      var bisections = new Bisections(shell.workspace());
      loading.run(
          _ -> bisections.peek(saved.run()),
          found ->
              found.ifPresent(
                  search -> {
                    use(search);
                    refresh();
                    loadStanding(search);
                  }));
    }
  }

  /** Errors are ignored: the result is still of use when the repository is gone. */
  private void loadStanding(Search search) {
    loading.run(
        progress -> Bisections.standing(search, progress),
        found -> {
          kept = found.orElse(null);
          refresh();
        },
        _ -> {});
  }

  /** The headline already names a proved culprit. */
  private static String ending(SearchResult result) {
    String rest =
        result.conclusions().stream()
            .skip(result.provesCause() ? 1 : 0)
            .map(Summary::of)
            .collect(Collectors.joining(" "))
            .strip();
    return rest.isEmpty() ? Summary.of(result) : rest;
  }

  private String progress(LiveBisection live) {
    if (live.stopping) {
      return "Stopping…";
    }
    if (run != null && run.paused()) {
      return (run.underWay().isEmpty() ? "Paused. " : "Pausing when this probe ends. ")
          + live.activity;
    }
    var provisional = live.provisional();
    return provisional == null
        ? live.activity
        : Summary.of(provisional) + " " + live.activity + "…";
  }

  private void showRange(@Nullable Standing standing) {
    Presence.set(range, standing != null);
    if (standing == null || run == null || plan == null) {
      return;
    }
    boolean fix = plan.range().findFix();
    oldEnd.setText(fix ? "bad" : "good");
    newEnd.setText(fix ? "good" : "bad");
    strip.show(
        standing,
        Stream.concat(
                run.finished().stream().map(ProbeRow::of),
                run.underWay().stream().map(ProbeRow::of))
            .map(row -> new RangeStrip.Mark(row.point(), row.verdict()))
            .toList(),
        fix);
  }

  private void showSuspects(@Nullable Standing standing) {
    List<CommitsView.Row> rows =
        standing == null
            ? List.of()
            : standing.suspects().stream()
                .map(
                    s ->
                        new CommitsView.Row(
                            s.commit(), Math.round(100 * s.chance()) + "%: " + s.reason()))
                .toList();
    place(suspectsTab, !rows.isEmpty(), tabs.getTabs().size());
    suspects.show(rows, false, diffs());
  }

  private void showAnswer(List<Commit> commits, boolean single, boolean provisional) {
    boolean present = !commits.isEmpty();
    if (place(answerTab, present, 0) && present) {
      tabs.getSelectionModel().select(answerTab);
    }
    if (present) {
      String title =
          !single ? "Candidates" : plan != null && plan.range().findFix() ? "Fix" : "Culprit";
      answerTab.setText(provisional ? "Provisional " + title : title);
      answer.show(
          commits.stream().map(c -> new CommitsView.Row(c, single ? "" : reason(c))).toList(),
          single,
          diffs());
    }
  }

  private String reason(Commit commit) {
    return (result == null ? Stream.<ProbeResult>empty() : result.probes().stream())
        .filter(p -> p.point().equals(commit.hash()))
        .map(probe -> probe.judgement().reason())
        .findFirst()
        .orElse("not probed");
  }

  private Function<Commit, String> diffs() {
    var bisections = new Bisections(shell.workspace());
    SearchResult saved = result;
    CommitPlan known = plan;
    Case current = shell.session().view().current();
    String repository =
        known != null ? known.range().repository() : current == null ? null : current.repository();
    return commit -> bisections.diff(saved, repository, commit.hash());
  }

  /** Returns whether the tab came or went. */
  private boolean place(Tab tab, boolean present, int index) {
    if (present == tabs.getTabs().contains(tab)) {
      return false;
    }
    if (present) {
      tabs.getTabs().add(index, tab);
    } else {
      tabs.getTabs().remove(tab);
    }
    return true;
  }
}
