package dev.inquest.ui.investigate;

import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.ui.bisect.LiveRun;
import dev.inquest.ui.bisect.ProbesView;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The four searches, a line each, over the details of one; or the probes behind them. */
final class InvestigationPane implements Pane {
  private final Shell shell;
  private final SearchLauncher runs;
  private final BorderPane root = new BorderPane();
  private final Label status = Bars.grow(Labels.line(""));
  private final ToggleButton probesShown = new ToggleButton("Probes");
  private final Button pause =
      Buttons.text("Pause", Feather.PAUSE, () -> onRun(run -> run.setPaused(true)));
  private final Button proceed =
      Buttons.text("Continue", Feather.PLAY, () -> onRun(run -> run.setPaused(false)));
  private final Button stop = Buttons.text("Stop", Feather.SQUARE, () -> onRun(Search::stop));
  private final Button resume;
  private final Button investigate;
  private final Button adopt;
  private final Button change;
  private final Button report;
  private final List<SearchRow> cards;
  private final ReductionView shrinking = new ReductionView();
  private final ResultViews parts;
  private final VBox details = new VBox();
  private final VBox answers = new VBox();
  private final ProbesView probes;
  private final Tasks.Latest runLoads;
  private final Tasks.Latest sizeLoads;
  private final PauseTransition tick = new PauseTransition(Duration.millis(250));
  private String wantedRun = "";
  private @Nullable Search run;
  private List<Space> steps = List.of();
  private @Nullable Space chosen;
  private @Nullable SearchResult detailed;

  InvestigationPane(Shell shell, SearchLauncher runs) {
    this.shell = shell;
    this.runs = runs;
    runLoads = shell.tasks().latest();
    sizeLoads = shell.tasks().latest();
    probes = new ProbesView(shell);
    resume = Buttons.primary(Buttons.text("Resume", Feather.PLAY, () -> runs.resume(wantedRun)));
    investigate =
        Buttons.primary(
            Buttons.text("Investigate", Feather.CROSSHAIR, () -> onRun(runs::goOnFrom)));
    adopt = Buttons.primary(Buttons.text("Adopt This Failure", null, () -> runs.adopt(wantedRun)));
    change = Buttons.text("Change the Command…", null, () -> runs.offer(Space.OF_A_COMPILER));
    report =
        Buttons.primary(
            Buttons.text(
                "Report", Feather.FILE_TEXT, () -> shell.panes().reveal(PaneSpec.Id.REPORT)));
    parts = new ResultViews(shell);
    cards =
        Space.OF_A_COMPILER.stream()
            .map(
                space ->
                    new SearchRow(
                        space,
                        parts,
                        () -> {
                          chosen = space;
                          draw();
                        }))
            .toList();
    var below = new VBox(details, shrinking);
    below.getStyleClass().addAll("padded", "step-details");
    details.setId("step-details");
    details.setSpacing(6);
    var scroll = new ScrollPane(below);
    scroll.setFitToWidth(true);
    scroll.setFitToHeight(true);
    VBox.setVgrow(shrinking, Priority.ALWAYS);
    VBox.setVgrow(scroll, Priority.ALWAYS);
    answers.getChildren().addAll(cards);
    answers.getChildren().add(scroll);
    status.setId("investigation-status");
    probesShown.setId("show-probes");
    investigate.setId("go-on");
    probesShown.setMinWidth(HBox.USE_PREF_SIZE);

    probesShown
        .selectedProperty()
        .addListener((_, _, selected) -> root.setCenter(selected ? probes : answers));
    root.setTop(
        Bars.top(
            status, probesShown, pause, proceed, stop, change, adopt, resume, investigate, report));
    root.setCenter(answers);
    Stylesheets.add(root, InvestigationPane.class, "investigate.css");
    tick.setOnFinished(_ -> draw());
    runs.onChange(this::draw);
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
    if (now.differs(before, View::current)) {
      draw();
    }
  }

  private void draw() {
    View view = shell.session().view();
    LiveRun live = runs.of(view);
    boolean running = live != null && live.running;
    List<SearchResult> results = SearchLauncher.results(view);
    SearchResult last = results.isEmpty() ? null : results.getLast();
    if (live != null && (running || live.search != null)) {
      follow(live.search);
    } else {
      load(last);
    }
    List<SearchResult> own =
        results.stream()
            .filter(result -> result.run().equals(wantedRun) && result.outcome() != Outcome.STOPPED)
            .toList();
    List<Space> left =
        own.stream()
                .anyMatch(
                    result ->
                        result.outcome() == Outcome.NOT_REPRODUCED
                            || result.outcome() == Outcome.UNDEFINED_BEHAVIOUR)
            ? List.of()
            : steps.stream()
                .filter(step -> own.stream().noneMatch(result -> result.space() == step))
                .toList();
    Space open =
        chosen != null
            ? chosen
            : running && !left.isEmpty() ? left.getFirst() : last == null ? null : last.space();
    for (SearchRow card : cards) {
      int place = running ? left.indexOf(card.space) : -1;
      card.show(
          place < 0
              ? SearchRow.State.IDLE
              : place == 0 ? SearchRow.State.RUNNING : SearchRow.State.WAITING,
          latest(results, card.space),
          card.space == open);
    }
    drawDetails(open == null || (running && left.contains(open)) ? null : latest(results, open));
    Presence.set(shrinking, open == Space.INPUT);
    boolean paused = running && run != null && run.paused();
    boolean onlyTried =
        !running
            && run != null
            && steps.isEmpty()
            && last != null
            && last.outcome() == Outcome.FOUND;
    status.setText(
        live != null && running
            ? paused ? "Paused" : live.activity + "…"
            : ending(last, left, onlyTried));
    Presence.set(pause, running && !paused);
    Presence.set(proceed, paused);
    Presence.set(stop, running);
    Presence.set(resume, !running && !left.isEmpty());
    Presence.set(investigate, onlyTried);
    Presence.set(
        adopt,
        !running
            && run != null
            && last != null
            && last.conclusion(Conclusion.Unmatched.class).isPresent());
    // An issue's command is changed in its own pane.
    Presence.set(change, !running && view.verdict().isEmpty());
    Presence.set(
        report,
        !running
            && left.isEmpty()
            && !onlyTried
            && last != null
            && last.outcome() != Outcome.NOT_REPRODUCED);
    SearchResult reduced = latest(results, Space.INPUT);
    drawSizes(
        running && left.contains(Space.INPUT) ? wantedRun : reduced == null ? "" : reduced.run());
    if (running) {
      tick.playFromStart();
    }
  }

  private void drawDetails(@Nullable SearchResult result) {
    if (!Objects.equals(result, detailed)) {
      detailed = result;
      details.getChildren().setAll(result == null ? List.of() : parts.details(result));
    }
  }

  private static String ending(@Nullable SearchResult last, List<Space> left, boolean onlyTried) {
    if (last == null || !left.isEmpty() || last.outcome() == Outcome.STOPPED) {
      return "Stopped. Nothing that has been done is lost.";
    } else if (last.outcome() == Outcome.NOT_REPRODUCED) {
      return "The failure was not reproduced, so nothing was searched.";
    }
    if (last.outcome() == Outcome.UNDEFINED_BEHAVIOUR) {
      return "The program has undefined behaviour, so nothing was searched.";
    }
    return onlyTried ? "Reproduced." : "Finished.";
  }

  private static @Nullable SearchResult latest(List<SearchResult> results, Space space) {
    return results.reversed().stream()
        .filter(result -> result.space() == space)
        .findFirst()
        .orElse(null);
  }

  private void follow(@Nullable Search shown) {
    runLoads.cancel();
    if (!Objects.equals(shown, run)) {
      run = shown;
      wantedRun = shown == null ? "" : shown.id();
      steps = shown == null ? List.of() : Investigations.steps(shown);
      probes.setSearch(shown);
    }
  }

  /** The run behind an earlier result has its probes' output, if it is on this machine. */
  private void load(@Nullable SearchResult last) {
    if (last != null && last.run().equals(wantedRun)) {
      return;
    }
    follow(null);
    if (last != null) {
      wantedRun = last.run();
      probes.setResult(last);
      Workspace workspace = shell.workspace();
      runLoads.run(
          _ -> Search.peek(workspace, last.run()),
          found ->
              found.ifPresent(
                  stored -> {
                    follow(stored);
                    draw();
                  }));
    }
  }

  private void drawSizes(String runId) {
    Workspace workspace = shell.workspace();
    sizeLoads.run(_ -> Investigations.shrinking(workspace, runId), shrinking::show);
  }

  private void onRun(Consumer<Search> action) {
    if (run != null) {
      action.accept(run);
      draw();
    }
  }
}
