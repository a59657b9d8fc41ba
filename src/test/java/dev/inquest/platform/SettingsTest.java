package dev.inquest.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  @TempDir Path home;

  @Test
  void comeBackAsSaved() {
    var settings =
        new Settings(
            Settings.Theme.DARK,
            15,
            List.of("C:\\symbols"),
            List.of("http://localhost/s"),
            List.of("a", "b"),
            List.of("t"),
            "vi {file}",
            3,
            "get-clang");
    settings.save(Folders.under(home));
    assertThat(Settings.load(Folders.under(home))).isEqualTo(settings);
  }

  @Test
  void whatTheFileLacksOrDoesNotKnowIsLeftAtItsDefault() throws IOException {
    Files.writeString(
        home.resolve("settings.json"),
        "\uFEFF{\"fontSize\": 16, \"editor\": null, \"future\": {\"a\": [1]}}");
    assertThat(Settings.load(Folders.under(home))).isEqualTo(Settings.DEFAULTS.withFontSize(16));
  }

  @Test
  void aDamagedFileIsNamed() throws IOException {
    for (String damaged :
        List.of("{\"fontSize\": ", "[]", "{\"theme\": \"PINK\"}", "{\"fontSize\": \"large\"}")) {
      Files.writeString(home.resolve("settings.json"), damaged);
      assertThatThrownBy(() -> Settings.load(Folders.under(home)))
          .isInstanceOf(UserError.class)
          .hasMessageContaining("settings.json");
    }
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(home.resolve("kept"), "old");
    assertThatThrownBy(
            () ->
                AtomicFiles.write(
                    file,
                    out -> {
                      out.write(new byte[100_000]);
                      throw new IOException("No space left on device");
                    }))
        .isInstanceOf(IOException.class);
    assertThat(file).hasContent("old");
    assertThat(home.toFile().list()).containsExactly("kept");
  }
}
