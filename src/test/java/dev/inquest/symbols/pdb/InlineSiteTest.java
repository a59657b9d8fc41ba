package dev.inquest.symbols.pdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.Bytes;
import dev.inquest.symbols.pdb.InlineSite.Place;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What MSVC writes and clang, which built the other fixtures, does not. */
class InlineSiteTest {
  /** Rows at 0x10 and 0x15 without lengths; then at 0x20 for 4 bytes, and at 0x120 for 2. */
  private static final Bytes ANNOTATIONS = hex("0602 0310 0b25 0604 0c040b 0607 0c028100 0000");

  private static Bytes hex(String text) {
    return Bytes.of(HexFormat.of().parseHex(text.replace(" ", "")));
  }

  @ParameterizedTest
  @CsvSource({
    "0x0f,0",
    "0x10,101",
    "0x14,101",
    "0x15,102",
    "0x1f,102",
    "0x20,104",
    "0x24,0",
    "0x121,101",
    "0x122,0"
  })
  void aRowWithoutALengthRunsToTheNextRow(long offset, int line) {
    Place found = InlineSite.find(ANNOTATIONS, offset, new Place(8, 100));
    assertThat(found).isEqualTo(line == 0 ? null : new Place(8, line));
  }

  @Test
  void anInlineeOfAnotherObjectIsFoundThroughItsExports() {
    var ids =
        new SharedIds(
            List.of(
                new Subsection(
                    Subsection.IMPORTS,
                    hex("10000000 01000000 01100080  20000000 02000000 02100080 03100080")),
                new Subsection(Subsection.EXPORTS, hex("03100080 16290000"))));
    assertThat(ids.imported(0x80100001L)).isEqualTo(new SharedIds.Import(0x20, 0x80001003L));
    assertThat(ids.imported(0x80000001L)).isNull();
    assertThat(ids.exported(0x80001003L)).isEqualTo(0x2916);
  }
}
