package dev.inquest.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PathIndexTest {
  private final PathIndex index =
      new PathIndex(
          List.of(
              "llvm/lib/IR/Verifier.cpp",
              "mlir/lib/IR/Verifier.cpp",
              "library/core/src/lib.rs",
              "library/std/src/lib.rs",
              "main.c",
              "tools/main.c"));

  @Test
  void theLongestSuffixWins() {
    assertThat(index.find("S:\\SourceCache\\llvm-project\\llvm\\lib\\IR\\Verifier.cpp"))
        .isEqualTo(new PathIndex.Match(List.of("llvm/lib/IR/Verifier.cpp"), 4, true));
    assertThat(index.find("c:\\src\\mlir\\lib\\ir\\verifier.cpp").paths())
        .containsExactly("mlir/lib/IR/Verifier.cpp");
    assertThat(index.find("/rustc/0123/library/std/src/../../core/src/./lib.rs").paths())
        .containsExactly("library/core/src/lib.rs");
  }

  @Test
  void aTieNamesEveryFile() {
    assertThat(index.find("../lib/IR/Verifier.cpp").paths()).hasSize(2);
  }

  @Test
  void aPathThatNothingContradictsIsPreferred() {
    assertThat(index.find("/build/project/main.c").paths()).containsExactly("main.c");
    assertThat(index.find("/usr/include/Verifier.cpp").whole()).isFalse();
    assertThat(index.find("other.c").paths()).isEmpty();
    assertThat(index.find("/").paths()).isEmpty();
  }
}
