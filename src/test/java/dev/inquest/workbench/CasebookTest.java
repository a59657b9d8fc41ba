package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.cases.CaseStore;
import dev.inquest.cases.PortableCase;
import dev.inquest.cases.Relative;
import dev.inquest.cases.Sample;
import dev.inquest.cli.CliRun;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CasebookTest {
  @TempDir Path home;

  @Test
  void whatCannotBeWrittenIsKeptForLater() throws IOException {
    var book = new Casebook(Folders.under(home));
    Case subject = keep(book, Sample.ofFile("tools/gdb-bt.txt"));
    Path lock = home.resolve("cases/lock");
    Files.delete(lock);
    Files.createDirectory(lock);

    Case edited = subject.withNotes("new");
    book.note(subject, edited);
    assertThatThrownBy(book::flush)
        .isInstanceOf(UserError.class)
        .hasMessageContaining("Cannot save");
    assertThat(new CaseStore(Folders.under(home)).load(subject.id())).isEqualTo(subject);
    assertThat(book.open(subject.id())).isEqualTo(edited);

    Files.delete(lock);
    book.flush();
    assertThat(new CaseStore(Folders.under(home)).load(subject.id())).isEqualTo(edited);
  }

  @Test
  void aSharedCaseDoesNotPassForARunOnThisMachine() throws IOException {
    Case subject =
        Sample.of(
            Sample.crash("Bad")
                .command(Invocation.of(List.of("./theirs")))
                .details(Map.of(Failure.WORKING_FOLDER, home.toString()))
                .build());
    Path file = home.resolve("theirs.inquest");
    try (var out = Files.newOutputStream(file)) {
      PortableCase.write(subject, Map.of(), out);
    }
    Case opened = PortableCase.open(file, "id", home.resolve("files"));
    assertThat(ProgramRun.of(subject.analysis().failures().getFirst())).isPresent();
    assertThat(ProgramRun.of(opened.analysis().failures().getFirst())).isEmpty();
  }

  @Test
  void aDamagedCaseDoesNotHoldUpChangesToOthers() throws IOException {
    var book = new Casebook(Folders.under(home));
    Case damaged = keep(book, Sample.ofText("one"));
    Case sound = keep(book, Sample.ofText("two"));
    Files.writeString(home.resolve("cases/" + damaged.id() + ".json"), "{");
    book.note(damaged.id(), saved -> saved.withNotes("waits"));
    book.note(sound.id(), saved -> saved.withNotes("a result"));

    assertThatThrownBy(book::flush).hasMessageContaining("damaged");
    assertThat(book.open(sound.id()).notes()).isEqualTo("a result");
  }

  @Test
  void knowsABugAgainAndListsSimilarStacks() {
    var book = new Casebook(Folders.under(home));
    String[] stack = {"a::fold()", "a::visit()", "a::walk()", "a::run()"};
    Case same = keep(book, Sample.of(Sample.crash("Operand is not a vector", stack).build()));
    Case similar = keep(book, Sample.of(Sample.crash("Block has no terminator", stack).build()));
    keep(book, Sample.ofFile("tools/gdb-bt.txt"));
    Case fresh = keep(book, Sample.of(Sample.crash("Operand is not a vector", stack).build()));

    List<Relative> found =
        book.relatives(fresh.id(), fresh.analysis().failures().getFirst(), Progress.NONE);
    assertThat(found)
        .extracting(relative -> relative.summary().id())
        .containsExactly(same.id(), similar.id());
    assertThat(found).extracting(Relative::isSameBug).containsExactly(true, false);
    assertThat(found.getFirst().comparison().reason()).contains("Operand is not a vector");
  }

  @Test
  void theCommandLineFindsAndReportsASavedCase() {
    Case saved =
        keep(
            new Casebook(Folders.under(home)),
            Sample.ofFile("tools/gdb-assert.txt").withNotes("only on arm"));
    assertThat(CliRun.of(home, "cases", "ARM").out()).startsWith(saved.id());
    assertThat(CliRun.of(home, "cases", "riscv").out()).isEmpty();
    assertThat(CliRun.of(home, "report", saved.id(), "--notes").out()).contains("only on arm");
  }

  private static Case keep(Casebook book, Case subject) {
    book.note(subject, subject);
    book.flush();
    return subject;
  }
}
