package dev.inquest.dump;

import static dev.inquest.dump.MinidumpBuilder.ARM64;
import static dev.inquest.dump.MinidumpBuilder.LINUX;
import static dev.inquest.dump.MinidumpBuilder.MAC;
import static dev.inquest.dump.MinidumpBuilder.STACK;
import static dev.inquest.dump.MinidumpBuilder.WINDOWS;
import static dev.inquest.dump.MinidumpBuilder.X64;
import static dev.inquest.dump.MinidumpBuilder.X86;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stacks laid out by hand, each with a stale address that only the right means steps over. */
class UnwindingMeansTest {
  private static final int STALE = 0x400333;

  @TempDir Path home;
  @TempDir Path folder;

  @Test
  void stackWinWithFrameDataThenAProgram() throws IOException {
    symbols(
        """
        FUNC 100 20 8 inner
        FUNC 200 20 0 middle
        FUNC 300 80 0 outer
        STACK WIN 0 100 20 0 0 8 0 4 0 0 0
        STACK WIN 4 200 20 0 0 0 4 0 0 1 $T0 .raSearch = $eip $T0 ^ = $esp $T0 4 + = $ebp $T0 4 - ^ =
        STACK WIN 4 300 80 0 0 0 0 0 0 1 $T0 $ebp = $eip $T0 4 + ^ = $ebp $T0 ^ = $esp $T0 8 + =
        """);
    int record = (int) STACK + 28;
    var dump =
        app(X86, WINDOWS)
            .thread(0x400110, 0, 0, STALE, 0x400210, STALE, STALE, record, 0x400310, STALE, 0, 0);

    assertThat(walk(dump))
        .containsExactly("400110 REGISTERS", "400210 UNWIND_TABLE", "400310 UNWIND_TABLE");
  }

  @Test
  void stackCfiAppliesItsChangesInOrder() throws IOException {
    symbols(
        """
        FUNC 100 20 0 inner
        FUNC 200 20 0 outer
        STACK CFI INIT 100 20 .cfa: sp 0 + .ra: x30
        STACK CFI 104 .cfa: sp 32 + .ra: .cfa -24 + ^ x29: .cfa -32 + ^
        STACK CFI 118 .cfa: sp 0 + .ra: x30
        STACK CFI INIT 200 20 .cfa: x29 16 + .ra: .cfa -8 + ^
        """);
    var dump =
        app(ARM64, LINUX)
            .thread(0x400110, 0, STALE, STACK + 48, 0x400210L, 0L, 0L, 0L, (long) STALE, 0L, 0L);

    assertThat(walk(dump)).containsExactly("400110 REGISTERS", "400210 UNWIND_TABLE");
  }

  @Test
  void framePointersOnX86() throws IOException {
    int second = (int) STACK + 16;
    var dump =
        app(X86, WINDOWS)
            .thread(0x400110, STACK + 4, 0, STALE, second, 0x400210, STALE, 0, 0x400310, STALE);

    assertThat(walk(dump))
        .containsExactly("400110 REGISTERS", "400210 FRAME_POINTER", "400310 FRAME_POINTER");
  }

  @Test
  void leafAndSignedReturnAddressesOnArm64() throws IOException {
    long signed = 0x5a2f_0000_0040_0310L;
    var dump = app(ARM64, MAC).thread(0x400110, STACK + 16, 0x400210, 0L, (long) STALE, 0L, signed);

    assertThat(walk(dump))
        .containsExactly("400110 REGISTERS", "400210 FRAME_POINTER", "400310 FRAME_POINTER");
  }

  @Test
  void everythingBeyondAScanIsAGuess() throws IOException {
    var dump =
        app(X64, LINUX)
            .thread(0x400110, 1, 0, 5L, STACK + 32, 0x400210L, (long) STALE, 0L, 0x400310L);

    assertThat(walk(dump)).containsExactly("400110 REGISTERS", "400210 SCAN", "400310 SCAN");
  }

  @Test
  void callThroughANullPointer() throws IOException {
    var dump = app(X64, WINDOWS).thread(0, 0, 0, 0x400210L).exception(0xc0000005, 0, 0, 8, 0);

    assertThat(walk(dump)).containsExactly("0 REGISTERS", "400210 REGISTERS");
  }

  @Test
  void framePointersThatLoopEnd() throws IOException {
    var dump = app(X64, MAC).thread(0x400110, STACK, 0, STACK, 0x400210L);

    assertThat(walk(dump)).containsExactly("400110 REGISTERS", "400210 FRAME_POINTER");
  }

  private static MinidumpBuilder app(int arch, int platform) {
    return new MinidumpBuilder(arch, platform).module("app", 0x400000, 0x1000, 1);
  }

  private void symbols(String records) throws IOException {
    Files.writeString(
        folder.resolve("app.sym"),
        "MODULE any any " + MinidumpBuilder.DEBUG_ID + "0 app\n" + records);
  }

  private List<String> walk(MinidumpBuilder dump) throws IOException {
    return DumpFixtures.failure(home, dump.writeTo(folder)).frames().stream()
        .map(frame -> String.format("%x %s", frame.address(), frame.origin()))
        .toList();
  }
}
