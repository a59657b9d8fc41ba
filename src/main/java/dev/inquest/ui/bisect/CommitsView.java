package dev.inquest.ui.bisect;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Suspects or candidates in a table, or the culprit's message, beside the diff. */
final class CommitsView extends SplitPane {
  record Row(Commit commit, String note) {}

  private record Diff(CodeView.Content content, int focus) {}

  private final Shell shell;
  private final Tasks.Latest loading;
  private final TableView<Row> table;
  private final ScrollPane message = new ScrollPane();
  private final CodeView code = new CodeView("The commit's diff");
  private Function<Commit, String> diffs = _ -> "";
  private List<Row> rows = List.of();

  CommitsView(Shell shell, String name, String noteTitle) {
    this.shell = shell;
    loading = shell.tasks().latest();
    table = Tables.create(name);
    table.setPlaceholder(
        Labels.wrapped("Nothing in the failure points to a commit, so all count alike.", "muted"));
    Tables.column(table, "Commit", 105, row -> row.commit.shortHash(), "mono").setMinWidth(105);
    Tables.column(table, "Subject", 220, row -> row.commit.subject());
    Tables.column(table, noteTitle, 290, Row::note, "muted");
    table
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, row) -> {
              if (row != null) {
                showDiff(row.commit);
              }
            });
    message.setFitToWidth(true);
    code.setId("commit-diff");
    getItems().addAll(table, code);
  }

  /** {@code source} gives a commit's diff, and is called off the UI thread. */
  void show(List<Row> shown, boolean culprit, Function<Commit, String> source) {
    diffs = source;
    Node left = culprit ? message : table;
    if (shown.equals(rows) && getItems().getFirst().equals(left)) {
      return;
    }
    rows = shown;
    getItems().set(0, left);
    setDividerPositions(culprit ? 0.4 : 0.52);
    loading.cancel();
    code.show(CodeView.Content.plain(""));
    table.getItems().setAll(shown);
    table.getSelectionModel().selectFirst();
    if (culprit) {
      message.setContent(describe(shown.getFirst().commit));
    }
  }

  private Node describe(Commit commit) {
    String facts =
        commit.author()
            + ", "
            + LocalDate.ofInstant(commit.time(), ZoneId.systemDefault())
            + (commit.pullRequest() == null ? "" : ", pull request " + commit.pullRequest());
    var box =
        new VBox(
            Labels.selectable(commit.subject(), "strong"),
            Bars.row(
                Labels.line(commit.shortHash(), "mono"),
                Buttons.icon(
                    "Copy the hash", Feather.COPY, () -> shell.copy(commit.hash(), "the hash")),
                Bars.grow(Labels.line(facts, "muted"))));
    box.setId("culprit");
    box.getStyleClass().add("padded");
    View view = shell.session().view();
    Failure failure = view.failure();
    Integer blame = failure == null ? null : failure.blame();
    if (failure != null && blame != null) {
      Frame frame = failure.frames().get(blame);
      String place = frame.location() == null ? "" : " at " + frame.location().brief();
      var link = new Hyperlink(Demangler.shortForm(frame.label()) + place);
      int index = view.selection().failure();
      link.setMnemonicParsing(false);
      link.setOnAction(
          _ -> {
            shell.session().selectFrame(index, 0, blame);
            shell.panes().makeRoom(PaneSpec.Area.DETAIL);
          });
      box.getChildren().add(Bars.row(Labels.chip("blamed frame", "accent"), link));
    }
    String[] paragraphs = commit.message().split("\\R\\s*\\R", 2);
    if (paragraphs.length > 1) {
      box.getChildren().add(Labels.selectable(Printable.clip(paragraphs[1], 8_000)));
    }
    return box;
  }

  private void showDiff(Commit commit) {
    Failure failure = shell.session().view().failure();
    Location place = failure == null ? null : failure.blamedLocation();
    Function<Commit, String> source = diffs;
    loading.run(
        _ -> {
          List<String> lines = source.apply(commit).lines().limit(DiffText.LINE_LIMIT).toList();
          return new Diff(
              CodeView.Content.of(DiffText.styled(lines)), DiffText.nearest(lines, place));
        },
        diff -> {
          code.show(diff.content);
          if (diff.focus >= 0) {
            code.mark(diff.focus, diff.focus + 1);
            code.reveal(diff.focus);
          }
        });
  }
}
