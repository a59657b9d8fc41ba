package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  @TempDir Path home;

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no POSIX permissions")
  void aPrivateFileStaysPrivateWhenItIsOverwritten() throws IOException {
    Path file = Files.writeString(home.resolve("report.md"), "old");
    var mine = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(file, mine);
    assertThat(report(file).status()).isZero();
    assertThat(file).content().contains("egmentation");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(mine);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need a privilege")
  void aReportIsWrittenThroughALink() throws IOException {
    Path file = Files.writeString(home.resolve("report.md"), "old");
    Path link = Files.createSymbolicLink(home.resolve("link.md"), file);
    assertThat(report(link).status()).isZero();
    assertThat(link).isSymbolicLink();
    assertThat(file).content().contains("egmentation");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need a privilege")
  void settingsAreSavedThroughALink() throws IOException {
    Path file = Files.writeString(home.resolve("dotfile"), "{}");
    Path link = Files.createSymbolicLink(home.resolve("settings.json"), file);
    Settings.DEFAULTS.withFontSize(21).save(Folders.under(home));
    assertThat(link).isSymbolicLink();
    assertThat(file).content().contains("21");
  }

  @Test
  void aNameFromAReportCannotSteerTheTerminal() {
    var bytes = new ByteArrayOutputStream();
    var stream = new PrintStream(bytes, true, UTF_8);
    var terminal =
        new Terminal(InputStream.nullInputStream(), stream, stream, Folders.under(home), true);
    String module = "lib\033]0;title\007\033[2J.so";
    terminal.complain("Rejected " + module);
    terminal.progress().report("Finding symbols for " + module, -1);
    assertThat(bytes.toString(UTF_8).replace("\033[K", ""))
        .contains("Rejected lib", "for lib")
        .doesNotContain("\033", "\007");
  }

  private CliRun report(Path output) throws IOException {
    Path log = Files.writeString(home.resolve("log"), "Segmentation fault (core dumped)\n");
    return CliRun.of(home, "report", log, "-o", output);
  }
}
