package dev.inquest.ui.report;

import dev.inquest.platform.UserError;
import dev.inquest.report.Report;
import dev.inquest.report.tracker.Site;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.TrackerProjects;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.ButtonType;
import javafx.scene.control.TextField;

/** Opens a tracker's pages in the user's browser. Inquest itself posts nothing. */
final class TrackerPages {
  private final Shell shell;
  private final Exporter exporter;

  TrackerPages(Shell shell, Exporter exporter) {
    this.shell = shell;
    this.exporter = exporter;
  }

  void searchDuplicates() {
    exporter.withNewReport(
        report ->
            withSite(report.tracker(), site -> shell.browse(site.search(report.searchWords()))));
  }

  void newIssue() {
    exporter.withNewReport(report -> withSite(report.tracker(), site -> newIssue(site, report)));
  }

  private void newIssue(Site site, Report report) {
    Site.NewIssue issue = site.newIssue(report.title(), report.body());
    if (issue.filled()) {
      shell.tell("The page is filled in. Nothing is posted until you submit it.");
    } else if (report.fields().isEmpty()) {
      Copying.put(report.body());
      shell.tell(
          "The report does not fit in the page's address. It is on the clipboard: paste it there.");
    } else {
      shell.panes().reveal(PaneSpec.Id.REPORT);
      shell.tell(
          "This form cannot be filled in for you. Copy each field from the menu beside Copy.");
    }
    shell.browse(issue.page());
  }

  private void withSite(Tracker tracker, Consumer<Site> use) {
    if (tracker.projectExample().isEmpty()) {
      open(tracker, "", use);
      return;
    }
    var projects = new TrackerProjects(shell.workspace().folders());
    var field = new TextField(projects.last(tracker));
    field.setId("project-address");
    field.setPrefColumnCount(36);
    var form = new Form().field("Address", field).hint("Such as " + tracker.projectExample());
    var dialog =
        shell
            .dialogs()
            .create(
                "Which " + tracker.name() + " Project?", form, ButtonType.OK, ButtonType.CANCEL);
    dialog
        .getDialogPane()
        .lookupButton(ButtonType.OK)
        .disableProperty()
        .bind(field.textProperty().map(String::isBlank));
    dialog.setOnShown(_ -> Platform.runLater(field::requestFocus));
    dialog.setOnHidden(
        _ -> {
          try {
            if (ButtonType.OK.equals(dialog.getResult())) {
              open(tracker, field.getText(), use);
              projects.remember(tracker, field.getText());
            }
          } catch (UserError e) {
            shell.dialogs().error(e);
          }
        });
    dialog.show();
  }

  private void open(Tracker tracker, String project, Consumer<Site> use) {
    Site site = tracker.site(project);
    if (site == null) {
      shell.tell("Choose a tracker in the Report pane first.");
    } else {
      use.accept(site);
    }
  }
}
