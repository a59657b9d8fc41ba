package dev.inquest.workbench;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.RealTools;
import dev.inquest.archive.Archives;
import dev.inquest.dump.DumpFixtures;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Input.Kind;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntakeTest {
  private static final String PANIC = "thread 'main' panicked at src/main.rs:2:5:\nboom\n";
  private static final String IR = "define i32 @f() {\n  ret i32 0\n}\n";

  @TempDir Path home;
  @TempDir Path folder;

  @Test
  void kindIsToldFromContentNotName() throws IOException {
    Case subject =
        open(
            write("a.dmp", PANIC.getBytes(UTF_16)),
            write("b.txt", shop("shop.dmp")),
            write("c.log", shop("shop.exe")),
            write("d", IR.getBytes(UTF_8)),
            write("e.zip", new byte[100]),
            write("f", new byte[0]));

    assertThat(subject.inputs())
        .extracting(Input::kind)
        .containsExactly(Kind.TEXT, Kind.DUMP, Kind.BINARY, Kind.IR, Kind.UNKNOWN, Kind.TEXT);
    assertThat(subject.inputs().getLast().summary()).isEqualTo("Empty");
    assertThat(subject.analysis().failures()).hasSize(2);
  }

  @Test
  void dumpExeAndPdbInNestedArchivesAreOneCase() throws IOException {
    byte[] symbols =
        Archives.zip(Map.of("bin/shop.exe", shop("shop.exe"), "pdb/shop.pdb", shop("shop.pdb")));
    byte[] all = Archives.tar(Map.of("crash/shop.dmp", shop("shop.dmp"), "symbols.zip", symbols));
    Case subject = open(write("report.tgz", Archives.compress("gz", all)));

    assertThat(subject.inputs())
        .extracting(Input::kind)
        .containsExactly(Kind.CONTAINER, Kind.DUMP, Kind.BINARY, Kind.BINARY);
    assertThat(subject.analysis().failures().getFirst().blamedFrame())
        .extracting(Frame::function)
        .asString()
        .contains("priceOf");
  }

  @Test
  void eitherHalfOfAReproducerBringsTheOtherAndNothingRuns() throws IOException {
    String text =
        "# Crash reproducer for clang version 19.1.7\ntouch "
            + folder.resolve("ran")
            + "\n \"/usr/bin/clang\" \"-cc1\" \"-O2\" \"-x\" \"c\" \"a-1b2c3d.c\"\n";
    Path script = write("a-1b2c3d.sh", text.getBytes(UTF_8));
    Path source = write("a-1b2c3d.c", "int f(void);\n".getBytes(UTF_8));

    for (Case subject : List.of(open(script), open(source), open(script, source))) {
      assertThat(subject.inputs())
          .extracting(Input::kind)
          .containsExactlyInAnyOrder(Kind.SCRIPT, Kind.SOURCE);
      assertThat(subject.analysis().commands())
          .singleElement()
          .matches(command -> command.arguments().contains("-cc1"));
    }
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void aReproducersCommentsGiveNoFindings() {
    Case subject = open(Path.of("src/test/resources/compiler/manifest-28f7c2.sh"));

    assertThat(subject.analysis().commands()).hasSize(1);
    assertThat(subject.analysis().findings()).isEmpty();
  }

  @Test
  void bitcodeIsReadAsIr() throws IOException {
    write("f.ll", IR.getBytes(UTF_8));
    RealTools.run(folder, RealTools.need("llvm-as-19", "llvm-as"), "f.ll", "-o", "module");
    Input input = open(folder.resolve("module")).inputs().getFirst();

    assertThat(input.kind()).isEqualTo(Kind.IR);
    assertThat(input.text()).contains("define i32 @f()");
  }

  @Test
  void textOutlivesItsFileAndSpansFitItDespiteBrokenEncoding() throws IOException {
    Path log = write("log", new byte[] {(byte) 0xe9, (byte) 0xe9, '\n'});
    Files.writeString(log, PANIC, StandardOpenOption.APPEND);
    Case subject = open(log);
    Files.delete(log);

    Failure failure = subject.analysis().failures().getFirst();
    assertThat(
            Intake.document(subject.inputs().getFirst())
                .text(Objects.requireNonNull(failure.span())))
        .startsWith("thread 'main'");
  }

  @Test
  void largePasteAndPipedDumpAreKeptAsFiles() throws IOException {
    Intake intake = DumpFixtures.intake(home);
    Case pasted = intake.paste("building\n".repeat(200_000) + PANIC, Progress.NONE);
    Case piped = intake.read("stdin", new ByteArrayInputStream(shop("shop.dmp")), Progress.NONE);

    for (Case subject : List.of(pasted, piped)) {
      assertThat(subject.analysis().failures()).hasSize(1);
      assertThat(subject.inputs().getFirst().path()).startsWith(home.toString());
    }
  }

  @Test
  void unrelatedTextIsKeptAndRepliesGetNamesOfTheirOwn() {
    Intake intake = DumpFixtures.intake(home);
    Case subject = intake.addText(intake.paste("Any news?", Progress.NONE), PANIC, Progress.NONE);

    assertThat(subject.inputs())
        .extracting(Input::name)
        .containsExactly("Pasted text", "Pasted text (2)");
    assertThat(subject.inputs().getFirst().text()).isEqualTo("Any news?");
    assertThat(subject.inputs())
        .extracting(Input::summary)
        .containsExactly("Text with no failure", "Text with 1 failure");
    assertThat(subject.title()).isNotEqualTo("Pasted text");
  }

  @Test
  void aDropJoinsTheOpenCaseUnlessItHasAFailureOfItsOwn() throws IOException {
    Intake intake = DumpFixtures.intake(home);
    Case current = open(write("crash", shop("shop.dmp")));
    Path symbols =
        write(
            "symbols.zip",
            Archives.zip(Map.of("shop.exe", shop("shop.exe"), "shop.pdb", shop("shop.pdb"))));

    Case joined = intake.openOrAdd(current, List.of(symbols), Progress.NONE);
    assertThat(joined.id()).isEqualTo(current.id());
    assertThat(joined.analysis().failures().getFirst().frames().getFirst().function())
        .contains("priceOf");
    assertThat(joined.inputs().getLast().path()).contains(current.id());
    assertThat(
            intake
                .openOrAdd(current, List.of(write("log", PANIC.getBytes(UTF_8))), Progress.NONE)
                .id())
        .isNotEqualTo(current.id());
  }

  @Test
  void aBuildTreeIsSearchedNotListed() throws IOException {
    Files.createDirectory(folder.resolve("obj"));
    for (int i = 0; i < 600; i++) {
      write("obj/" + i + ".d", new byte[] {'x'});
    }
    write("build.log", PANIC.getBytes(UTF_8));
    write("Makefile", new byte[] {'x'});
    Case subject = open(folder);

    assertThat(subject.inputs()).extracting(Input::kind).containsExactly(Kind.CONTAINER, Kind.TEXT);
    assertThat(subject.symbolPaths()).containsExactly(folder.toString());
  }

  @Test
  void oneBadFileCostsOnlyItself() throws IOException {
    Path bad = write("bad.dmp", Arrays.copyOf(shop("shop.dmp"), 40));
    Case subject = open(bad, write("log", PANIC.getBytes(UTF_8)));

    assertThat(subject.inputs().getFirst().summary())
        .startsWith("Not opened")
        .contains("cut short");
    assertThat(subject.analysis().failures()).hasSize(1);
    assertThatThrownBy(() -> open(folder.resolve("absent")))
        .isInstanceOf(UserError.class)
        .hasMessageEndingWith("no such file");
  }

  private static byte[] shop(String name) throws IOException {
    return Files.readAllBytes(DumpFixtures.SHOP.resolve(name));
  }

  private Path write(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), content);
  }

  private Case open(Path... files) {
    return DumpFixtures.open(home, files);
  }
}
