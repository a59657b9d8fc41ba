package dev.inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.workbench.Casebook;
import dev.inquest.workbench.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverlappingWorkTest extends WindowTestBase {
  @TempDir Path folder;

  private Path copy(Sample sample, String name) throws IOException {
    Path file = sample.unpack(shell.workspace()).getFirst().resolveSibling(name);
    return Files.copy(file, Files.createTempDirectory(folder, "").resolve(name));
  }

  @Test
  void addsThatOverlapAreAllKeptWithWhatWasTypedMeanwhile() throws IOException {
    open(copy(Sample.ASAN, "asan.txt"));
    Path link = copy(Sample.LINK, "link-error.txt");
    Path panic = copy(Sample.RUSTC, "rustc-ice.txt");

    interact(
        () -> {
          shell.opener().add(List.of(link));
          shell.opener().add(List.of(panic));
          shell
              .session()
              .update(
                  shell.session().view().caseId(), now -> now.withNotes("mine").withTitle("Named"));
        });
    settle();

    Case subject = view().current();
    assertThat(subject.inputs())
        .extracting(Input::name)
        .containsExactlyInAnyOrder("asan.txt", "link-error.txt", "rustc-ice.txt");
    assertThat(subject.analysis().failures()).hasSize(3);
    assertThat(List.of(subject.title(), subject.notes())).containsExactly("Named", "mine");
  }

  @Test
  void theyAreKeptWhenTheCaseIsClosedBeforeTheyEnd() throws IOException {
    open(copy(Sample.ASAN, "asan.txt"));
    String id = view().caseId();
    Path link = copy(Sample.LINK, "link-error.txt");
    Path panic = copy(Sample.RUSTC, "rustc-ice.txt");

    interact(
        () -> {
          shell.opener().add(List.of(link));
          shell.opener().add(List.of(panic));
          shell.session().close();
        });

    var book = new Casebook(shell.workspace().folders());
    await("both are saved", () -> book.open(id).inputs().size() == 3);
  }

  @Test
  void symbolsThatComeWithOtherInputAreKeptAndRenameTheCase() throws IOException {
    open(copy(Sample.MINIDUMP, "shop.dmp"));
    assertThat(view().current().title()).contains("shop.exe+0x");
    Path program = copy(Sample.MINIDUMP, "shop.exe");
    Path symbols = copy(Sample.MINIDUMP, "shop.pdb");
    Path log = copy(Sample.LINK, "link-error.txt");

    interact(
        () -> {
          shell.opener().open(List.of(program, symbols));
          shell.opener().add(List.of(log));
          shell.actions().run("symbols-again");
        });
    settle();

    assertThat(view().current().symbolPaths()).contains(symbols.toString());
    assertThat(view().analysis().failures()).hasSize(2);
    assertThat(ask(shell.stage()::getTitle)).startsWith("shop.exe crashed in shop::priceOf");
  }
}
