package dev.inquest.ui.report;

import atlantafx.base.theme.Styles;
import dev.inquest.platform.Plurals;
import dev.inquest.report.Choices;
import dev.inquest.report.Report;
import dev.inquest.report.ReportSection;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.ChoiceBoxes;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Exports;
import java.util.ArrayList;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitMenuButton;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** The report exactly as it will be exported, beside what it lacks and what was hidden. */
final class ReportPane implements Pane {
  private final Shell shell;
  private final ExportChoices choices;
  private final Exporter exporter;
  private final Tasks.Latest writing;
  private final ChoiceBox<Tracker> tracker = ChoiceBoxes.spelling(Tracker::name);
  private final SplitMenuButton copy = new SplitMenuButton();
  private final Button search;
  private final Button newIssue;
  private final Label size = Labels.line("", "muted", "small");
  private final CodeView preview = new CodeView("Report preview");
  private final ReportOptions options;
  private final BorderPane root = new BorderPane(preview);

  private record Draft(
      Report report, Set<ReportSection> sections, Choices choices, CodeView.Content content) {}

  ReportPane(Shell shell, ExportChoices choices, Exporter exporter, TrackerPages pages) {
    this.shell = shell;
    this.choices = choices;
    this.exporter = exporter;
    writing = shell.tasks().latest();
    options = new ReportOptions(shell, choices, exporter);
    search = Buttons.text("Find Duplicates", Feather.SEARCH, pages::searchDuplicates);
    newIssue = Buttons.text("New Issue", Feather.EXTERNAL_LINK, pages::newIssue);
    buildTrackerChoice();
    copy.setId("copy-report");
    copy.setText("Copy");
    copy.setMinWidth(Button.USE_PREF_SIZE);
    copy.getStyleClass().add(Styles.ACCENT);
    copy.setOnAction(_ -> exporter.copyReport());
    preview.setId("report-preview");
    preview.area().setWrapText(true);
    Stylesheets.add(root, ReportPane.class, "report.css");
    root.setTop(
        Bars.top(
            tracker,
            copy,
            Buttons.text("Save…", Feather.SAVE, exporter::saveReport),
            Buttons.text("Zip…", Feather.PACKAGE, exporter::saveZip),
            search,
            newIssue,
            Bars.grow(size)));
    root.setRight(options);
    choices.onChange(this::write);
  }

  private void buildTrackerChoice() {
    tracker.setId("tracker");
    tracker.setAccessibleText("Tracker");
    tracker.setMinWidth(Button.USE_PREF_SIZE);

    tracker
        .valueProperty()
        .addListener(
            (_, _, chosen) -> {
              if (chosen != null && !chosen.equals(choices.tracker())) {
                choices.setTracker(chosen);
              }
            });
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    if (now.differs(before, View::current) || now.differs(before, View::failure)) {
      write();
    }
  }

  private void write() {
    if (!shell.session().view().hasCase()) {
      return;
    }
    Tracker chosen = choices.tracker();
    Exports exports = choices.exports(false);
    var offered = new ArrayList<>(Trackers.ALL);
    if (shell.session().view().verdict().isPresent()) {
      offered.addFirst(Trackers.COMMENT);
    }
    if (!offered.equals(tracker.getItems())) {
      tracker.setValue(null);
      tracker.getItems().setAll(offered);
    }
    tracker.setValue(chosen);
    Presence.set(newIssue, !chosen.equals(Trackers.COMMENT));
    search.setDisable(chosen.equals(Trackers.HTML));
    newIssue.setDisable(chosen.equals(Trackers.HTML));
    writing.run(
        _ -> {
          Report report = exports.report(chosen);
          Set<ReportSection> sections =
              chosen.parts().stream()
                  .flatMap(part -> part.sections().stream())
                  .filter(exports.sections()::contains)
                  .collect(Collectors.toSet());
          return new Draft(report, sections, exports.choices(), ReportPreview.of(report));
        },
        this::draw);
  }

  private void draw(Draft draft) {
    Report report = draft.report();
    preview.show(draft.content());
    if (report.tracker().equals(Trackers.HTML)) {
      // Past the style sheet.
      preview.reveal((int) report.text().lines().takeWhile(line -> !line.contains("<h1")).count());
    }
    String length =
        String.format("%,d of %,d characters", report.text().length(), report.tracker().limit());
    String hidden =
        report.hidden().isEmpty()
            ? ""
            : Plurals.count(report.hidden().size(), "value") + " hidden; ";
    size.setText(hidden + (report.cut().isEmpty() ? length : report.cut()));
    copy.getItems().clear();
    if (!report.title().isEmpty()) {
      offerCopy("Title", Report::title);
    }
    offerCopy("Body", Report::body);
    report
        .fields()
        .keySet()
        .forEach(field -> offerCopy(field, fresh -> fresh.fields().getOrDefault(field, "")));
    options.show(report, draft.sections(), draft.choices());
  }

  private void offerCopy(String name, Function<Report, String> part) {
    copy.getItems()
        .add(
            Copying.item(
                name,
                () ->
                    exporter.withReport(
                        report -> shell.copy(part.apply(report), "“" + name + "”"))));
  }
}
