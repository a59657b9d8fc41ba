package dev.inquest.ui.investigate;

import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.ui.bisect.LiveRun;
import dev.inquest.ui.bisect.ProbesView;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.investigate.InvestigationState.Control;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The four searches, a line each, over the details of one or the probes behind them. */
final class InvestigationPane implements Pane {
  private final Shell shell;
  private final SearchLauncher launcher;
  private final BorderPane root = new BorderPane();
  private final Label status = Bars.grow(Labels.line(""));
  private final ToggleButton probesWanted = new ToggleButton("All Probes");
  private final Map<Control, Button> buttons = new EnumMap<>(Control.class);
  private final List<SearchRow> rows;
  private final ResultViews views;
  private final VBox details = new VBox(6);
  private final ReductionView reduction;
  private final ScrollPane detailsScroll = new ScrollPane(details);
  private final ProbesView probes;
  private final Tasks.Latest runLoads;
  private final PauseTransition tick = new PauseTransition(Duration.millis(250));
  private String runId = "";
  private @Nullable Search run;
  private @Nullable List<Space> steps;
  private @Nullable Space chosen;
  private @Nullable SearchResult detailed;

  InvestigationPane(Shell shell, SearchLauncher launcher) {
    this.shell = shell;
    this.launcher = launcher;
    runLoads = shell.tasks().latest();
    probes = new ProbesView(shell);
    views = new ResultViews(shell);
    reduction = new ReductionView(shell);
    rows =
        Space.OF_A_COMPILER.stream()
            .map(space -> new SearchRow(space, views, () -> choose(space)))
            .toList();
    details.setId("step-details");
    details.getStyleClass().add("padded");
    detailsScroll.setFitToWidth(true);
    detailsScroll.prefViewportHeightProperty().bind(details.heightProperty());
    reduction.getStyleClass().addAll("padded", "step-details");
    for (Region part : List.of(reduction, probes)) {
      VBox.setVgrow(part, Priority.ALWAYS);
      part.setMinHeight(130);
      part.setPrefHeight(130);
    }
    root.setCenter(new VBox(detailsScroll, reduction, probes));
    status.setId("investigation-status");
    probesWanted.setId("show-probes");
    probesWanted.setMinWidth(HBox.USE_PREF_SIZE);
    probesWanted.selectedProperty().addListener((_, _, _) -> draw());
    HBox bar = Bars.top(status, probesWanted);
    for (Control control : Control.values()) {
      Button button = button(control);
      buttons.put(control, button);
      bar.getChildren().add(button);
    }
    var top = new VBox(bar);
    top.getChildren().addAll(rows);
    root.setTop(top);
    Stylesheets.add(root, InvestigationPane.class, "investigate.css");
    tick.setOnFinished(_ -> draw());
    launcher.onChange(this::draw);
  }

  private Button button(Control control) {
    return switch (control) {
      case PAUSE -> Buttons.text("Pause", Feather.PAUSE, () -> onRun(it -> it.setPaused(true)));
      case CONTINUE ->
          Buttons.text("Continue", Feather.PLAY, () -> onRun(it -> it.setPaused(false)));
      case STOP -> Buttons.text("Stop", Feather.SQUARE, () -> onRun(Search::stop));
      case CHANGE_COMMAND ->
          Buttons.text("Change the Command…", null, () -> launcher.offer(Space.OF_A_COMPILER));
      case ADOPT ->
          Buttons.primary(Buttons.text("Adopt This Failure", null, () -> launcher.adopt(runId)));
      case RESUME ->
          Buttons.primary(Buttons.text("Resume", Feather.PLAY, () -> launcher.resume(runId)));
      case INVESTIGATE -> {
        Button button =
            Buttons.text("Investigate", Feather.CROSSHAIR, () -> onRun(launcher::goOnFrom));
        button.setId("go-on");
        yield Buttons.primary(button);
      }
      case REPORT ->
          Buttons.primary(
              Buttons.text(
                  "Report", Feather.FILE_TEXT, () -> shell.panes().reveal(PaneSpec.Id.REPORT)));
    };
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    if (now.differs(before, View::caseId)) {
      chosen = null;
      probesWanted.setSelected(false);
    }
    if (now.differs(before, View::current)) {
      draw();
    }
  }

  private void choose(Space space) {
    chosen = space;
    probesWanted.setSelected(false);
    draw();
  }

  private void draw() {
    InvestigationState state = state();
    Space open = state.open();
    status.setText(state.status());
    buttons.forEach((control, button) -> Presence.set(button, state.controls().contains(control)));
    rows.forEach(row -> row.show(state));
    SearchResult answer = open == null ? null : state.answer(open);
    if (!Objects.equals(answer, detailed)) {
      detailed = answer;
      details.getChildren().setAll(answer == null ? List.of() : views.details(answer));
    }
    boolean allProbes = probesWanted.isSelected() || state.showsProbes();
    probes.limitTo(allProbes ? null : state.evidence());
    reduction.show(state.reduction(), state.answer(Space.INPUT));
    Presence.set(probesWanted, !state.showsProbes());
    Presence.set(detailsScroll, !allProbes && !details.getChildren().isEmpty());
    Presence.set(reduction, !allProbes && open == Space.INPUT);
    Presence.set(probes, allProbes || !state.evidence().isEmpty());
    if (state.running()) {
      tick.playFromStart();
    }
  }

  private InvestigationState state() {
    View view = shell.session().view();
    LiveRun live = launcher.of(view);
    List<SearchResult> results = SearchLauncher.results(view);
    if (live != null && (live.running || live.search != null)) {
      follow(live.search);
    } else {
      load(results.isEmpty() ? null : results.getLast());
    }
    return new InvestigationState(
        results,
        runId,
        steps,
        live != null && live.running ? live.activity : null,
        run != null && run.paused(),
        chosen,
        view.verdict().isPresent());
  }

  private void follow(@Nullable Search shown) {
    runLoads.cancel();
    if (shown == null || !shown.equals(run)) {
      run = shown;
      runId = shown == null ? "" : shown.id();
      steps = shown == null ? null : Investigations.steps(shown);
      probes.setSearch(shown);
    }
  }

  /** The journal of an earlier run has its probes' output, if it is on this machine. */
  private void load(@Nullable SearchResult last) {
    if (last != null && last.run().equals(runId)) {
      return;
    }
    follow(null);
    if (last != null) {
      runId = last.run();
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

  private void onRun(Consumer<Search> action) {
    if (run != null) {
      action.accept(run);
      draw();
    }
  }
}
