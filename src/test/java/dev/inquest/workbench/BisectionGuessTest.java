package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.history.ScratchRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.SearchResult;
import dev.inquest.model.Tool;
import dev.inquest.model.commits.Preset;
import dev.inquest.model.search.VersionRange;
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
    assertThat(BisectionGuess.of(repository.folder, failure, List.of(versions), List.of()))
        .isEqualTo(new BisectionGuess("llvmorg-18.1.0", built, Preset.LLVM));

    repository.git("tag", "llvmorg-19.1.7", built);
    repository.git("tag", "llvmorg-20.1.0", repository.last());
    var range =
        new VersionRange(
            "clang", "18.1.0", "19.1.7", "20.1.0", "20.1.0", null, null, "20.1.0", "20", null);
    var tried =
        new SearchResult(
            "run",
            SearchResult.Space.TOOLCHAINS,
            SearchResult.Outcome.FOUND,
            List.of(range),
            null,
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of(),
            null,
            List.of());
    assertThat(BisectionGuess.of(repository.folder, failure, List.of(versions), List.of(tried)))
        .isEqualTo(new BisectionGuess("llvmorg-19.1.7", "llvmorg-20.1.0", Preset.LLVM));
  }
}
