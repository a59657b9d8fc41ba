package dev.inquest.report.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.ModelTree;
import dev.inquest.cases.PortableCase;
import dev.inquest.cases.Sample;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Frame;
import dev.inquest.model.Span;
import dev.inquest.model.Variable;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.workbench.Exports;
import dev.inquest.workbench.Intake;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is not needed stays behind. No pattern helps here: redaction is off throughout. */
class TrimmingTest {
  private static final Choices PLAIN = Choices.SAFE.with(Extra.UNREDACTED, true);

  private static final List<String> PLANTS =
      List.of(
          "%s",
          "    %s",
          "X=%s",
          "error: %s",
          "Target: %s",
          "$ docker login -p %s",
          "$ cargo login %s",
          "::add-mask::%s",
          "// %s",
          "{\"a\": \"%s\"}",
          "$1 = \"%s\"");

  @TempDir Path folder;

  static Stream<String> logs() throws IOException {
    try (var files = Files.walk(Sample.TEXTS)) {
      return files
          .map(file -> Sample.TEXTS.relativize(file).toString())
          .filter(name -> name.endsWith(".txt"))
          .sorted()
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("logs")
  void noWordOutsideTheSpansLeaves(String name) throws IOException {
    var random = new Random(name.replace('\\', '/').hashCode());
    var lines = new ArrayList<>(Files.readAllLines(Sample.TEXTS.resolve(name)));
    var words = new ArrayList<String>();
    for (int i = 0; i < 12; i++) {
      String word = "planted" + (char) ('a' + i);
      int at = i < 3 ? 0 : i < 6 ? lines.size() : random.nextInt(lines.size());
      if (i < 9) {
        lines.add(at, PLANTS.get(random.nextInt(PLANTS.size())).formatted(word));
      } else {
        lines.set(at, lines.get(at) + " " + word);
      }
      words.add(word);
    }
    String log = String.join("\n", lines) + "\n";
    Case subject = Sample.ofText(log);
    List<Span> spans = ModelTree.all(NeededCommands.only(subject).analysis(), Span.class);
    // A line that is no failure's can still be where its tool's name or version was read.
    String facts = subject.analysis().failures().toString();
    words.removeIf(
        word -> {
          long at = log.substring(0, log.indexOf(word)).getBytes(StandardCharsets.UTF_8).length;
          return spans.stream().anyMatch(s -> s.contains("log.txt", at)) || facts.contains(word);
        });
    assertThat(words).isNotEmpty();
    assertThat(Exported.inEveryForm(subject, PLAIN)).doesNotContain(words);
  }

  @ParameterizedTest
  @MethodSource("logs")
  void everyFrameStillLeadsToItsLine(String name) throws IOException {
    Case subject = Sample.ofFile(name);
    Case shared = shared(subject, PLAIN);
    var log = Intake.document(shared.inputs().getFirst());
    assertThat(ModelTree.all(shared.analysis(), Frame.class))
        .hasSameSizeAs(ModelTree.all(subject.analysis(), Frame.class))
        .filteredOn(frame -> frame.span() != null)
        .allSatisfy(
            frame ->
                assertThat(log.text(Objects.requireNonNull(frame.span())))
                    .isNotBlank()
                    .doesNotContain("left out"));
  }

  @Test
  void eachGapIsMarkedAndWhatLiesBetweenAFailuresPartsIsOne() throws IOException {
    Case subject =
        Sample.ofText(
            """
            USERNAME    esther
            me@box:~$ ./deploy.sh tundra3
            me@box:~$ ./shop --fast  # for esther
            shop: a.c:4: main: Assertion `ok' failed.

            Program received signal SIGABRT, Aborted.
            (gdb) show environment
            PIN=4711
            (gdb) bt
            #0  main () at a.c:4
            make: *** [all] Error 1
            uploading to esther's bucket
            """);
    assertThat(shared(subject, PLAIN).inputs().getFirst().text())
        .isEqualTo(
            """
            [... 2 lines left out ...]
            $ ./shop --fast
            shop: a.c:4: main: Assertion `ok' failed.

            Program received signal SIGABRT, Aborted.
            [... 2 lines left out ...]
            (gdb) bt
            #0  main () at a.c:4
            make: *** [all] Error 1
            [... 1 line left out ...]
            """);
    assertThat(shared(subject, PLAIN.with(Extra.WHOLE_TEXT, true)).inputs().getFirst().text())
        .isEqualTo(subject.inputs().getFirst().text());
  }

  @Test
  void ofABuildsCommandsOnlyThoseOnTheWayToTheFailureLeave() {
    Case subject =
        Sample.ofText(
            """
            $ cmake -DMODE=fast ..
            $ make upload TO=esther
            $ clang -c other.c -DFOR=esther
            $ make check
            %s
            shop: a.c:4: main: Assertion `ok' failed.
            $ make deploy TO=esther
            """
                .formatted("running\n".repeat(100)));
    assertThat(Exported.inEveryForm(subject, PLAIN))
        .contains("-DMODE=fast", "make check")
        .doesNotContain("esther");
  }

  @ParameterizedTest
  @MethodSource("logs")
  void theWholeTextLosesNoWord(String name) throws IOException {
    Case subject = Sample.ofFile(name);
    Choices all = PLAIN.with(Extra.WHOLE_TEXT, true).with(Extra.VALUES, true);
    assertThat(shared(subject, all).inputs().getFirst().text())
        .isEqualToIgnoringWhitespace(subject.inputs().getFirst().text());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#0  0x0000555555555262 in rank (q=0x7fff \"fenella\", n=1) at a.c:4",
        "#0  rank (q=q@entry=0x7fff <buffer> L\"to \\\"fenella\\\"\"..., n=1) at a.c:4",
        "#0  rank (n=1,\n    q=\"fenella\") at a.c:4",
        "#0  rank (n=1) at a.c:4\n  names = {\n   \"a\",\n   \"fenella\"}",
        "#0  rank (q=&quot;fenella&quot;) at a.c:4",
        "  * frame #0: 0x0000555555555262 a`rank(q=@\"fenella\") at a.c:4:1",
      })
  void aDebuggersStringsStayBehind(String frame) {
    Case subject =
        Sample.ofText("Program received signal SIGSEGV, Segmentation fault.\n" + frame + "\n");
    Choices whole = PLAIN.with(Extra.WHOLE_TEXT, true);
    assertThat(Exported.inEveryForm(subject, PLAIN)).contains("rank").doesNotContain("fenella");
    assertThat(Exported.as("case", subject, whole)).doesNotContain("fenella");
    assertThat(Exported.as("case", subject, whole.with(Extra.VALUES, true))).contains("fenella");
  }

  @Test
  void soDoAFramesVariablesAndASecretOneEvenWhenTheyAreChosen() {
    var variables =
        List.of(
            new Variable("q", "char *", "\"fenella\""),
            new Variable("password", "char *", "0x55 \"hunter2\""));
    var frame = Frame.builder().function("rank").variables(variables).build();
    Case subject =
        Sample.of(Sample.crash("Bad").stacks(List.of(CallStack.of("", List.of(frame)))).build());
    assertThat(Exported.inEveryForm(subject, PLAIN)).doesNotContain("fenella", "hunter2");
    assertThat(Exported.as("case", subject, Choices.SAFE.with(Extra.VALUES, true)))
        .contains("fenella")
        .doesNotContain("hunter2");
  }

  @Test
  void exceptThoseThatAreTheMessage() throws IOException {
    Case subject =
        Sample.ofText(
            """
            a: a.c:4: main: Assertion `n > 0 && "empty"' failed.
            Program received signal SIGABRT, Aborted.
            #0  __assert_fail (assertion=0x55 "n > 0 && \\"empty\\"", file=0x56 "a.c") at assert.c:1
            #1  main (name=0x57 "fenella") at a.c:4
            """);
    assertThat(shared(subject, PLAIN).inputs().getFirst().text())
        .contains("assertion=0x55 \"n > 0 && \\\"empty\\\"\", file=0x56 \"a.c\"", "0x57 \"...\"");
  }

  private Case shared(Case subject, Choices choices) throws IOException {
    Path file = folder.resolve("shared.inquest");
    try (var out = Files.newOutputStream(file)) {
      new Exports(subject, choices).writeCase(out);
    }
    return PortableCase.open(file, "id", folder.resolve("files"));
  }
}
