package dev.inquest.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.platform.Progress;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludesTest {
  @Test
  void countsTheUnitsThatAFileReaches(@TempDir Path temp) {
    var repository =
        new ScratchRepository(temp.resolve("r"))
            .write("include/p/core.h", "#include \"p/mid.h\"\n")
            .write("include/p/mid.h", "#  include <p/core.h>\n")
            .write("a/own.h", "")
            .write("a/a.c", "#include \"own.h\"\n#include \"../include/p/mid.h\"\n")
            .write("b/own.h", "")
            .write("b/b.cpp", "#include \"own.h\"\n#include \"p/core.h\"\n")
            .write("b/ops.td", "")
            .write("test/t.c", "#include \"p/core.h\"\n");
    String commit = repository.commit("Start");
    try (var git = GitRepository.open(repository.folder)) {
      var includes = new Includes(git, commit, path -> !path.startsWith("test"), Progress.NONE);
      assertThat(
              Stream.of("include/p/core.h", "a/own.h", "a/a.c", "b/ops.td", "README")
                  .map(path -> includes.rebuiltBy(path).cardinality()))
          .containsExactly(2, 1, 1, 1, 0);
    }
  }
}
