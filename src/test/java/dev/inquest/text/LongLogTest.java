package dev.inquest.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.model.Analysis;
import dev.inquest.model.Finding;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongLogTest {
  private static final String FILLER =
      "[12/900] Building CXX object lib/core/CMakeFiles/core.dir/parser.cpp.o\n"
          .repeat((int) ParseWindows.READ_WHOLE / 100);

  @Test
  void eachRuleThatBeginsAFailureHasLiteralsThatAnOrdinaryLogLacks() {
    String log =
        """
        [12/900] Building CXX object lib/support/CMakeFiles/signal.dir/ErrorHandling.cpp.o
        /usr/bin/clang++ -O2 -Wfatal-errors -DLLVM_ENABLE_ASSERTIONS=1 -c abort.cpp -o libstack.so.1
        /src/a.cpp:3:7: warning: unused variable 'Result' [-Wunused-variable]
        /src/a.cpp:4:1: error: no matching function for call to 'stack_trace'
        In file included from /usr/include/assert.h:3, in function 'check':
        PASS: Suite :: Transforms/Inline/crash.ll (7 of 9000)
        test signal::handler::panics_on_error ... ok
        -- Performing Test HAVE_BACKTRACE - Failed
        Process completed with exit code 1.
        """
            .toLowerCase(Locale.ROOT);
    assertThat(Dialects.literals())
        .map(LogScan::sought)
        .filteredOn(
            literal -> literal.getBytes(UTF_8).length < LogScan.SHORTEST || log.contains(literal))
        .isEmpty();
  }

  @Test
  void everyCaseHoldsALiteral() {
    assertThat(Cases.in(""))
        .filteredOn(file -> !Cases.failures(Cases.text(file)).isEmpty())
        .filteredOn(
            file ->
                new LogScan(Dialects.literals(), Document.of("log", Cases.text(file)))
                    .blocks(Progress.NONE)
                    .isEmpty())
        .isEmpty();
  }

  @Test
  void crashesDeepInALogReadAsTheyDoAlone() {
    var log = new StringBuilder();
    var alone = new ArrayList<String>();
    for (String name :
        List.of("rustc-ice-short", "opt15-verifier-after-pass", "ld-lld-undefined")) {
      log.append(FILLER).append(Cases.text("tools/" + name));
      alone.addAll(DamageTest.firstLineOfMessage(Cases.text("tools/" + name)));
    }
    assertThat(DamageTest.firstLineOfMessage(log.toString())).isEqualTo(alone);
  }

  @Property(seed = "1", tries = 200)
  void theScanFindsALiteralWhereverItLies(
      @ForAll @IntRange(min = LogScan.SHORTEST, max = 10) int length,
      @ForAll @IntRange(min = 1, max = 65) int block,
      @ForAll @IntRange(min = -14, max = 3) int shift) {
    int at = block * LogScan.BLOCK + shift;
    String text = "x".repeat(at) + "Stack dump".substring(0, length) + "\nStac".repeat(shift & 1);
    var blocks =
        new LogScan(List.of("stack dump".substring(0, length)), Document.of("log", text))
            .blocks(Progress.NONE);
    assertThat(blocks.stream())
        .isNotEmpty()
        .isSubsetOf(
            (at - 1) / LogScan.BLOCK, at / LogScan.BLOCK, (at + length - 1) / LogScan.BLOCK);
  }

  @Test
  void aVeryDeepStackIsReadWhole() {
    String frames =
        IntStream.range(0, 100_000)
            .mapToObj(n -> "#" + n + " 0x4011 in dig (n=" + n + ") at a.c:3\n")
            .collect(Collectors.joining());
    assertThat(
            Cases.failures(
                FILLER
                    + "Program received signal SIGSEGV, Segmentation fault.\n"
                    + frames
                    + FILLER))
        .singleElement()
        .matches(failure -> failure.frames().size() == 100_000);
  }

  @Test
  void aReportThatSpansTwoStretchesIsNotCutInTwo() {
    String report = Cases.text("tools/asan-use-after-free");
    String log = report.repeat((int) (ParseWindows.LONG * 5 / 4 / report.length()));
    assertThat(ParseWindows.of(Document.of("log", log), Progress.NONE)).hasSize(2);
    assertThat(DamageTest.firstLineOfMessage(log)).isEqualTo(DamageTest.firstLineOfMessage(report));
  }

  @Test
  void saysWhenThereWereTooManyFailures() {
    Analysis analysis =
        Cases.analysis(
            IntStream.rangeClosed(0, TextReader.MOST_FAILURES)
                .mapToObj(n -> "a.c:" + (n + 1) + ":1: runtime error: shift " + n + "\n")
                .collect(Collectors.joining()));
    assertThat(analysis.failures()).hasSize(TextReader.MOST_FAILURES);
    assertThat(analysis.findings()).extracting(Finding::id).containsExactly("too-many-failures");
  }

  @Test
  void canBeCancelledAfterItHasReportedProgress() {
    var progress =
        new Progress() {
          volatile boolean reported;

          @Override
          public void report(String activity, double fraction) {
            reported = true;
          }

          @Override
          public boolean cancelled() {
            return reported;
          }
        };
    assertThatThrownBy(() -> TextReader.read(Document.of("log", FILLER + FILLER), progress))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void refusesAFileOverTheLimit(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("huge.log");
    try (var channel =
        Files.newByteChannel(
            file,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE)) {
      channel.position(Document.SIZE_LIMIT).write(ByteBuffer.wrap("\n".getBytes(UTF_8)));
    }
    assertThatThrownBy(() -> Document.open("log", file))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("16 GiB");
  }
}
