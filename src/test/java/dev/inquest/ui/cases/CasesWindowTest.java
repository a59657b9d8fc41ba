package dev.inquest.ui.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.CaseStore;
import dev.inquest.cases.Sample;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.platform.Folders;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.shell.PaneSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CasesWindowTest extends WindowTestBase {
  @Test
  void casesAreKeptFoundKnownAgainAndUndeleted() throws IOException {
    var store = new CaseStore(Folders.under(home));
    paste(text("gdb-assert"));
    String first = Objects.requireNonNull(view().caseId());
    interact(() -> shell.panes().reveal(PaneSpec.Id.NOTES));
    type("#notes", "flaky on arm");
    await("the note is saved", () -> store.load(first).notes().equals("flaky on arm"));

    interact(shell.session()::close);
    paste(text("ld-lld-undefined"));
    paste(text("ld-bfd-undefined"));
    assertThat(ask(() -> shell.notice().get().text())).startsWith("Seen before");
    assertThat(lookup("#similar").queryListView().getItems()).hasSize(1);
    assertThat(listed()).isEqualTo(3);

    type("#case-search", "flaky");
    assertThat(listed()).isEqualTo(1);
    clickOn("#case-search").push(KeyCode.ENTER);
    settle();
    assertThat(view().caseId()).isEqualTo(first);

    push(KeyCode.DELETE);
    settle();
    assertThat(store.has(first)).isFalse();
    run("undo-delete");
    assertThat(view().caseId()).isEqualTo(first);
    assertThat(store.remembered()).contains(first);
  }

  @Test
  void theLastCaseComesBackThoughItsFileIsGone() {
    var store = new CaseStore(Folders.under(home));
    settle();
    Case saved = Sample.ofFile("tools/gdb-bt.txt");
    var input = saved.inputs().getFirst();
    var gone =
        new Input(
            input.name(), input.kind(), home.resolve("gone.log").toString(), null, 1 << 30, "");
    store.save(saved.withInputs(List.of(gone)), null);
    store.remember(saved.id());

    interact(() -> shell.opener().start(List.of()));
    settle();
    assertThat(view().analysis()).isEqualTo(saved.analysis());
    assertThat(listWindows()).hasSize(1);
  }

  @Test
  void aFolderOfLogsIsSortedByBug(@TempDir Path logs) throws IOException {
    for (String name : List.of("ld-bfd-undefined", "ld-lld-undefined", "gdb-assert")) {
      Files.writeString(logs.resolve(name), text(name));
    }
    open(logs);
    assertThat(lookup("#bugs").queryTableView().getItems()).hasSize(2);
    assertThat(lookup("#bug-files").queryListView().getItems()).hasSize(2);
    interact(() -> lookup("Open as a Case").queryButton().fire());
    settle();
    assertThat(view().hasFailure()).isTrue();
  }

  private void type(String field, String text) {
    interact(() -> lookup(field).<TextInputControl>query().setText(text));
    settle();
  }

  private int listed() {
    return ask(() -> lookup("#cases").queryListView().getItems().size());
  }

  private static String text(String name) throws IOException {
    return Files.readString(Sample.TEXTS.resolve("tools/" + name + ".txt"));
  }
}
