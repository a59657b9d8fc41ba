package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrongUsageTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze                               | See inquest analyze --help.
          analyze LOG --ful                     | --full
          analyze EMPTY                         | name is empty
          symbolize --obj EMPTY 1               | name is empty
          group -                               | use analyze
          compare - -                           | only once
          report fc25a121                       | See inquest cases
          report LOG -o HOME                    | is a folder
          report LOG -o LOG/report.md           | is not a folder
          report LOG -o LOG                     | would overwrite the input
          report LOG --to json --whole-text     | needs --to case
          report LOG --symbol-server nowhere    | http(s)://
          """)
  void isRefusedInAFewPlainLines(String command, String message) throws IOException {
    Path log = Files.writeString(home.resolve("log"), "Segmentation fault\n");
    Object[] words =
        Arrays.stream(command.split(" "))
            .map(word -> word.equals("EMPTY") ? "" : word.equals("HOME") ? home.toString() : word)
            .map(word -> word.startsWith("LOG") ? log + word.substring(3) : word)
            .toArray();
    CliRun run = CliRun.of(home, words);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith("inquest: ").contains(message);
    assertThat(run.err().lines()).hasSizeLessThan(4);
  }

  @Test
  void aNameThatTheLocaleCannotSpellSaysWhatToSet() {
    assertThat(PathArguments.problem(new InvalidPathException("j\uFFFD\uFFFDrg", "unmappable")))
        .contains("LC_ALL=C.UTF-8");
    assertThat(CliRun.of(home, "a\0b").err()).contains("cannot be a file's name");
  }

  @Test
  void anEmptyListOfCasesSaysSo() {
    assertThat(CliRun.of(home, "cases"))
        .isEqualTo(new CliRun(0, "", "No case is saved.%n".formatted()));
  }
}
