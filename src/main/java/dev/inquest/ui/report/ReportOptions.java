package dev.inquest.ui.report;

import dev.inquest.platform.Plurals;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.report.Report;
import dev.inquest.report.ReportSection;
import dev.inquest.report.page.Printable;
import dev.inquest.report.redact.Hidden;
import dev.inquest.report.tracker.Ask;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Exports;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Separator;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Beside the preview: what maintainers ask for, what was hidden, and the sections. */
final class ReportOptions extends ScrollPane {
  private static final int MOST_HIDDEN_LISTED = 50;

  private final Shell shell;
  private final ExportChoices choices;
  private final Exporter exporter;
  private final VBox checklist = new VBox(2);
  private final CheckBox redact = new CheckBox("Hide private names and values");
  private final VBox hidden = new VBox(2);
  private final Map<Extra, CheckBox> extras = new EnumMap<>(Extra.class);
  private final Map<ReportSection, CheckBox> sections = new EnumMap<>(ReportSection.class);

  ReportOptions(Shell shell, ExportChoices choices, Exporter exporter) {
    this.shell = shell;
    this.choices = choices;
    this.exporter = exporter;
    redact.setId("redact");
    redact.setOnAction(_ -> choices.set(Extra.UNREDACTED, !redact.isSelected()));
    offer(
        Extra.VALUES,
        "Frames' strings and variables",
        "They hold the data of the program's users.");
    offer(
        Extra.WHOLE_TEXT,
        "Whole logs, in a shared case",
        "Otherwise it holds only the lines of the failures, commands and findings.");
    hidden.setId("hidden");
    var switches = new FlowPane(10, 5);
    for (ReportSection section : ReportSection.values()) {
      var box = new CheckBox(section.label());
      box.setId("section-" + section);
      box.setOnAction(_ -> choices.setShown(section, box.isSelected()));
      sections.put(section, box);
      switches.getChildren().add(box);
    }
    var content =
        new VBox(checklist, heading("Include"), switches, new Separator(), redact, hidden);
    switches.getChildren().addAll(extras.values());
    content.getStyleClass().add("padded");
    getStyleClass().add("report-options");
    setContent(content);
    setFitToWidth(true);
  }

  private void offer(Extra extra, String text, String tip) {
    var box = new CheckBox(text);
    box.setId("extra-" + extra);
    box.setOnAction(_ -> choices.set(extra, box.isSelected()));
    Tips.on(box, tip);
    extras.put(extra, box);
  }

  void show(Report report, Set<ReportSection> available, Choices chosen) {
    checklist.getChildren().clear();
    if (!report.warning().isEmpty()) {
      Label warning = Labels.wrapped(report.warning(), "danger");
      VBox.setMargin(warning, new Insets(0, 0, 10, 0));
      checklist.getChildren().add(warning);
    }
    if (!report.checklist().isEmpty()) {
      checklist.getChildren().add(Labels.line("Maintainers ask for", "strong"));
    }
    report.checklist().forEach((ask, met) -> checklist.getChildren().add(item(ask, met)));
    sections.forEach(
        (section, box) -> {
          Presence.set(box, available.contains(section));
          box.setSelected(!chosen.omitted().contains(section));
        });
    extras.forEach((extra, box) -> box.setSelected(chosen.has(extra)));
    redact.setSelected(!chosen.has(Extra.UNREDACTED));
    showHidden(report.hidden(), chosen);
  }

  private void showHidden(List<Hidden> values, Choices chosen) {
    var rows = hidden.getChildren();
    rows.clear();
    if (chosen.has(Extra.UNREDACTED)) {
      rows.add(Labels.chip("Off: names and secrets are exported", "danger"));
    } else if (values.isEmpty()) {
      rows.add(Labels.wrapped("No name or secret was recognised.", "muted", "small"));
    }
    for (Hidden value : values.subList(0, Math.min(values.size(), MOST_HIDDEN_LISTED))) {
      Label row =
          Labels.line(
              Printable.clip(value.original(), 24) + " → " + value.replacement(), "mono", "small");
      Tips.on(row, value.kind().label() + ": " + value.original());
      rows.add(row);
    }
    if (values.size() > MOST_HIDDEN_LISTED) {
      rows.add(
          Labels.line("and " + (values.size() - MOST_HIDDEN_LISTED) + " more", "muted", "small"));
    }
    int outside =
        shell.session().view().hasCase() ? Exports.outsideFiles(choices.subject()).size() : 0;
    if (outside > 0) {
      String state = chosen.has(Extra.OUTSIDE_FILES) ? " are included." : " are left out.";
      rows.add(
          Labels.wrapped(
              "Results made from " + Plurals.count(outside, "file") + " of yours" + state,
              "small"));
      rows.add(
          Buttons.text(
              "Review…", Feather.ALERT_TRIANGLE, () -> exporter.askAboutOutsideFiles(() -> {})));
    }
  }

  private Node item(Ask ask, boolean met) {
    Label label = Labels.line(ask.label());
    label.setGraphic(
        met ? Icons.of(Feather.CHECK, "success") : Icons.of(Feather.CIRCLE, "warning"));
    label.setAccessibleText(ask.label() + (met ? ": present" : ": missing"));
    HBox row = Bars.row(Bars.grow(label));
    row.getStyleClass().add("ask");
    if (!met) {
      row.getChildren().add(remedy(ask));
    }
    return row;
  }

  private Button remedy(Ask ask) {
    var actions = shell.actions();
    Button button =
        switch (ask) {
          case SYMBOLS -> actions.button(Action.SYMBOLS, "Symbols…");
          case VERSION, COMMAND -> actions.button("paste-into", "Paste It");
          case REPRODUCER -> actions.button(Action.ADD_FILES, "Add…");
          case REDUCED, OTHER_VERSIONS, GUILTY_PASS ->
              actions.button(Action.INVESTIGATE, "Investigate…");
        };
    button.setGraphic(null);
    button.setAccessibleText(button.getText() + " to get " + ask.phrase());
    return button;
  }

  private static Label heading(String text) {
    return Labels.line(text, "strong", "heading");
  }
}
