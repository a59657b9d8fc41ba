package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.history.ScratchRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Tool;
import dev.inquest.model.commits.Preset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BisectionGuessTest {
  @TempDir Path temp;

  @Test
  void takesTheEndsFromTheReportAndThePresetFromTheTree() {
    var repository = new ScratchRepository(temp.resolve("llvm-project"));
    repository
        .write("llvm/CMakeLists.txt", "")
        .filler(3)
        .git("tag", "llvmorg-18.1.0", repository.first());
    String built = repository.commits.get(1);
    Failure failure =
        Failure.builder(Failure.Kind.COMPILER_CRASH)
            .tool(new Tool("clang", "19", built, null))
            .build();
    var versions = new Finding("versions", "", "", List.of(), Map.of(Finding.GOOD_VERSION, "18"));
    assertThat(BisectionGuess.of(repository.folder, failure, List.of(versions)))
        .isEqualTo(new BisectionGuess("llvmorg-18.1.0", built, Preset.LLVM));
  }
}
