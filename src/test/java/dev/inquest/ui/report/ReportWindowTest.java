package dev.inquest.ui.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.Sample;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.control.CheckBox;
import org.junit.jupiter.api.Test;

class ReportWindowTest extends WindowTestBase {
  @Test
  void thePreviewIsWhatLeaves() throws IOException {
    String crash = Files.readString(Sample.TEXTS.resolve("tools/clang15-cold-split-segv.txt"));
    paste(crash.replace("Program arguments: ", "Program arguments: /home/zelda/"));
    run("preview-report");
    assertThat(preview()).contains("[clang]", "Backtrace").doesNotContain("zelda");
    assertThat(lookup("zelda → user").tryQuery()).isPresent();

    toggle("#section-STACK");
    run("copy-report");
    assertThat(clipboard()).isEqualToIgnoringNewLines(preview()).doesNotContain("Backtrace");

    run("search-duplicates");
    run("new-issue");
    assertThat(browsed)
        .hasSize(2)
        .allSatisfy(
            page ->
                assertThat(page.toString())
                    .startsWith("https://github.com/llvm/llvm-project/issues")
                    .doesNotContain("zelda"));
    run("copy-json");
    assertThat(clipboard()).contains("\"schema\": 1").doesNotContain("zelda", "\"frames\"");

    toggle("#redact");
    assertThat(preview()).contains("zelda");
    paste(crash.replace("Program arguments: ", "Program arguments: /home/zelda/"));
    run("copy-report");
    assertThat(clipboard()).contains("Backtrace").doesNotContain("zelda");
  }

  private void toggle(String box) {
    interact(() -> lookup(box).<CheckBox>query().fire());
    settle();
  }

  private String preview() {
    return ask(() -> lookup("#report-preview").<CodeView>query().area().getText());
  }
}
