package dev.inquest.report.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Case;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.report.Choices;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** Invented logs and sources in many tools' spellings, with words that must go and must stay. */
class PlantedWordsTest {
  private static final Path CASES = Path.of("src/test/resources/privacy");

  record Expected(String about, List<String> inputs, List<String> hidden, List<String> kept) {}

  static List<Path> cases() throws IOException {
    try (var folders = Files.list(CASES)) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void underTheDefaults(Path folder, @TempDir Path home) {
    Expected expected =
        JsonMapper.shared().readValue(folder.resolve("expect.json"), Expected.class);
    List<Path> inputs = expected.inputs().stream().map(folder::resolve).toList();
    Case subject =
        Intake.temporary(Workspace.load(Folders.under(home))).open(inputs, Progress.NONE);
    assertThat(Exported.as("github", subject, Choices.SAFE)).contains(expected.kept());
    assertThat(Exported.inEveryForm(subject, Choices.SAFE))
        .doesNotContainIgnoringCase(expected.hidden().toArray(String[]::new));
  }
}
