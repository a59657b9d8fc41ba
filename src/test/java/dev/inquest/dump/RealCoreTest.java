package dev.inquest.dump;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.StackGroup;
import dev.inquest.platform.Progress;
import dev.inquest.report.plain.Detail;
import dev.inquest.report.plain.StackText;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class RealCoreTest {
  private static final Path SOURCE = DumpFixtures.FOLDER.resolve("ways.c");

  @TempDir static Path build;
  @TempDir static Path home;

  @BeforeAll
  static void compile() {
    RealTools.run(build, RealTools.need("gcc"), "-O2", "-g", "-pthread", SOURCE, "-o", "ways");
  }

  @ParameterizedTest
  @ValueSource(strings = {"store", "assert", "vdso", "handled"})
  void everyThreadMatchesEuStack(String way) {
    Path core = core(way);
    String printed =
        RealTools.run(build, RealTools.need("eu-stack"), "-q", "--core", core, "-e", "ways");
    var expected = new HashMap<String, List<Long>>();
    List<Long> current = new ArrayList<>();
    for (String line : printed.lines().toList()) {
      if (line.startsWith("TID ")) {
        current = new ArrayList<>();
        expected.put("Thread " + line.replaceAll("\\D", ""), current);
      } else if (line.startsWith("#")) {
        current.add(Long.parseUnsignedLong(line.replaceAll(".*0x(\\w+).*", "$1"), 16));
      }
    }

    Map<String, List<Long>> walked = new HashMap<>();
    for (CallStack stack : DumpFixtures.failure(home, core).stacks()) {
      walked.put(stack.title(), DumpFixtures.certain(stack).stream().map(Frame::address).toList());
    }
    assertThat(walked).hasSize(4).isEqualTo(expected);
  }

  /** glibc has no unwind rules for the instructions after clone's system call. */
  @Test
  void aThreadThatIsStartingAnotherIsUnwoundWithoutGuesses() {
    RealTools.run(
        build,
        RealTools.need("gdb"),
        "-nx",
        "-batch",
        "-ex",
        "catch syscall clone clone3",
        "-ex",
        "run store",
        "-ex",
        "gcore clone.core",
        "./ways");
    CallStack stack = DumpFixtures.failure(home, build.resolve("clone.core")).stacks().getFirst();
    assertThat(DumpFixtures.certain(stack)).extracting(Frame::function).contains("main");
  }

  @Test
  void compressedAsSystemdStoresIt() {
    RealTools.run(build, RealTools.need("zstd"), core("store"), "-o", "core.ways.1000.zst");
    Failure failure = DumpFixtures.failure(home, build.resolve("core.ways.1000.zst"));

    assertThat(failure.message()).isEqualTo("Segmentation fault: the address is not mapped");
    assertThat(failure.details()).containsEntry(Failure.FAULT_ADDRESS, "0x10");
    assertThat(failure.blamedFrame()).extracting(Frame::function).isEqualTo("store");
    assertThat(failure.command())
        .extracting(command -> command.arguments())
        .isEqualTo(List.of("store"));
    assertThat(StackGroup.of(failure).getFirst().stacks()).containsExactly(0);
  }

  @Test
  void assertionText() {
    Failure failure = DumpFixtures.failure(home, core("assert"));

    assertThat(failure.message()).isEqualTo("Assertion `apples > 0' failed.");
    assertThat(failure.location()).extracting(place -> place.fileName()).isEqualTo("ways.c");
    // GCC 14 moves the failing branch into a part of its own.
    assertThat(failure.blamedFrame()).extracting(Frame::function).isIn("check", "check.cold");
  }

  @Test
  void callThroughANullPointerBlamesTheCaller() {
    assertThat(DumpFixtures.failure(home, core("null")).blamedFrame())
        .extracting(Frame::function)
        .isEqualTo("callNull");
  }

  @Test
  void overflowedStackKeepsBothEnds() {
    Case subject = DumpFixtures.open(home, core("recurse"));

    assertThat(subject.analysis().findings()).extracting(Finding::id).contains("stack-overflow");
    assertThat(subject.analysis().failures().getFirst().frames())
        .hasSizeLessThan(3000)
        .extracting(Frame::label)
        .startsWith("recurse")
        .anyMatch(label -> label.endsWith("frames left out]"))
        .contains("main");
    Failure failure = subject.analysis().failures().getFirst();
    int depth = failure.stacks().getFirst().depth();
    assertThat(depth).isGreaterThan(3000);
    List<String> lines = StackText.of(failure, 0, Detail.REPORT).lines();
    assertThat(lines.getFirst()).startsWith("Stack of " + depth + " frames");
    assertThat(lines.getLast()).startsWith("   #" + (depth - 1) + " ");
  }

  @Test
  void programWithoutABuildIdIsFoundWhereItRanUnlessItHasChanged(@TempDir Path folder)
      throws IOException {
    Path gcc = RealTools.need("gcc");
    RealTools.run(folder, gcc, "-O2", "-pthread", "-Wl,--build-id=none", SOURCE, "-o", "ways");
    Path core = Files.move(core(folder, "store"), home.resolve("elsewhere.core"));

    assertThat(DumpFixtures.certain(DumpFixtures.failure(home, core).stacks().getFirst()))
        .extracting(Frame::function)
        .startsWith("store", "main");
    RealTools.run(folder, gcc, "-O0", "-pthread", "-Wl,--build-id=none", SOURCE, "-o", "ways");
    assertThat(DumpFixtures.open(home, core).symbolPaths()).isEmpty();
  }

  @Test
  void truncatedCoreSaysWhatIsLost() throws IOException {
    Path cut = Files.copy(core("store"), build.resolve("cut"));
    try (var channel = FileChannel.open(cut, StandardOpenOption.WRITE)) {
      channel.truncate(100_000);
    }

    assertThat(DumpFixtures.open(home, cut).inputs().getFirst().summary())
        .contains("only 100000 of its");
  }

  @Test
  void arm64UnderQemuThroughASignalHandler(@TempDir Path folder) throws IOException {
    RealTools.run(
        folder,
        RealTools.need("aarch64-linux-gnu-gcc"),
        "-O2",
        "-g",
        "-pthread",
        "-mbranch-protection=standard",
        SOURCE,
        "-o",
        "ways");
    Path qemu = RealTools.need("qemu-aarch64");
    Path system = Path.of("/usr/aarch64-linux-gnu");
    RealTools.run(
        folder,
        "sh",
        "-c",
        "ulimit -c 100000; \"$0\" -s 262144 -L \"$1\" ./ways handled; mv qemu_*.core arm.core",
        qemu,
        system);

    Case subject =
        DumpFixtures.intake(home)
            .withSymbols(List.of(system.resolve("lib")))
            .open(List.of(folder.resolve("arm.core")), Progress.NONE);
    Failure failure = subject.analysis().failures().getFirst();
    assertThat(failure.frames())
        .allMatch(frame -> frame.origin() != Frame.Origin.SCAN)
        .extracting(Frame::label)
        .containsSubsequence(
            "abort", "onSignal", "__kernel_rt_sigreturn", "store", "handled", "main", "_start");
    assertThat(failure.stacks()).hasSize(4);
  }

  private static Path core(String way) {
    return core(build, way);
  }

  private static Path core(Path folder, String way) {
    Path core = folder.resolve(way + ".core");
    if (!Files.exists(core)) {
      String signal = way.equals("handled") ? "handle SIGSEGV nostop pass" : "handle SIGSEGV stop";
      RealTools.run(
          folder,
          RealTools.need("gdb"),
          "-nx",
          "-batch",
          "-readnever",
          "-iex",
          "set debuginfod enabled off",
          "-ex",
          signal,
          "-ex",
          "run " + way,
          "-ex",
          "gcore " + core.getFileName(),
          "./ways");
    }
    return core;
  }
}
