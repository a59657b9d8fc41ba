package dev.inquest.binary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CursorTest {
  @Property(seed = "1", tries = 100)
  void readsValuesAcrossItsWindows(
      @ForAll List<Long> numbers, @ForAll @IntRange(max = 40_000) int length) {
    String text = "é".repeat(length);
    var out = new ByteArrayOutputStream();
    for (long number : numbers) {
      long rest = number;
      for (; rest < -64 || rest > 63; rest >>= 7) {
        out.write((int) rest | 0x80);
      }
      out.write((int) rest & 0x7f);
    }
    out.writeBytes((text + "\0\1\2").getBytes(UTF_8));
    var in = new Cursor(Bytes.of(out.toByteArray()), 0, true);
    numbers.forEach(number -> assertThat(in.sleb()).isEqualTo(number));
    assertThat(in.cString()).isEqualTo(text);
    assertThat(in.u16()).isEqualTo(0x102);
    assertThat(in.hasMore()).isFalse();
  }

  @Test
  void neverLeavesItsBytes() {
    Bytes bytes = Bytes.of(new byte[] {-1, -1, -1});
    assertThatThrownBy(() -> new Cursor(bytes, 0).uleb()).isInstanceOf(MalformedData.class);
    assertThatThrownBy(() -> new Cursor(bytes, 0).cString()).isInstanceOf(MalformedData.class);
    assertThatThrownBy(() -> new Cursor(bytes, 2).skip(-1)).isInstanceOf(MalformedData.class);
    assertThatThrownBy(() -> new Cursor(bytes, 0).seek(Long.MIN_VALUE).u8())
        .isInstanceOf(MalformedData.class);
  }
}
