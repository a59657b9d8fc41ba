package dev.inquest.ui.bisect;

import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.search.ProbeStatus;
import dev.inquest.model.search.Verdict;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The buttons that steer a search. Only those that apply are shown. */
final class SearchControls {
  private final Shell shell;
  private final BisectionLauncher searches;
  private final ProbesView probes;
  private final MenuButton judge = new MenuButton("Verdict");
  private final List<Button> answers = new ArrayList<>();
  private final Button pause = Buttons.text("Pause", Feather.PAUSE, () -> setPaused(true));
  private final Button proceed = Buttons.text("Continue", Feather.PLAY, () -> setPaused(false));
  private final Button stop = Buttons.text("Stop", Feather.SQUARE, this::stop);
  private final Button resume =
      Buttons.primary(Buttons.text("Resume", Feather.PLAY, () -> change(_ -> {})));
  private final Button offered = Buttons.text("Confirm", null, this::takeOffer);
  private final Button save =
      Buttons.icon("Save a log for git bisect replay…", Feather.DOWNLOAD, this::saveLog);
  private final Button again;
  private final HBox row = Bars.row();
  private @Nullable LiveBisection live;
  private @Nullable Search run;
  private @Nullable SearchResult result;
  private @Nullable Extra offer;

  SearchControls(Shell shell, BisectionLauncher searches, ProbesView probes) {
    this.shell = shell;
    this.searches = searches;
    this.probes = probes;
    again = Buttons.text("New Search…", null, searches::offer);
    judge.getItems().setAll(verdictItems());
    probes.offer(verdictItems());
    for (Verdict verdict : Verdict.values()) {
      String name = StringUtils.capitalize(verdict.word());
      answers.add(Buttons.primary(Buttons.text(name, null, () -> answer(verdict))));
    }
    row.getChildren().addAll(answers);
    row.getChildren().addAll(judge, pause, proceed, stop, resume, offered, again, save);
    row.setMinWidth(HBox.USE_PREF_SIZE);
  }

  Node node() {
    return row;
  }

  private List<MenuItem> verdictItems() {
    var items = new ArrayList<MenuItem>();
    for (Verdict verdict : Verdict.values()) {
      String text = "Mark the probe " + verdict.word();
      items.add(
          Copying.item(
              text, () -> onSelected((changed, hash) -> Bisections.mark(changed, hash, verdict))));
    }
    items.add(Copying.item("Undo its verdict", () -> onSelected(Bisections::undo)));
    return items;
  }

  /**
   * {@code search} is null unless it is running; {@code shown} when the run is not on this machine.
   */
  void show(
      @Nullable LiveBisection search,
      @Nullable Search shown,
      @Nullable SearchResult ending,
      boolean probesShown) {
    live = search;
    run = shown;
    result = ending;
    boolean paused = shown != null && shown.paused();
    Outcome outcome = search != null || ending == null || shown == null ? null : ending.outcome();
    boolean asking =
        search != null && shown != null && shown.underWay().stream().anyMatch(ProbeStatus::asking);
    answers.forEach(button -> Presence.set(button, asking));
    Presence.set(judge, probesShown && shown != null && probes.selected().get() != null && !asking);
    Presence.set(pause, search != null && !paused);
    Presence.set(proceed, search != null && paused);
    Presence.set(stop, search != null);
    Presence.set(resume, outcome == Outcome.STOPPED || outcome == Outcome.NOT_REPRODUCED);
    if (search != null) {
      offer = search.provisional() == null ? null : Extra.NO_CONFIRM;
    } else {
      offer =
          shown == null || ending == null
              ? null
              : Bisections.worthOffering(shown, ending).orElse(null);
    }
    Presence.set(offered, offer != null);
    offered.setText(offer == null ? "" : title(offer));
    Presence.set(again, search == null);
    Presence.set(
        save,
        outcome != null
            && ending != null
            && ending.artifacts().stream().anyMatch(a -> a.role() == Artifact.Role.LOG));
  }

  private static String title(Extra extra) {
    return switch (extra) {
      case CONFIRM -> "Confirm";
      case NO_CONFIRM -> "Skip Confirmation";

      case ADOPT -> "Adopt the Bad End's Failure";
      case ERRORS_PASS -> "Count Errors as Good";
      default -> "Probe the Rest";
    };
  }

  private void takeOffer() {
    Extra taken = offer;
    if (taken != null) {
      change(search -> Bisections.choose(search, Set.of(taken)));
    }
  }

  private void setPaused(boolean paused) {
    if (run != null) {
      run.setPaused(paused);
    }
  }

  private void stop() {
    if (live != null) {
      live.stop();
    }
  }

  private void answer(Verdict verdict) {
    change(
        changed ->
            changed
                .underWay()
                .forEach(probe -> changed.overrule(probe.space(), probe.point(), verdict)));
  }

  private void onSelected(BiConsumer<Search, String> edit) {
    ProbeRow selected = probes.selected().get();
    if (selected != null) {
      change(changed -> edit.accept(changed, selected.point()));
    }
  }

  /** A running search takes the change as it goes; one that has ended goes on from it. */
  private void change(Consumer<Search> edit) {
    Search target = run;
    if (target != null && live == null) {
      searches.resume(target.id(), edit);
    } else if (target != null) {
      shell.tasks().latest().perform(() -> edit.accept(target));
    }
  }

  private void saveLog() {
    SearchResult ending = result;
    var bisections = new Bisections(shell.workspace());
    if (ending != null) {
      shell
          .dialogs()
          .chooseSaveFile("Save the log", "bisect.log")
          .ifPresent(
              file ->
                  shell
                      .tasks()
                      .run(
                          "Saving the log",
                          _ -> bisections.exportLog(ending, file),
                          _ -> shell.tell("Saved " + file)));
    }
  }
}
