package dev.inquest.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.platform.Progress;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.store.SymbolCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InflatedSectionsTest {
  @TempDir Path home;

  /** Builds the same code with enough strings to be worth keeping; only a name in them differs. */
  private void build(String inlined, String buildId, String compression) throws IOException {
    String filler =
        IntStream.range(0, 2000)
            .mapToObj(i -> "e" + i + "_padding".repeat(20) + i)
            .collect(Collectors.joining(","));
    Files.writeString(
        home.resolve("a.c"),
        """
        enum filler { %s } filler;
        static inline __attribute__((always_inline)) int %s(volatile int *p) { return *p; }
        int start(int *p) { return %2$s(p); }
        """
            .formatted(filler, inlined));
    RealTools.run(
        home,
        RealTools.need("gcc"),
        "-O2",
        "-g",
        "-nostdlib",
        "-Wl,-e,start,--build-id=" + buildId,
        "a.c",
        "-o",
        "a");
    RealTools.run(home, RealTools.need("objcopy"), "--compress-debug-sections=" + compression, "a");
  }

  private List<SourceFrame> lookUp(Path cache) throws IOException {
    long start =
        Binary.in(Bytes.map(home.resolve("a"))).getFirst().section(".text").orElseThrow().address();
    var finder =
        new SymbolFinder(List.of(), List.of(), new SymbolCache(cache, 1 << 30), Progress.NONE);
    return finder.open(home.resolve("a"), null).lookup(start);
  }

  private List<Path> kept() throws IOException {
    try (var files = Files.list(home.resolve("cache/sections"))) {
      return files.toList();
    }
  }

  @ParameterizedTest
  @CsvSource({"sha1,zlib", "none,zlib", "0x1234abcd,zlib", "0x1234abcd,zstd"})
  void aBinaryRebuiltInPlaceGivesItsOwnAnswers(String buildId, String compression)
      throws IOException {
    for (String name : List.of("first", "other")) {
      build(name, buildId, compression);
      assertThat(lookUp(home.resolve("cache")))
          .extracting(SourceFrame::name)
          .containsExactly(name, "start");
    }
    assertThat(kept()).hasSize(2);
  }

  @Test
  void aDamagedOrUnwritableCacheCostsOnlyTime() throws IOException {
    build("first", "sha1", "zlib");
    List<SourceFrame> right = lookUp(home.resolve("cache"));
    Path section = kept().getFirst();
    Files.write(section, new byte[(int) Files.size(section)]);
    assertThat(lookUp(home.resolve("cache"))).isEqualTo(right).hasSize(2);
    assertThat(lookUp(home.resolve("a.c"))).isEqualTo(right);
  }
}
