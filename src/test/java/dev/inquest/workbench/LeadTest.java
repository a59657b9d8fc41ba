package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Tool;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeadTest {
  @TempDir Path home;

  @Test
  void takesTheVersionFromAnotherReportOfTheSameBug() {
    Case sample = Sample.CLANG.open(Workspace.load(Folders.under(home)), Progress.NONE);
    Failure versioned = sample.analysis().failures().getFirst();
    Failure bare = versioned.toBuilder().tool(Tool.named("clang")).build();
    Failure unrelated = bare.toBuilder().signature("another bug").build();
    Case thread =
        sample.withAnalysis(sample.analysis().withFailures(List.of(versioned, bare, unrelated)));

    assertThat(Lead.of(thread, bare).getFirst().tool().version())
        .isNotNull()
        .isEqualTo(versioned.tool().version());
    assertThat(Lead.of(thread, unrelated).getFirst().tool().version()).isNull();
  }
}
