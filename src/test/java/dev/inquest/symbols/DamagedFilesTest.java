package dev.inquest.symbols;

import static dev.inquest.symbols.SymbolFixtures.file;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.FileKind;
import dev.inquest.model.Case;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Symbolication;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Assertions;

/**
 * A damaged file gives a reason or fewer answers: never a hang, a raw exception or a huge
 * allocation.
 */
class DamagedFilesTest {
  private static final long MOST_ALLOCATED = 200 << 20;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final Workspace WORKSPACE =
      new Workspace(Folders.under(file("home")), Settings.DEFAULTS);
  private static final Case REPORTS =
      new Intake(WORKSPACE)
          .paste(
              SymbolFixtures.sanitizerReport("/gone/shop", false)
                  + "\nld.lld: error: undefined symbol: run_shop(int)\n",
              Progress.NONE);

  /** The file to damage, and the one to open. */
  @Provide
  Arbitrary<String> files() {
    return Arbitraries.of(
        "elf/gcc-dwarf2",
        "elf/gcc-dwarf5",
        "elf/gcc-dwarf64",
        "elf/gcc-lto",
        "elf/clang-dwarf5",
        "elf/powerpc64",
        "elf/zlib",
        "elf/zstd",
        "other/mini-debug-info",
        "debuglink/shop",
        "dwo4/shop.dwo shop",
        "dwo5/shop",
        "dwp5/shop.dwp shop",
        "dwz/gcc-dwarf5",
        "dwz/shared.debug gcc-dwarf5",
        "pe/shop.exe",
        "pe/shop.pdb",
        "pe32/shop.pdb",
        "mingw/shop.exe",
        "exports/shop.dll",
        "macho/shop",
        "other/shop.lib",
        "other/libshop.a",
        "universal/shop",
        "macho/shop.dSYM/Contents/Resources/DWARF/shop");
  }

  @Property(seed = "1", tries = 700, shrinking = ShrinkingMode.OFF)
  void costsOnlyItsOwnAnswers(@ForAll("files") String choice, @ForAll long seed)
      throws IOException {
    String[] names = choice.split(" ", -1);
    Path original = file(names[0]);
    byte[] damaged = damage(Files.readAllBytes(original), new Random(seed));
    Path folder = Files.createTempDirectory("inquest-damaged");
    try {
      Path target = Files.write(folder.resolve(original.getFileName()), damaged);
      Path opened =
          names.length > 1
              ? Files.copy(original.resolveSibling(names[1]), folder.resolve(names[1]))
              : target;
      Assertions.assertTimeoutPreemptively(
          Duration.ofMinutes(2),
          () -> {
            var _ = FileKind.of(Bytes.of(damaged));
            lookUpEverything(opened);
            Symbolication.withPaths(WORKSPACE, REPORTS, List.of(opened.toString()), Progress.NONE);
            assertThat(THREADS.getCurrentThreadAllocatedBytes()).isLessThan(MOST_ALLOCATED);
          });
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static void lookUpEverything(Path file) {
    ModuleSymbols symbols;
    try {
      symbols =
          Symbolication.finder(WORKSPACE, List.of(), List.of(), Progress.NONE).open(file, null);
    } catch (UserError e) {
      assertThat(e.getMessage()).startsWith("Cannot use");
      return;
    }
    for (long start : new long[] {0x200, 0x1000, 0x10200}) {
      for (long offset = start; offset < start + 0x400; offset += 7) {
        symbols.lookup(offset);
      }
    }
  }

  static byte[] damage(byte[] bytes, Random random) {
    for (int left = 1 + random.nextInt(8); left > 0; ) {
      int at = random.nextInt(bytes.length - 8);
      // Most of a small binary is padding, where damage would test nothing.
      if (bytes[at] != 0 || bytes[at + 4] != 0 || random.nextInt(200) == 0) {
        int value =
            List.of(0, 0xff, 0x7f, 0x80, random.nextInt(), bytes[at] + 1).get(random.nextInt(6));
        Arrays.fill(
            bytes, at, at + (random.nextInt(3) == 0 ? 1 + random.nextInt(8) : 1), (byte) value);
        left--;
      }
    }
    return random.nextInt(20) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }
}
