package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.CaseStore;
import dev.inquest.dump.DumpFixtures;
import dev.inquest.model.Case;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SymbolsOptionTest {
  @TempDir Path home;

  @Test
  void everyCommandRefusesAPathThatIsNotThere() {
    Path dump = DumpFixtures.SHOP.resolve("shop.dmp");
    for (String command : List.of("analyze", "group", "report")) {
      CliRun run = CliRun.of(home, command, dump, "--symbols", home.resolve("absent"));
      assertThat(run.status()).as(command).isEqualTo(2);
      assertThat(run.err()).contains("absent: no such file or folder");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost:8002",
        "ftp://localhost/",
        "http://",
        "http://localhost:99999",
        "http://me:hunter2@localhost/",
        "http://local host/"
      })
  void aMalformedServerIsRefusedBeforeAnythingIsRead(String address) {
    for (String input : List.of("analyze absent", "symbolize --obj absent")) {
      var words = new ArrayList<Object>(List.of(input.split(" ")));
      words.addAll(List.of("--symbol-server", address));
      CliRun run = CliRun.of(home, words.toArray());
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains("--symbol-server", "http(s)://").doesNotContain("hunter2");
    }
  }

  @Test
  void itNamesTheFramesOfASavedCase() throws IOException {
    Path alone = Files.createDirectory(home.resolve("alone")).resolve("shop.dmp");
    Files.copy(DumpFixtures.SHOP.resolve("shop.dmp"), alone);
    var workspace = Workspace.load(Folders.under(home));
    Case read = new Intake(workspace).open(List.of(alone), Progress.NONE);
    String id = new CaseStore(workspace.folders()).save(read, null).id();

    assertThat(CliRun.of(home, "report", id).out()).contains("shop.exe").doesNotContain("priceOf");
    assertThat(CliRun.of(home, "report", id, "--symbols", DumpFixtures.SHOP).out())
        .contains("priceOf");
  }
}
