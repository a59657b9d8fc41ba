package dev.inquest.ui;

import dev.inquest.model.CallStack;
import dev.inquest.platform.Plurals;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The bar along the bottom: running work, the last notice, and the case in numbers. */
final class StatusLine extends HBox {
  private final ObservableList<Tasks.Job> jobs;
  private final Label activity = Labels.line("");
  private final ProgressBar bar = new ProgressBar(0);
  private final HBox work;
  // Polled, as a worker may report thousands of times a second.
  private final Timeline poll = new Timeline(new KeyFrame(Duration.millis(150), _ -> showWork()));

  StatusLine(Shell shell) {
    getStyleClass().addAll("row", "status-line");
    jobs = shell.tasks().running();
    bar.setAccessibleText("Progress");
    work =
        Bars.row(
            activity,
            bar,
            Buttons.icon(
                "Cancel",
                Feather.X,
                () -> {
                  if (!jobs.isEmpty()) {
                    jobs.getLast().cancel();
                  }
                }));
    Presence.set(work, false);
    poll.setCycleCount(Timeline.INDEFINITE);
    jobs.addListener(
        (ListChangeListener<Tasks.Job>)
            _ -> {
              if (jobs.isEmpty()) {
                showWork();
              } else {
                poll.play();
              }
            });
    Label counts = Labels.line("", "muted");
    counts.setMinWidth(USE_PREF_SIZE);
    Menus.follow(shell, view -> counts.setText(counts(view)));
    getChildren().addAll(work, notice(shell), Bars.gap(), counts);
  }

  private static Node notice(Shell shell) {
    Label text = Labels.line("");
    text.setId("notice");
    var link = new Hyperlink();
    link.setMinWidth(USE_PREF_SIZE);
    Presence.set(link, false);
    var fade = new PauseTransition(Duration.seconds(20));
    fade.setOnFinished(_ -> shell.tell(""));
    shell.onClose(fade::stop);
    shell
        .notice()
        .addListener(
            (_, _, notice) -> {
              Runnable action = notice.link();
              text.setText(notice.text());
              link.setText(notice.linkText());
              link.setOnAction(
                  _ -> {
                    shell.tell("");
                    if (action != null) {
                      action.run();
                    }
                  });
              Presence.set(link, action != null);
              if (!notice.text().isEmpty()) {
                fade.playFromStart();
              }
            });
    return Bars.row(text, link);
  }

  private void showWork() {
    Presence.set(work, !jobs.isEmpty());
    if (jobs.isEmpty()) {
      poll.stop();
      bar.setProgress(0);
      return;
    }
    Tasks.Job job = jobs.getLast();
    String others = jobs.size() > 1 ? " (and " + (jobs.size() - 1) + " more)" : "";
    activity.setText((job.cancelled() ? "Stopping" : Printable.clip(job.activity(), 90)) + others);
    // An endless animation would repaint all through an hour's build.
    Presence.set(bar, job.fraction() >= 0);
    bar.setProgress(Math.max(0, job.fraction()));
  }

  private static String counts(View view) {
    CallStack stack = view.stack();
    return Stream.of(
            Map.entry("failure", view.analysis().failures().size()),
            Map.entry("frame", stack == null ? 0 : stack.frames().size()),
            Map.entry("finding", view.findings().size()))
        .filter(count -> count.getValue() > 0)
        .map(count -> Plurals.count(count.getValue(), count.getKey()))
        .collect(Collectors.joining(", "));
  }
}
