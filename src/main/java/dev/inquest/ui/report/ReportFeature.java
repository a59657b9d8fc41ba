package dev.inquest.ui.report;

import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;

/** Reports and exports in the window. */
public final class ReportFeature implements Feature {
  @Override
  public void install(Shell shell) {
    var choices = new ExportChoices(shell);
    var exporter = new Exporter(shell, choices);
    var pages = new TrackerPages(shell, exporter);
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.REPORT, () -> new ReportPane(shell, choices, exporter, pages)));
    List.of(
            export(
                    "preview-report",
                    100,
                    "Preview Report",
                    () -> shell.panes().reveal(PaneSpec.Id.REPORT))
                .withIcon(Feather.EYE),
            export("copy-report", 110, "Copy Report", exporter::copyReport)
                .withKeys("Shortcut+E")
                .withIcon(Feather.COPY),
            export(Action.COPY_COMMENT, 115, "Copy Comment on the Issue", exporter::copyComment)
                .withKeys("Shortcut+Shift+E")
                .enabledWhen(view -> view.verdict().isPresent()),
            export("save-report", 120, "Save Report…", exporter::saveReport),
            export(
                "search-duplicates",
                200,
                "Search the Tracker for Duplicates",
                pages::searchDuplicates),
            export("new-issue", 210, "Open a New Issue Page", pages::newIssue)
                .withIcon(Feather.EXTERNAL_LINK),
            export("save-html", 300, "Save as HTML…", exporter::saveHtml),
            export("copy-json", 310, "Copy as JSON", exporter::copyJson),
            export("save-json", 320, "Save as JSON…", exporter::saveJson),
            export("save-zip", 400, "Save Report and Reproducer as Zip…", exporter::saveZip)
                .withIcon(Feather.PACKAGE),
            export("save-case", 410, "Save Case to Share…", exporter::saveCase)
                .withKeys("Shortcut+S"))
        .forEach(shell.actions()::add);
  }

  private static Action export(String id, int order, String text, Runnable work) {
    return Action.of(id, Action.Menu.EXPORT, text, work).ordered(order).enabledWhen(View::hasCase);
  }
}
