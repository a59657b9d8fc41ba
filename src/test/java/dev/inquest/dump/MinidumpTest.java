package dev.inquest.dump;

import static dev.inquest.dump.MinidumpBuilder.LINUX;
import static dev.inquest.dump.MinidumpBuilder.MAC;
import static dev.inquest.dump.MinidumpBuilder.STACK;
import static dev.inquest.dump.MinidumpBuilder.WINDOWS;
import static dev.inquest.dump.MinidumpBuilder.X64;
import static dev.inquest.dump.MinidumpBuilder.X86;
import static dev.inquest.dump.MinidumpBuilder.pack;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Pe;
import dev.inquest.binary.Section;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.Frame.Origin;
import dev.inquest.model.Location;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.workbench.Symbolication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MinidumpTest {
  @TempDir Path home;
  @TempDir Path folder;

  @Test
  void windowsDumpWithItsExeAndPdbBesideIt() {
    Case shop = DumpFixtures.open(home, DumpFixtures.SHOP.resolve("shop.dmp"));

    Failure failure = shop.analysis().failures().getFirst();
    assertThat(failure.message()).isEqualTo("Access violation on read");
    assertThat(failure.details()).containsEntry(Failure.FAULT_ADDRESS, "0x0");
    assertThat(failure.frames())
        .extracting(frame -> frame.location() == null ? frame.label() : frame.location().brief())
        .containsExactly(
            "shop.cpp:14",
            "shop.cpp:18",
            "shop.cpp:26",
            "shop.cpp:35",
            "shop.cpp:43",
            "shop.cpp:53",
            "win_main.cpp:47",
            "kernel32.dll+0x27e49",
            "ntdll.dll+0x5dca8");
    assertThat(failure.stacks().getFirst().registers()).containsEntry("rip", 0x1400010bcL);
    assertThat(shop.analysis().findings()).extracting(Finding::id).contains("null-dereference");
    assertThat(shop.inputs().getFirst().summary())
        .isEqualTo("Minidump of shop.exe (Windows, x86-64) with 2 threads");
  }

  @Test
  void guessesGiveWayToTablesWhenTheBinaryArrivesAndStayWhenItGoes() throws IOException {
    Path dump = Files.copy(DumpFixtures.SHOP.resolve("shop.dmp"), folder.resolve("shop.dmp"));
    Case alone = DumpFixtures.open(home, dump);
    Failure guessed = alone.analysis().failures().getFirst();
    assertThat(guessed.frames().stream().skip(1))
        .isNotEmpty()
        .allMatch(frame -> frame.origin() == Origin.SCAN);
    assertThat(guessed.signature()).doesNotContain("0x103f");

    Path exe = Files.copy(DumpFixtures.SHOP.resolve("shop.exe"), home.resolve("shop.exe"));
    Case joined = DumpFixtures.intake(home).openOrAdd(alone, List.of(exe), Progress.NONE);
    assertThat(joined.id()).isEqualTo(alone.id());
    Case later =
        Symbolication.run(
            DumpFixtures.workspace(home), joined.withSymbolPaths(List.of()), Progress.NONE);

    for (Case subject : List.of(joined, later)) {
      assertThat(DumpFixtures.certain(subject.analysis().failures().getFirst().stacks().getFirst()))
          .extracting(Frame::offset)
          .containsExactly(0x10bcL, 0x103fL, 0x101bL, 0x109eL, 0x111bL, 0x27e49L);
    }
  }

  @Test
  void truncatedDumpGivesWhatIsLeftAndSaysWhatIsNot() throws IOException {
    byte[] whole = Files.readAllBytes(DumpFixtures.SHOP.resolve("shop.dmp"));
    Case cut =
        DumpFixtures.open(home, Files.write(folder.resolve("cut"), Arrays.copyOf(whole, 20_000)));

    Failure failure = cut.analysis().failures().getFirst();
    assertThat(failure.stacks()).hasSize(2);
    assertThat(failure.modules()).hasSize(8);
    assertThat(failure.message()).isEqualTo("The dump has lost the record of what went wrong");
    assertThat(cut.inputs().getFirst().summary()).contains("cut short", "the exception", "memory");

    Path stub = Files.write(folder.resolve("stub"), Arrays.copyOf(whole, 40));
    assertThatThrownBy(() -> DumpFixtures.open(home, stub))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("cut short");
  }

  @Test
  void fullMemoryDumpNeedsNoBinary() throws IOException {
    Bytes file = Bytes.map(DumpFixtures.SHOP.resolve("shop.exe"));
    byte[] image = Arrays.copyOf(file.toArray(0, 0x400), 0x5000);
    for (Section section : Pe.of(file).sections()) {
      section
          .stored()
          .copyTo(
              0, image, (int) (section.address() - 0x140000000L), (int) section.stored().size());
    }
    // In a leaf, called from a function whose frame is 48 bytes; the second address is stale.
    byte[] stack = pack(0x14000103fL, 0x14000111bL, new byte[32], 0x14000101bL, new byte[256]);
    var dump =
        new MinidumpBuilder(X64, WINDOWS)
            .module("gone.exe", 0x140000000L, 0x5000, 1)
            .thread(0x1400010bcL, 0, 0);
    long data = dump.offsetOf(pack(stack, image));
    dump.stream(9, pack(2L, data, STACK, (long) stack.length, 0x140000000L, 0x5000L));

    assertThat(
            DumpFixtures.certain(
                DumpFixtures.failure(home, dump.writeTo(folder)).stacks().getFirst()))
        .extracting(Frame::offset)
        .containsExactly(0x10bcL, 0x103fL, 0x101bL);
  }

  @Test
  void breakpadsAssertionAndThreadNames() throws IOException {
    var dump =
        new MinidumpBuilder(X86, WINDOWS)
            .module("app.exe", 0x400000, 0x1000, 1)
            .thread(0x400100, 0, 0, 0);
    dump.exception(0xc000000d, 0, 0x400100, 0, 0);
    dump.stream(0x47670002, pack(wide("size > 0"), wide("grow"), wide("c:\\app\\list.cpp"), 12, 1));
    dump.stream(24, pack(1, 7, (long) dump.offsetOf(pack(6, "gpu".getBytes(UTF_16LE)))));

    Failure failure = DumpFixtures.failure(home, dump.writeTo(folder));
    assertThat(failure.message()).isEqualTo("Invalid parameter in grow: size > 0");
    assertThat(failure.location()).isEqualTo(new Location("c:\\app\\list.cpp", 12, null));
    assertThat(failure.stacks().getFirst().title()).isEqualTo("Thread 7 \"gpu\"");
  }

  @Test
  void crashpadsAnnotations() throws IOException {
    var dump =
        new MinidumpBuilder(X64, MAC).module("app", 0x400000, 0x1000, 0).thread(0x400100, 0, 0, 0L);
    // EXC_CRASH around no exception, with SIGABRT in the top byte of its code.
    dump.exception(0, 0, 0, 10, 6 << 24);
    String thrown = "terminating with uncaught exception of type std::out_of_range: vector";
    byte[] simple = dump.located(pack(1, text(dump, "ver"), text(dump, "1.2")));
    byte[] messages =
        pack(3, text(dump, "dyld2 mode"), text(dump, "abort() called"), text(dump, thrown));
    byte[] module = dump.located(pack(1, dump.located(messages), 0L, 0L));
    dump.stream(0x43500001, pack(1, new byte[32], simple, dump.located(pack(1, 0, module))));

    Failure failure = DumpFixtures.failure(home, dump.writeTo(folder));
    assertThat(failure.message()).isEqualTo(thrown);
    assertThat(failure.kind()).isEqualTo(Failure.Kind.CRASH);
    assertThat(failure.details())
        .containsEntry(Failure.SIGNAL, "SIGABRT")
        .containsEntry("Annotation libraries", "dyld2 mode; abort() called")
        .containsEntry("Annotation ver", "1.2");
    assertThat(failure.modules().getFirst().codeId()).isEqualTo(MinidumpBuilder.DEBUG_ID);
  }

  @Test
  void lldbsModuleSizeAndExceptionAddressAreNotTakenAtTheirWord() throws IOException {
    var dump =
        new MinidumpBuilder(X64, LINUX)
            .module("/bin/app", 0x400000, 0x100, 0)
            .thread(0x401100, 0, 0, 0L);
    dump.exception(11, 0, 0x401100, 0, 0);
    dump.stream(
        0x47670009,
        "400000-401000 r--p 0 08:01 5 /bin/app\n401000-402000 r-xp 1000 08:01 5 /bin/app\n"
            .getBytes(UTF_8));

    Failure failure = DumpFixtures.failure(home, dump.writeTo(folder));
    assertThat(failure.frames().getFirst().label()).isEqualTo("app+0x1100");
    assertThat(failure.details())
        .containsEntry(Failure.SIGNAL, "SIGSEGV")
        .doesNotContainKey(Failure.FAULT_ADDRESS);
  }

  private static byte[] wide(String text) {
    return Arrays.copyOf(text.getBytes(UTF_16LE), 256);
  }

  private static int text(MinidumpBuilder dump, String text) {
    return dump.offsetOf(pack(text.length(), text.getBytes(UTF_8)));
  }
}
