package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Identity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.tukaani.xz.XZInputStream;

/** The shop sample in every debug format. {@code make.sh}, beside the archive, builds them. */
public final class SymbolFixtures {
  public static final Path ROOT = unpack();

  /** The frames of {@link #sanitizerReport}, once named. */
  public static final List<String> CRASH =
      List.of(
          "priceOf shop.cpp:14",
          "lineTotal shop.cpp:18",
          "total shop.cpp:26",
          "applyDiscount shop.cpp:35",
          "checkout shop.cpp:43",
          "run_shop shop.cpp:53",
          "twice main.cpp:2",
          "start main.cpp:4");

  private SymbolFixtures() {}

  public static Path file(String name) {
    return ROOT.resolve(name);
  }

  public static Path copy(String name, Path target) throws IOException {
    FileUtils.copyFile(file(name).toFile(), target.toFile());
    return target;
  }

  public static Identity identity(String name) {
    try {
      return Binary.in(Bytes.map(file(name))).getFirst().identity();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The crash of {@code elf/gcc-dwarf5}, as AddressSanitizer prints it without a symbolizer. */
  public static String sanitizerReport(Object module, boolean withBuildId) {
    var text =
        new StringBuilder(
            "==7==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000000 (pc 0x1 bp 0x2 sp"
                + " 0x3 T0)\n");
    String id = withBuildId ? " (BuildId: " + identity("elf/gcc-dwarf5").codeId() + ")" : "";
    int number = 0;
    for (long offset : List.of(0x363, 0x2ca, 0x319, 0x356, 0x3ec)) {
      text.append(
          "    #%d 0x%x  (%s+0x%x)%s\n"
              .formatted(number++, 0x55d000000000L + offset, module, offset, id));
    }
    return text.toString();
  }

  private static Path unpack() {
    Path archive = Path.of("src/test/resources/symbols/binaries.tar.xz");
    try (var in = new TarArchiveInputStream(new XZInputStream(Files.newInputStream(archive)))) {
      Path root = Files.createTempDirectory("inquest-symbols").toRealPath();
      for (TarArchiveEntry entry; (entry = in.getNextEntry()) != null; ) {
        if (!entry.isDirectory()) {
          FileUtils.copyToFile(in, root.resolve(entry.getName()).toFile());
        }
      }
      FileUtils.forceDeleteOnExit(root.toFile());
      return root;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
