package dev.inquest.ui.bisect;

import dev.inquest.model.Failure;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.ColourCodes;
import dev.inquest.platform.Plurals;
import dev.inquest.triage.Headline;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One probe's output, under the failure that was read from it. */
final class ProbeOutput extends VBox {
  private static final int LINES_SHOWN = 1_000;

  private record Version(@Nullable Search run, int number, long length) {}

  private final Shell shell;
  private final Tasks.Latest loading;
  private final Label title = Labels.line("");
  private final CodeView code = new CodeView("The probe's output");
  private final Button copy;
  private final Button open;
  private Supplier<String> text = () -> "";
  private @Nullable Version shown;
  private boolean loadingLive;

  ProbeOutput(Shell shell) {
    this.shell = shell;
    loading = shell.tasks().latest();
    code.setId("probe-output");
    code.area().setWrapText(true);
    Tips.on(title, title::getText);
    copy = Buttons.icon("Copy all of the output", Feather.COPY, this::copy);
    open = Buttons.icon("Open this failure as a case", Feather.EXTERNAL_LINK, this::open);
    setVgrow(code, Priority.ALWAYS);
    getChildren().addAll(Bars.top(Bars.grow(title), open, copy), code);
    show(null, null);
  }

  void show(@Nullable Search run, @Nullable ProbeRow row) {
    boolean running = row != null && row.isRunning();
    ProbeResult trial = row == null ? null : row.result();
    var version =
        new Version(run, row == null ? -1 : row.number(), row == null ? -1 : row.printed());
    // A flood of output must not cancel every load before it is drawn.
    if (version.equals(shown)
        || (loadingLive && running && shown != null && shown.number == version.number)) {
      return;
    }
    boolean sameProbe =
        shown != null && shown.number == version.number && Objects.equals(shown.run, run);
    shown = version;
    Failure failure = trial == null ? null : trial.judgement().failure();
    title.setText(
        failure != null ? describe(failure) : row == null ? "Output" : "Output: " + row.label());

    open.setVisible(failure != null);
    copy.setDisable(run == null || row == null);
    Supplier<String> source = () -> run == null || row == null ? "" : run.log(row.number());
    text = source;
    if (sameProbe && code.area().getSelection().getLength() > 0) {
      return;
    }
    loadingLive = running;
    loading.run(
        _ -> CodeView.Content.of(tail(source.get())),
        content -> {
          loadingLive = false;
          code.show(content);
          code.area().showParagraphAtBottom(code.area().getParagraphs().size() - 1);
        });
  }

  private static String describe(Failure failure) {
    Headline headline = Headline.of(failure);
    return headline.title()
        + ": "
        + headline.message()
        + (headline.subject() == null ? "" : ", " + headline.subject());
  }

  private static List<CodeView.Line> tail(String output) {
    List<String> all = output.lines().toList();
    var lines = new ArrayList<CodeView.Line>();
    int from = Math.max(0, all.size() - LINES_SHOWN);
    if (from > 0) {
      lines.add(
          CodeView.Line.styled(
              "[" + Plurals.count(from, "earlier line") + "; copy the output to get them]",
              "comment"));
    }
    for (String line : all.subList(from, all.size())) {
      String plain = ColourCodes.strip(line);
      lines.add(
          plain.startsWith("$ ")
              ? CodeView.Line.styled(plain, "type")
              : CodeView.Line.plain(plain));
    }
    return lines;
  }

  private void copy() {
    Supplier<String> source = text;
    shell.tasks().latest().run(_ -> source.get(), all -> shell.copy(all, "the probe's output"));
  }

  private void open() {
    Supplier<String> source = text;
    var intake = new Intake(shell.workspace());
    shell
        .tasks()
        .run(
            "Reading the output",
            progress -> intake.paste(source.get(), progress),
            shell.session()::showNew);
  }
}
