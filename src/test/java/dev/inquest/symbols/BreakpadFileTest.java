package dev.inquest.symbols;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.FileKind;
import dev.inquest.binary.Identity;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.breakpad.BreakpadFile;
import dev.inquest.symbols.breakpad.WindowsFrame;
import dev.inquest.symbols.lookup.SourceFrame;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BreakpadFileTest {
  private static final String TEXT =
      """
      MODULE windows x86 0123456789ABCDEF0123456789ABCDEFa my shop.pdb
      INFO CODE_ID 5AB380779000 shop.exe
      FILE 0 c:\\my shop\\a.cpp
      FILE 7 b.h
      INLINE_ORIGIN 0 middle(int, char)
      INLINE_ORIGIN 1 inner
      FUNC m 1000 40 8 outer(void *, int)
      INLINE 0 11 0 0 1008 8 1020 10
      INLINE 1 22 7 1 1024 4
      1000 8 10 0
      1008 1c 21 7
      1024 4 33 7
      FUNC fa00 10 0 last
      fa00 10 5 0
      PUBLIC 2000 c exported
      STACK WIN 0 1000 40 0 0 8 4 c 0 0 1
      STACK WIN 4 1010 8 0 0 8 4 10 0 1 $T0 $ebp = $eip $T0 4 + ^ =
      STACK CFI INIT 1000 40 .cfa: $esp 4 + .ra: .cfa 4 - ^
      STACK CFI 1001 .cfa: $esp 8 +
      STACK CFI 1030 .cfa: $esp 4 +
      STACK CFI INIT fa00 10 .cfa: $esp .ra: 0
      """;

  private static BreakpadFile read(String text) {
    Bytes bytes = Bytes.of(text.getBytes(UTF_8));
    assertThat(FileKind.of(bytes)).contains(FileKind.BREAKPAD);
    return new BreakpadFile(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r", "\r\r\n"})
  void readsInlinedCallsAndLines(String lineEnd) {
    BreakpadFile file = read("\uFEFF" + TEXT.replace("\n", lineEnd).strip());
    assertThat(file.identity())
        .isEqualTo(
            new Identity("5ab380779000", "my shop.pdb", "0123456789ABCDEF0123456789ABCDEFA"));
    assertThat(file.lookup(0x1025))
        .containsExactly(
            new SourceFrame("inner", "b.h", 33, 0),
            new SourceFrame("middle(int, char)", "b.h", 22, 0),
            new SourceFrame("outer(void *, int)", "c:\\my shop\\a.cpp", 11, 0));
    assertThat(file.lookup(0x1010))
        .containsExactly(new SourceFrame("outer(void *, int)", "b.h", 21, 0));
    assertThat(file.lookup(0xfa0f)).extracting(SourceFrame::line).containsExactly(5);
    assertThat(file.callFrameRules(0xfa00)).containsExactly(".cfa: $esp .ra: 0");
  }

  @Test
  void aPublicSymbolRunsToTheNextKnownAddress() {
    BreakpadFile file = read(TEXT);
    assertThat(file.lookup(0x1040)).isEmpty();
    assertThat(file.lookup(0xf9ff)).containsExactly(SourceFrame.named("exported"));
    assertThat(file.lookup(0xfa10)).isEmpty();
    assertThat(file.parameterSize(0x2001)).hasValue(12);
  }

  @Test
  void givesTheUnwindRecordsThatApply() {
    BreakpadFile file = read(TEXT);
    assertThat(file.callFrameRules(0x102f))
        .containsExactly(".cfa: $esp 4 + .ra: .cfa 4 - ^", ".cfa: $esp 8 +");
    assertThat(file.windowsFrame(0x1000)).contains(new WindowsFrame(8, 4, 12, null, true));
    assertThat(file.windowsFrame(0x1010))
        .contains(new WindowsFrame(8, 4, 16, "$T0 $ebp = $eip $T0 4 + ^ =", false));
  }

  @Property(seed = "1", tries = 500)
  void damageGivesAnswersOrAReason(@ForAll long seed) {
    try {
      var file =
          new BreakpadFile(
              Bytes.of(DamagedFilesTest.damage(TEXT.getBytes(UTF_8), new Random(seed))));
      for (long offset : new long[] {0x1000, 0x1010, 0x1025, 0x2001, 0xfa00}) {
        assertThat(file.lookup(offset)).hasSizeLessThanOrEqualTo(3);
        assertThat(file.callFrameRules(offset)).hasSizeLessThanOrEqualTo(4);
        var _ = file.windowsFrame(offset);
      }
    } catch (MalformedData e) {
      assertThat(e.getMessage()).contains("corrupt");
    }
  }
}
