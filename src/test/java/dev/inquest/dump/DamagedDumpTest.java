package dev.inquest.dump;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.archive.Limits;
import dev.inquest.archive.Unpacker;
import dev.inquest.binary.Bytes;
import dev.inquest.model.CallStack;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.workbench.Symbolication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.commons.io.FileUtils;

/** Whatever is done to a dump or to its binary, reading it ends with stacks or a plain refusal. */
class DamagedDumpTest {
  private record Sample(byte[] dump, Path binary) {}

  private static final List<Sample> SAMPLES = new ArrayList<>();
  private static Path folder = Path.of("");

  @BeforeContainer
  static void unpack() throws IOException {
    folder = Files.createTempDirectory("inquest");
    SAMPLES.add(
        new Sample(
            Files.readAllBytes(DumpFixtures.SHOP.resolve("shop.dmp")),
            DumpFixtures.SHOP.resolve("shop.exe")));
    for (String build :
        List.of("windows-x64", "windows-arm64-chained", "linux-x64", "linux-arm64")) {
      Path archive = DumpFixtures.FOLDER.resolve("steps/" + build + ".tar.xz");
      var files =
          Unpacker.unpack(
                  archive,
                  folder.resolve(build),
                  Limits.forArchiveOf(0),
                  Dump::matches,
                  Progress.NONE)
              .files();
      SAMPLES.add(new Sample(Files.readAllBytes(files.getLast()), files.getFirst()));
    }
  }

  @AfterContainer
  static void delete() {
    FileUtils.deleteQuietly(folder.toFile());
  }

  @Property(seed = "1", tries = 150)
  void damagedDump(@ForAll long seed) {
    var random = new Random(seed);
    Sample sample = SAMPLES.get(random.nextInt(SAMPLES.size()));
    byte[] dump = damage(sample.dump, random);
    try {
      assertBounded(
          walk(
              random.nextInt(4) == 0 ? Arrays.copyOf(dump, random.nextInt(dump.length)) : dump,
              sample.binary));
    } catch (UserError refusal) {
      assertThat(refusal).hasMessageMatching(".*(cut short|processor|ELF|more than).*");
    }
  }

  @Property(seed = "1", tries = 100)
  void damagedUnwindTables(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    Sample sample = SAMPLES.get(random.nextInt(SAMPLES.size()));
    Path binary = Files.createTempDirectory(folder, "").resolve(sample.binary.getFileName());
    Files.write(binary, damage(Files.readAllBytes(sample.binary), random));

    List<CallStack> stacks = walk(sample.dump, binary);
    assertThat(stacks).allMatch(stack -> !stack.frames().isEmpty());
    assertBounded(stacks);
  }

  /** Headers and tables lie near the ends, and a large count or offset does the most harm. */
  private static byte[] damage(byte[] original, Random random) {
    byte[] bytes = original.clone();
    for (int i = random.nextInt(40); i >= 0; i--) {
      int distance = random.nextInt(Math.min(bytes.length - 8, 1 << random.nextInt(7, 20)));
      int at = random.nextBoolean() ? distance : bytes.length - 8 - distance;
      Arrays.fill(
          bytes,
          at,
          at + (1 << random.nextInt(4)),
          (byte) (random.nextBoolean() ? -1 : random.nextInt()));
    }
    return bytes;
  }

  private static List<CallStack> walk(byte[] content, Path binary) {
    SymbolFinder finder =
        Symbolication.finder(
            DumpFixtures.workspace(folder), List.of(binary), List.of(), Progress.NONE);
    Dump dump = Dump.of(Bytes.of(content));
    assertThat(dump.failure().message()).isNotNull();
    assertThat(dump.summary()).contains("thread");
    DumpedProcess process = dump.with(finder, Progress.NONE);
    var _ = process.explained(dump.failure());
    return process.stacks();
  }

  private static void assertBounded(List<CallStack> stacks) {
    assertThat(stacks).allMatch(stack -> stack.frames().size() < 3000);
  }
}
