package dev.inquest.dump;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.binary.Bytes;
import dev.inquest.debugger.Debugger;
import dev.inquest.debugger.Watch;
import dev.inquest.debugger.Watched;
import dev.inquest.dump.Causes.Build;
import dev.inquest.model.Analysis;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Invocation;
import dev.inquest.model.Location;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.report.Choices;
import dev.inquest.report.Report;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.triage.Headline;
import dev.inquest.triage.diagnosis.ThreadStates;
import dev.inquest.workbench.Exports;
import dev.inquest.workbench.Sources;
import dev.inquest.workbench.Symbolication;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class CausesTest {
  @TempDir static Path home;

  private static Case open(Build build, String way) {
    return DumpFixtures.open(home, Causes.core(build, way));
  }

  private static Failure failure(Build build, String way) {
    return open(build, way).analysis().failures().getFirst();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          GCC    | own-what          | 'QuotaError': quota of own-what is used up, and this text is long
          GCC    | no-value          | 'std::bad_optional_access': bad optional access
          GCC    | literal           | 'char const*': plain words
          GCC    | int               | an instance of 'int'
          GCC    | rethrown          | 'std::length_error': too long
          GCC    | nested            | 'std::logic_error': second
          GCC    | abort-in-catch    | Aborted
          LIBCXX | own-what          | type QuotaError: quota of own-what is used up, and this text is long
          LIBCXX | short-what        | type QuotaError: full
          LIBCXX | noexcept          | type std::out_of_range: vector
          LIBCXX | rethrown          | type std::length_error: too long
          """)
  void anUncaughtExceptionIsReadFromMemory(Build build, String way, String ending) {
    assertThat(failure(build, way).message()).endsWith(ending);
  }

  @Test
  void anExceptionThatWasCaughtAndFreedIsNotMentioned() {
    assertThat(failure(Build.GCC, "abort-after-catch").details())
        .doesNotContainKey("Last exception");
    assertThat(failure(Build.GCC, "abort-in-catch").details())
        .containsEntry("Last exception", "std::runtime_error: first");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          null-field | deposit | Write to a field at offset 0x40 of a null pointer (SIGSEGV)
          handled    | deposit | Write to a field at offset 0x40 of a null pointer (SIGSEGV)
          null-call  | notify  | Call through a null pointer (SIGSEGV)
          wild       | pick    | Read at the bad address 0x4141414141414141, from rdi = 0x4141414141414141 (SIGSEGV)
          divide     | share   | Division by zero (SIGFPE)
          """)
  void theHeadlineGivesTheDiagnosis(String way, String function, String diagnosis) {
    Headline headline = Headline.of(failure(Build.GCC, way));
    assertThat(headline.title()).contains(function);
    assertThat(headline.message()).isEqualTo(diagnosis);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              three-locks | deadlock | mix, stir and pour wait for each other | waits for read-write lock index_lock
              join-cycle  | deadlock | main and borrow wait for each other    | to end
              relock      | deadlock | a lock that its own thread holds       | mutex red
              abandoned   | waiting  | mutex red                              | which has ended
              slow-holder | waiting  | in listen_for_orders                   | waits to read from descriptor
              fifo        | waiting  | in main                                | is blocked
          timed       | waiting  | in be_patient                          | with a time limit
          """)
  void onlyACycleIsADeadlock(String way, String id, String first, String second) {
    Analysis analysis = open(Build.GCC, way).analysis();
    assertThat(analysis.failures().getFirst().kind()).isEqualTo(Failure.Kind.HANG);
    assertThat(analysis.findings()).extracting(Finding::id).containsExactly(id);
    assertThat(analysis.findings().getFirst().message()).contains(first, second);
  }

  @Test
  void anIdleThreadWaitsOnACondition() {
    Failure failure = failure(Build.GCC, "slow-holder");
    assertThat(IntStream.range(0, 3).mapToObj(new ThreadStates(failure)::doing))
        .contains("waits on a condition");
  }

  @Test
  void aDumpAndTheLogOfItsDeathAreOneFailure(@TempDir Path folder) throws IOException {
    String log =
        """
        terminate called after throwing an instance of 'std::logic_error'
          what():  second
        Aborted (core dumped)
        """;
    Path core = Causes.core(Build.GCC, "nested");
    Path same = Files.writeString(folder.resolve("same.log"), log);
    Path other = Files.writeString(folder.resolve("other.log"), log.replace("second", "third"));
    assertThat(DumpFixtures.open(home, same, core).analysis().failures())
        .singleElement()
        .matches(failure -> !failure.frames().isEmpty());
    assertThat(DumpFixtures.open(home, other, core).analysis().failures()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nested      | 'std::logic_error': second
          null-field  | field at offset 0x40
          three-locks | No crash is recorded
          """,
      quoteCharacter = '"')
  void aReportSaysTheMessageOnceAndReadsBack(String way, String message) {
    Case subject = open(Build.GCC, way).withTitle("Ledger dies at night");
    Failure failure = subject.analysis().failures().getFirst();
    Report report = new Exports(subject, Choices.SAFE).report(Trackers.GITHUB);
    assertThat(report.title()).startsWith("Ledger dies at night: ");
    assertThat(report.text().substring(report.text().indexOf('\n')))
        .containsOnlyOnce(message)
        .contains(
            "Source line     causes.cpp:", "build id `" + failure.modules().getFirst().codeId());
    assertThat(DumpFixtures.intake(home).paste(report.text(), Progress.NONE).analysis().failures())
        .extracting(Failure::kind, Failure::signature)
        .containsExactly(Tuple.tuple(failure.kind(), failure.signature()));
  }

  @Test
  void theSourceIsFoundWhereItWasBuilt() {
    Case subject = open(Build.GCC, "null-field");
    Failure failure = subject.analysis().failures().getFirst();
    Location place = failure.blamedLocation();
    assertThat(
            new Sources()
                .find(Settings.DEFAULTS, subject, failure, place)
                .orElseThrow()
                .lines()
                .get(place.line() - 1))
        .contains("account->balance = amount");

    // A report's text may name any file.
    Case pasted =
        DumpFixtures.intake(home)
            .paste(
                "Program received signal SIGSEGV, Segmentation fault.\n#0  0x1000 in f () at "
                    + place
                    + "\n",
                Progress.NONE);
    assertThat(
            new Sources()
                .find(Settings.DEFAULTS, pasted, pasted.analysis().failures().getFirst(), place))
        .isEmpty();
  }

  /** Words of the thread's stack and of the heap are overwritten, where the searches look. */
  @ParameterizedTest
  @CsvSource({"own-what", "three-locks"})
  void damagedMemoryGivesWhatIsLeft(String way) throws IOException {
    byte[] sound = Files.readAllBytes(Causes.core(Build.GCC, way));
    var finder =
        Symbolication.finder(DumpFixtures.workspace(home), List.of(), List.of(), Progress.NONE);
    var words = ByteBuffer.wrap(sound).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    int[] pointers =
        IntStream.range(2048, words.limit() - 4096)
            .filter(i -> words.get(i) >>> 44 == 5 || words.get(i) >>> 44 == 7)
            .toArray();
    var random = new Random(19);
    for (int round = 0; round < 40; round++) {
      for (int i = 0; i < pointers.length / 100; i++) {
        words.put(
            pointers[random.nextInt(pointers.length)],
            random.nextBoolean()
                ? random.nextLong()
                : words.get(pointers[random.nextInt(pointers.length)]));
      }
      Dump dump = Dump.of(Bytes.of(sound));
      DumpedProcess process = dump.with(finder, Progress.NONE);
      assertThat(process.explained(dump.failure()).message()).isNotEmpty();
      CallStack first = process.stacks().getFirst();
      assertThat(process.state(process.frameState(first, 0).orElseThrow()).registers())
          .isNotEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          let rows = vec![1]; println!("{}", rows[std::env::args().count() + 6]); | index out of bounds: the len is 1 but the index is 7
          panic!("plain words");                                                 | plain words
          std::process::abort();                                                 | Aborted
          """)
  void aPanicOfAStrippedProgramGivesItsMessage(String body, String message, @TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("p.rs"), "fn main() { " + body + " }");
    RealTools.run(folder, RealTools.need("rustc"), "-Cpanic=abort", "-Cstrip=symbols", "p.rs");
    Watched watched =
        new Watch(Invocation.of(List.of("./p")), folder, null)
            .under(List.of(Debugger.named(RealTools.need("gdb").toString())))
            .run(folder, Progress.NONE);
    Failure failure = DumpFixtures.failure(home, watched.dump());
    assertThat(failure.message()).isEqualTo(message);
    assertThat(failure.kind())
        .isEqualTo(message.equals("Aborted") ? Failure.Kind.CRASH : Failure.Kind.PANIC);
  }
}
