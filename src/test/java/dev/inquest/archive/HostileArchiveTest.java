package dev.inquest.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.Bytes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.io.FileUtils;

class HostileArchiveTest {
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of("..", ".", "/", "\\", "C:", "a", "NUL", " ", "\0", "é", "x".repeat(300))
        .list()
        .ofMaxSize(40)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1")
  void noNameLeavesTheFolder(@ForAll("names") String name) {
    Path folder = Path.of("no-such-folder").toAbsolutePath();
    Path path = EntryPaths.below(folder, name);

    assertThat(path.normalize()).isEqualTo(path).startsWithRaw(folder).isNotEqualTo(folder);
    assertThat(folder.relativize(path).toString()).doesNotContain(":");
  }

  @Property(seed = "1", tries = 300)
  void damagedArchivesGiveFilesOrSayWhyNot(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    var files = Map.of("a.txt", new byte[3000], "b/c.txt", new byte[] {1, 2, 3});
    String format =
        List.of("zip", "tar", "gz", "zstd", "bzip2", "lz4-framed").get(random.nextInt(6));
    byte[] archive =
        switch (format) {
          case "zip" -> Archives.zip(files);
          case "tar" -> Archives.tar(files);
          default -> Archives.compress(format, Archives.tar(Map.of("a.txt", new byte[] {1})));
        };
    for (int i = random.nextInt(4); i >= 0; i--) {
      archive[random.nextInt(Math.min(archive.length, 600))] = (byte) random.nextInt();
    }
    Path folder = Files.createTempDirectory("inquest");
    try {
      if (Packing.of(Bytes.of(archive)).isPresent()) {
        Path file = Files.write(folder.resolve("archive"), archive);
        Unpacked unpacked =
            Unpacker.unpack(
                file, folder.resolve("out"), Limits.forArchiveOf(0), _ -> false, Progress.NONE);
        assertThat(unpacked.files())
            .allMatch(path -> Files.isRegularFile(path) && path.startsWith(folder.resolve("out")));
      }
    } catch (UserError refusal) {
      assertThat(refusal).hasMessageContaining("more than");
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
