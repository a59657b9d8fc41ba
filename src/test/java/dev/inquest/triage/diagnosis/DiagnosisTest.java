package dev.inquest.triage.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Analysis;
import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Headline;
import dev.inquest.triage.Triage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          asan-use-after-free   | Use after free in net::bytesSent      | allocated in .*, freed in .*, then read in net::bytesSent \\(.*
          valgrind-invalid-read | Use after free in net::bytesSent      | allocated in .*, freed in .*, then read in net::bytesSent \\(.*
          tsan-data-race        | Data race in stats::record            | written by one thread in stats::record .*, written by another in .*
          ubsan-two-errors      | Undefined behaviour in img::area      | signed integer overflow: .*, in img::area .*
          """)
  void aSanitizersReportTellsItsStory(String name, String title, String story) throws IOException {
    String text = Files.readString(Path.of("src/test/resources/cases/tools", name + ".txt"));
    Analysis analysis = Triage.read(Document.of(name, text), Progress.NONE);
    assertThat(Headline.of(analysis.failures().getFirst()).title()).startsWith(title);
    assertThat(analysis.findings().getFirst().message()).matches("[\\w ]+: " + story);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0x28               | rdi = 0x0                | Read of a field at offset 0x28 of a null pointer
          0x28               | rax = 0x28               | Read at 0x28, most likely a field of a null pointer
          0xfffffffffffffffc | rdi = 0x4                | Read at 0xfffffffffffffffc, most likely just before a null pointer
          0xdddddddddddddde5 | rcx = 0xdddddddddddddddd | Use after free
          0xfeeefef2         | ecx = 0xfeeefeee         | Use after free
          0x12345678dddddddd | rcx = 0x12345678dddddddd | Read at the bad address
          """)
  void onlyWhatTheRegisterProvesIsStated(String address, String register, String start) {
    var details =
        Map.of(
            Failure.SIGNAL,
            "SIGSEGV",
            Failure.ACCESS,
            "read",
            Failure.FAULT_ADDRESS,
            address,
            Failure.BAD_REGISTER,
            register);
    assertThat(Headline.of(Failure.builder(Failure.Kind.CRASH).details(details).build()).message())
        .startsWith(start);
  }

  @Test
  void aTitleHoldsNoAddressThatChangesWithEachRun() {
    String text =
        """
        Stack dump:
        0.\tProgram arguments: clang -c a.c
        Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH):
        0  libLLVM.so.22.1 0x00007f8834eacfe8
        1  libLLVM.so.22.1 0x00007f8834ead123
        """;
    Failure failure = Triage.read(Document.of("log", text), Progress.NONE).failures().getFirst();
    assertThat(Headline.of(failure).title()).isEqualTo("clang crashed");
  }
}
