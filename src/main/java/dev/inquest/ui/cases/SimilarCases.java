package dev.inquest.ui.cases;

import dev.inquest.cases.Relative;
import dev.inquest.model.Failure;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Looks for the selected failure in the other cases, and speaks up if a new one is known. */
final class SimilarCases {
  private final Shell shell;
  private final SavedCases cases;
  private final Tasks.Latest searching;
  private final ObservableList<Relative> found = FXCollections.observableArrayList();
  private @Nullable String newCase;

  SimilarCases(Shell shell, SavedCases cases) {
    this.shell = shell;
    this.cases = cases;
    searching = shell.tasks().latest();
    shell.session().onNewInput(made -> newCase = made.id());
    shell
        .session()
        .onChange(
            (before, now) -> {
              if (now.differs(before, View::failure)) {
                search(now);
              }
            });
  }

  ObservableList<Relative> found() {
    return found;
  }

  private void search(View view) {
    Failure failure = view.failure();
    String id = view.caseId();
    searching.cancel();
    if (!found.isEmpty()) {
      show(List.of());
    }
    if (failure != null && id != null) {
      searching.run(
          progress -> cases.book().relatives(id, failure, progress),
          relatives -> {
            show(relatives);
            if (id.equals(newCase) && !relatives.isEmpty() && relatives.getFirst().isSameBug()) {
              announce(relatives.getFirst());
            }
            newCase = null;
          });
    }
  }

  private void show(List<Relative> relatives) {
    found.setAll(relatives);
    shell.panes().refresh();
  }

  private void announce(Relative same) {
    shell.panes().reveal(PaneSpec.Id.SIMILAR);
    shell.tell(
        "Seen before, in “" + Printable.clip(same.summary().title(), 60) + "”",
        "Open that case",
        () -> cases.open(same.summary().id()));
  }
}
