package dev.inquest.ui.issue;

import atlantafx.base.theme.Tweaks;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Case;
import dev.inquest.platform.Plurals;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.report.IssueReport;
import dev.inquest.text.Document;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.IssueBatch;
import dev.inquest.workbench.Reproductions;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Many issues as a table. It stays open beside the window, so that each can be opened in turn. */
final class IssueTableDialog {
  /** {@code commands} are all that may be run for it, the likeliest first. */
  private record Row(String name, Path file, List<String> commands, @Nullable IssueReport report) {
    Row with(IssueReport now) {
      return new Row(name, file, commands, now);
    }

    String status() {
      return report == null ? "not tried" : report.status().replace('-', ' ');
    }

    String verdict() {
      return report != null
          ? report.headline()
          : commands.isEmpty() ? "No code to run" : commands.getFirst();
    }

    String duplicateOf() {
      return report == null ? "" : Objects.requireNonNullElse(report.duplicateOf(), "");
    }
  }

  private final Shell shell;
  private final TableView<Row> table = Tables.create("Issues");
  private final TableColumn<Row, String> duplicates;
  private final Label totals = Labels.line("", "strong");
  private final Label caption = Labels.line("", "muted");
  private final CodeView detail = new CodeView("The issue's commands, or its comment");
  private final Button start =
      Buttons.primary(Buttons.text("Reproduce All", Feather.PLAY, this::ask));
  private final Button stop = Buttons.text("Stop", Feather.SQUARE, this::stop);
  private final Button copyTable;
  private final Button copyComment;
  private final Button open = Buttons.text("Open as a Case", null, this::openChosen);
  private final AtomicReference<@Nullable String> batchId = new AtomicReference<>();
  private Tasks.@Nullable Job job;

  static void open(Shell shell, List<Path> paths) {
    shell
        .tasks()
        .run(
            "Reading the issues",
            progress -> read(paths, progress),
            rows -> new IssueTableDialog(shell).show(rows));
  }

  private static List<Row> read(List<Path> paths, Progress progress) {
    List<Path> files = IssueBatch.files(paths);
    var rows = new ArrayList<Row>();
    for (Path file : files) {
      progress.checkCancelled();
      progress.report("Reading the issues", (double) rows.size() / files.size());
      String name = (paths.size() == 1 ? file.getFileName() : file).toString();
      try {
        List<IssueRecipe> recipes = Issue.read(Document.open(name, file)).recipes();
        rows.add(new Row(name, file, recipes.stream().map(IssueRecipe::line).toList(), null));
      } catch (UserError e) {
        rows.add(
            new Row(name, file, List.of(), new IssueReport(name, null, e.getMessage(), "", null)));
      }
    }
    return rows;
  }

  private IssueTableDialog(Shell shell) {
    this.shell = shell;
    copyTable =
        Buttons.text(
            "Copy the Table",
            Feather.COPY,
            () -> shell.copy(IssueReport.table(reports()), "the table"));
    copyComment =
        Buttons.text(
            "Copy Comment",
            Feather.COPY,
            () ->
                chosen()
                    .map(Row::report)
                    .ifPresent(report -> shell.copy(report.comment(), "the comment")));
    start.setId("reproduce-all");
    open.setId("open-issue");
    totals.setId("issue-totals");
    table.setId("issues");
    table.getStyleClass().remove(Tweaks.EDGE_TO_EDGE);
    table.getSelectionModel().setSelectionMode(SelectionMode.SINGLE);
    Tables.column(table, "Issue", 230, Row::name).setMaxWidth(300);
    Tables.column(table, "Status", 140, Row::status).setMaxWidth(150);
    Tables.column(table, "Command, then verdict", 500, Row::verdict).setMinWidth(520);
    duplicates = Tables.column(table, "Duplicate of", 190, Row::duplicateOf);
    table.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> drawChosen());
    table.setOnMouseClicked(
        click -> {
          if (click.getClickCount() == 2) {
            openChosen();
          }
        });
    detail.area().setWrapText(true);
    detail.setMinHeight(150);
    detail.setPrefHeight(150);
    detail.setStyle("-fx-border-color: -color-border-default;");
  }

  private void show(List<Row> rows) {
    table.getItems().setAll(rows);
    table.getSelectionModel().selectFirst();
    draw();
    var content =
        new VBox(
            8,
            Bars.row(Bars.grow(totals), copyTable, stop, start),
            table,
            Bars.row(Bars.grow(caption), copyComment, open),
            detail);
    VBox.setVgrow(table, Priority.ALWAYS);
    content.setPrefSize(1100, 540);
    var dialog = shell.dialogs().create("Issues", content, ButtonType.CLOSE);
    dialog.initModality(Modality.NONE);
    dialog.setOnHidden(
        _ -> {
          stop();
          if (batchId.get() != null) {
            shell.tell("Closed the table of issues", "Reopen", dialog::show);
          }
        });
    dialog.show();
    table.requestFocus();
  }

  private void ask() {
    SandboxQuestion.ask(shell, this::run);
  }

  private void run(boolean withoutSandbox) {
    if (job != null) {
      return;
    }
    Workspace workspace = shell.workspace();
    var files = new LinkedHashMap<String, Path>();
    table.getItems().forEach(row -> files.put(row.name(), row.file()));
    var request =
        new Reproductions.Request(
            false, withoutSandbox, false, Reproductions.Request.USUAL.limits());
    var listener =
        new IssueBatch.Listener() {
          @Override
          public void finished(IssueReport report) {
            Platform.runLater(() -> take(List.of(report)));
          }
        };
    job =
        shell
            .tasks()
            .run(
                "Trying issues",
                progress -> {
                  var batch = new IssueBatch(workspace, new Reproductions(workspace, List.of()));
                  String stopped = batchId.get();
                  try (Search search =
                      stopped == null
                          ? batch.start(files, request)
                          : Search.open(workspace, stopped)) {
                    batchId.set(search.id());
                    search.follow(progress);
                    return batch.search(search, listener);
                  }
                },
                reports -> {
                  take(reports);
                  sort();
                })
            .whenOver(
                () -> {
                  job = null;
                  draw();
                });
    draw();
  }

  private void stop() {
    if (job != null) {
      job.cancel();
    }
  }

  private void take(List<IssueReport> reports) {
    int selected = table.getSelectionModel().getSelectedIndex();
    Map<String, IssueReport> byName =
        reports.stream().collect(Collectors.toMap(IssueReport::input, report -> report));
    for (int i = 0; i < table.getItems().size(); i++) {
      Row row = table.getItems().get(i);
      IssueReport report = byName.get(row.name());
      if (report != null) {
        table.getItems().set(i, row.with(report));
      }
    }
    table.getSelectionModel().select(selected);
    draw();
  }

  private void sort() {
    FXCollections.sort(
        table.getItems(),
        Comparator.comparing(Row::report, Comparator.nullsLast(IssueReport.MOST_URGENT_FIRST)));
    table.getSelectionModel().selectFirst();
  }

  private List<IssueReport> reports() {
    return table.getItems().stream().flatMap(row -> Stream.ofNullable(row.report())).toList();
  }

  private void draw() {
    List<IssueReport> reports = reports();
    int left = table.getItems().size() - reports.size();
    String all = Plurals.count(table.getItems().size(), "issue");
    totals.setText(
        job == null && batchId.get() == null
            ? all + ". Nothing has been run yet."
            : all
                + ": "
                + IssueReport.totals(reports)
                + (left == 0 ? "" : (reports.isEmpty() ? "" : "; ") + left + " to go"));
    start.setText(batchId.get() == null ? "Reproduce All" : "Resume");
    Presence.set(start, job == null && left > 0);
    Presence.set(stop, job != null);
    duplicates.setVisible(reports.stream().anyMatch(report -> report.duplicateOf() != null));
    Presence.set(copyTable, !reports.isEmpty());
  }

  private void drawChosen() {
    Row row = chosen().orElse(null);
    String comment = row == null || row.report() == null ? "" : row.report().comment();
    caption.setText(
        !comment.isEmpty()
            ? "The comment for this issue"
            : "Tried in turn until one fails: on each version, without a shell, in a sandbox");
    detail.show(
        CodeView.Content.plain(
            !comment.isEmpty() || row == null ? comment : String.join("\n", row.commands())));
    Presence.set(copyComment, !comment.isEmpty());
    open.setDisable(row == null);
  }

  private Optional<Row> chosen() {
    return Optional.ofNullable(table.getSelectionModel().getSelectedItem());
  }

  private void openChosen() {
    var intake = new Intake(shell.workspace());
    chosen()
        .ifPresent(
            row ->
                shell
                    .tasks()
                    .run(
                        "Opening " + row.name(),
                        progress -> {
                          Case opened = intake.open(List.of(row.file()), progress);
                          return Optional.ofNullable(row.report())
                              .map(IssueReport::result)
                              .map(opened::withResult)
                              .orElse(opened);
                        },
                        shell.session()::showNew));
  }
}
