package dev.inquest.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.platform.Folders;
import dev.inquest.platform.UserError;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaseStoreTest {
  private static final Case CRASH = Sample.of(Sample.crash("Bad token", "llvm::verify()").build());

  @TempDir Path home;
  private CaseStore store;
  private Path file;

  @BeforeEach
  void save() {
    store = new CaseStore(Folders.under(home));
    store.save(CRASH, null);
    file = home.resolve("cases").resolve(CRASH.id() + ".json");
  }

  @Test
  void aCaseComesBackAfterARestart() {
    store.remember(CRASH.id());
    var later = new CaseStore(Folders.under(home));
    assertThat(later.remembered().map(later::load)).contains(CRASH);
    assertThat(later.identify(file.toString())).contains(CRASH.id());
  }

  @Test
  void twoCopiesKeepEachOthersWork() {
    var one = new Input("a", Input.Kind.TEXT, null, "a", 1, "");
    var other = new Input("b", Input.Kind.TEXT, null, "b", 1, "");
    store.save(CRASH.withTitle("Renamed").withNotes("first").withInputs(List.of(one)), CRASH);
    Case merged = store.save(CRASH.withNotes("second").withInputs(List.of(other)), CRASH);

    assertThat(merged.title()).isEqualTo("Renamed");
    assertThat(merged.notes()).isEqualTo("second\n\nfirst");
    assertThat(merged.inputs()).containsExactly(one, other);
    assertThat(store.load(CRASH.id())).isEqualTo(merged);
  }

  @Test
  void textsPastedInTwoCopiesBothKeepTheirFailures() {
    Case base = store.save(Case.create("Empty", List.of(), Analysis.EMPTY), null);
    Case first = Sample.ofFile("tools/gdb-bt.txt");
    Case second = Sample.ofFile("tools/gdb-assert.txt");
    store.save(base.withInputs(first.inputs()).withAnalysis(first.analysis()), base);
    Case merged =
        store.save(base.withInputs(second.inputs()).withAnalysis(second.analysis()), base);

    assertThat(merged.inputs())
        .extracting(Input::name, Input::text)
        .containsExactlyInAnyOrder(
            tuple("log.txt", second.inputs().getFirst().text()),
            tuple("log.txt (2)", first.inputs().getFirst().text()));
    assertThat(merged.analysis().failures())
        .extracting(failure -> failure.span().input(), Failure::signature)
        .containsExactly(
            tuple("log.txt", second.analysis().failures().getFirst().signature()),
            tuple("log.txt (2)", first.analysis().failures().getFirst().signature()));
  }

  @Test
  void savesAtTheSameTimeAllCount() {
    IntStream.range(0, 12)
        .parallel()
        .forEach(i -> store.save(CRASH.withSymbolPaths(List.of("/symbols/" + i)), CRASH));
    assertThat(store.load(CRASH.id()).symbolPaths()).hasSize(12);
  }

  @Test
  void aDeleteCanBeUndoneForAMonth() throws IOException {
    Path unpacked = Files.createDirectories(home.resolve("cases/" + CRASH.id() + "/files"));
    store.delete(CRASH.id());
    store.tidy();
    assertThat(store.has(CRASH.id())).isFalse();
    store.restore(CRASH.id());
    assertThat(store.load(CRASH.id())).isEqualTo(CRASH);
    assertThat(unpacked).exists();

    store.delete(CRASH.id());
    Path deleted = home.resolve("cases/deleted").resolve(file.getFileName());
    Files.setLastModifiedTime(deleted, FileTime.fromMillis(0));
    store.tidy();
    assertThat(deleted).doesNotExist();
    assertThat(unpacked).doesNotExist();
  }

  @Test
  void aDamagedCaseIsReportedAndLeftAlone() throws IOException {
    Case other = store.save(CRASH.withId("other"), null);
    String damaged = Files.readString(file).substring(0, 40);
    Files.writeString(file, damaged);

    var index = new CaseIndex(store);
    index.refresh();
    assertThat(index.all()).extracting(CaseSummary::id).containsExactly(other.id());
    assertThat(index.problems()).singleElement().asString().contains(file + " is damaged");
    assertThatThrownBy(() -> store.save(CRASH, CRASH)).hasMessageContaining("damaged");
    assertThat(file).hasContent(damaged);
  }

  @Test
  void aCaseFromANewerReleaseSaysSo() throws IOException {
    Files.writeString(file, "{\"inquestCase\": 99, \"case\": []}");
    assertThatThrownBy(() -> store.load(CRASH.id())).hasMessageContaining("newer release");
  }

  @Test
  void aMissingFieldIsDamage() throws IOException {
    Files.writeString(file, Files.readString(file).replace("\"notes\":\"\",", ""));
    assertThatThrownBy(() -> store.load(CRASH.id())).hasMessageContaining("\"notes\" is missing");
  }

  @Test
  void searchFindsMessagesFunctionsToolsAndNotes() {
    var index = new CaseIndex(store);
    Case other = Sample.of(Sample.crash("Cannot select", "llvm::select()").build());
    store.save(other, null);
    index.refresh();
    assertThat(index.search("BAD token")).extracting(CaseSummary::id).containsExactly(CRASH.id());
    assertThat(index.search("llvm::verify")).hasSize(1);
    assertThat(index.search("clang 19.1")).hasSize(2);
    assertThat(index.search("arm")).isEmpty();

    store.save(other.withNotes("Only on ARM"), other);
    assertThat(index.refresh()).isTrue();
    assertThat(index.search("arm select")).extracting(CaseSummary::id).containsExactly(other.id());
    assertThat(index.refresh()).isFalse();
  }

  @Property(seed = "1", tries = 200)
  void anyNoteComesBack(@ForAll String note) throws IOException {
    Case subject = CRASH.withNotes(note + "\uD83D");
    assertThat(CaseFormat.read(new ByteArrayInputStream(bytes(subject)), "x")).isEqualTo(subject);
  }

  @Property(seed = "1", tries = 500)
  void anyChangedByteIsReadOrReported(@ForAll int where, @ForAll byte value) throws IOException {
    byte[] bytes = bytes(CRASH.withId("fixed"));
    bytes[Math.floorMod(where, bytes.length)] = value;
    try {
      assertThat(CaseSummary.of(CaseFormat.read(new ByteArrayInputStream(bytes), "x"))).isNotNull();
    } catch (UserError e) {
      assertThat(e).hasMessageMatching("(?s)x is (damaged|from a newer release).*");
    }
  }

  private static byte[] bytes(Case subject) throws IOException {
    var out = new ByteArrayOutputStream();
    CaseFormat.write(subject, out);
    return out.toByteArray();
  }
}
