package dev.inquest.archive;

import static dev.inquest.archive.Archives.compress;
import static dev.inquest.archive.Archives.tar;
import static dev.inquest.archive.Archives.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackerTest {
  private static final byte[] TEXT = "Segmentation fault\n".getBytes(UTF_8);
  private static final Limits SMALL = new Limits(1 << 20, 4 << 20, 3, 2);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"gz", "xz", "zstd", "bzip2", "lz4-framed"})
  void compressedFileOrTar(String format) throws IOException {
    assertThat(unpack(compress(format, TEXT)).files().getFirst())
        .hasFileName("crash.log")
        .hasBinaryContent(TEXT);
    assertThat(unpack(compress(format, tar(Map.of("a/b.txt", TEXT)))).files().getFirst())
        .endsWith(Path.of("a/b.txt"))
        .hasBinaryContent(TEXT);
  }

  @Test
  void sevenZip() throws IOException {
    try (var out = new SevenZOutputFile(folder.resolve("made").toFile())) {
      var entry = new SevenZArchiveEntry();
      entry.setName("log.txt");
      out.putArchiveEntry(entry);
      out.write(TEXT);
      out.closeArchiveEntry();
    }

    assertThat(unpack(Files.readAllBytes(folder.resolve("made"))).files().getFirst())
        .hasBinaryContent(TEXT);
  }

  @Test
  void zerosSurviveWhereverTheyLie() throws IOException {
    byte[] content = new byte[400_000];
    content[200_000] = 1;

    assertThat(unpack(compress("gz", content)).files().getFirst()).hasBinaryContent(content);
  }

  @Test
  void entriesStayInTheFolderAndLinksAreNotMade() throws IOException {
    var link = new TarArchiveEntry("link", TarArchiveEntry.LF_SYMLINK);
    link.setLinkName(folder.toString());
    Unpacked unpacked = unpack(tar(Map.of("link/planted", TEXT, "../../planted", TEXT), link));

    assertThat(unpacked.files())
        .hasSize(2)
        .allMatch(file -> file.normalize().startsWith(folder.resolve("out")));
    assertThat(folder.resolve("planted")).doesNotExist();
    assertThat(unpacked.problems()).containsExactly("links and devices left out: 1");
  }

  @Test
  void entriesOfOneNameAreAllKept() throws IOException {
    assertThat(unpack(zip(Map.of("a", TEXT, "./a", TEXT, "a/b", TEXT))).files())
        .hasSize(3)
        .allMatch(Files::isRegularFile);
  }

  @Test
  void pastALimitNothingIsLeft() throws IOException {
    byte[] twoLevels = zip(Map.of("inner", zip(Map.of("a", TEXT))));
    assertThat(unpack(twoLevels).files()).hasSize(1);

    assertRefused(zip(Map.of("outer", twoLevels)), "2 levels");
    assertRefused(zip(Map.of("a", TEXT, "b", TEXT, "c", TEXT, "d", TEXT)), "3 entries");
    assertRefused(zip(Map.of("a", new byte[2 << 20])), "1 MB");
    assertRefused(compress("gz", new byte[2 << 20]), "1 MB");
  }

  @Test
  void dumpsHaveALimitOfTheirOwn() throws IOException {
    byte[] dump = new byte[2 << 20];
    dump[0] = 'D';

    assertThat(unpack(compress("gz", dump)).files().getFirst()).hasSize(dump.length);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void truncatedArchiveGivesWhatPrecedesTheCut(boolean zipped) throws IOException {
    byte[] noise = new byte[300_000];
    new Random(1).nextBytes(noise);
    var files = Map.of("a", TEXT, "b", noise);
    Unpacked unpacked =
        unpack(Arrays.copyOf(zipped ? zip(files) : compress("gz", tar(files)), 200_000));

    assertThat(unpacked.files().getFirst()).hasBinaryContent(TEXT);
    assertThat(Files.size(unpacked.files().getLast())).isGreaterThan(100_000);
    assertThat(unpacked.problems())
        .singleElement()
        .asString()
        .contains("could not be unpacked in full");
  }

  private void assertRefused(byte[] archive, String limit) {
    assertThatThrownBy(() -> unpack(archive))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("more than " + limit);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  private Unpacked unpack(byte[] archive) throws IOException {
    Path file = Files.write(folder.resolve("crash.log.packed"), archive);
    return Unpacker.unpack(
        file,
        folder.resolve("out"),
        SMALL,
        head -> head.size() > 0 && head.u8(0) == 'D',
        Progress.NONE);
  }
}
