package dev.inquest.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextReaderTest {
  static List<String> harmless() {
    return List.of(
        Cases.text(Path.of("src/test/resources/cases/no-failure.texts")).split("\\R=====\\R", -1));
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void findsNothingInProseAndOrdinaryLogs(String text) {
    assertThat(Cases.failures(text)).isEmpty();
    assertThat(Cases.analysis(text).commands()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void spansPointIntoTheTextAsItWasGiven(Damage damage) {
    var document =
        Document.of("text", "naïve ☃\n" + damage.apply(Cases.text("tools/asan-gcc-segv")));
    Failure failure = TextReader.read(document, Progress.NONE).analysis().failures().getFirst();
    Frame frame = failure.frames().get(6);
    assertThat(document.text(frame.span()))
        .contains("0x55c588357138")
        .doesNotContain("run_shop", "0x7f001d046249");
    assertThat(failure.span().contains("text", frame.span().start())).isTrue();
  }

  @Test
  void opensUtf16AsPowerShellSavesIt(@TempDir Path folder) throws IOException {
    String text = Cases.text("tools/gcc-ice-pass");
    Path file = Files.write(folder.resolve("log"), ("\ufeff" + text).getBytes(UTF_16LE));
    for (Document document :
        List.of(Document.open("log", file), Document.of("log", text.getBytes(UTF_16)))) {
      assertThat(document.text(0, document.size())).isEqualTo(text);
    }
  }

  @Test
  void sortsTheRestIntoCommandsAndProse() {
    String text =
        """
        1.0 works, 1.1 does not.
        $ clang -O2 \\
            -c a.c
        LLVM ERROR: adrift
        $ clang -O2 -c a.c
        """;
    Reading reading = TextReader.read(Document.of("text", text), Progress.NONE);
    assertThat(reading.prose())
        .extracting(Excerpt::text)
        .containsExactly("1.0 works, 1.1 does not.");
    assertThat(reading.analysis().commands())
        .extracting(Invocation::words)
        .containsExactly(List.of("clang", "-O2", "-c", "a.c"));
    Failure failure = reading.analysis().failures().getFirst();
    assertThat(failure.command()).isEqualTo(reading.analysis().commands().getFirst());
    assertThat(failure.tool().name()).isEqualTo("clang");
  }

  @Test
  void aReportThatIsQuotedAgainIsStillOne() {
    for (Path file : Cases.in("tools")) {
      String text = Cases.text(file);
      assertThat(
              DamageTest.firstLineOfMessage(
                  text + "\nI see the same:\n\n" + Damage.QUOTING.apply(text)))
          .as("%s", file)
          .isEqualTo(DamageTest.firstLineOfMessage(text));
    }
  }

  @Test
  void aLineThatHappensToFillATerminalIsNotJoinedToTheNext() {
    String header = "thread 'main' panicked at " + "a".repeat(45) + ".rs:57:9:";
    assertThat(header).hasSize(80);
    assertThat(Cases.failures(header + "\nadrift\n").getFirst().span().end()).isEqualTo(87);
  }

  @Property(seed = "1", tries = 400)
  void linesOfAnyReportsCutAndMixedAreReadWithSpansInsideTheText(@ForAll long seed) {
    var random = new Random(seed);
    List<Path> files = Cases.in("");
    var lines = new ArrayList<String>();
    for (int count = 0; count < 3; count++) {
      for (String line : Cases.text(files.get(random.nextInt(files.size()))).lines().toList()) {
        int cut = random.nextInt(line.length() + 1);
        lines.add(
            switch (random.nextInt(6)) {
              case 0 -> line.substring(0, cut);
              case 1 -> line.substring(cut);
              case 2 -> line.replaceAll("\\d+", "$0$0$0");
              default -> line;
            });
      }
    }
    Collections.rotate(lines, random.nextInt(lines.size()));
    Collections.shuffle(lines.subList(0, random.nextInt(lines.size())), random);
    var document = Document.of("text", String.join("\n", lines));
    for (Failure failure : TextReader.read(document, Progress.NONE).analysis().failures()) {
      assertThat(failure.span().end()).isBetween(failure.span().start(), document.size());
      assertThat(failure.stacks()).noneMatch(stack -> stack.frames().isEmpty());
    }
  }
}
