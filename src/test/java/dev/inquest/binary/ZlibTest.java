package dev.inquest.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ZlibTest {
  private static final int PIECE = 1 << 20;

  /** Stretches that repeat themselves as debug information does; some are noise, and get stored. */
  private static byte[] sample(long seed) {
    var random = new Random(seed);
    byte[] data = new byte[8 << 20];
    random.nextBytes(data);
    for (int at = 64; at < data.length - 64; at += 12 + random.nextInt(8)) {
      if (at % 50_000 >= 64 && at % 3_000_000 > 100_000) {
        System.arraycopy(data, at - at % 50_000, data, at, 9);
      }
    }
    return data;
  }

  private static byte[] deflate(byte[] data, int level) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var deflater = new Deflater(level);
        var out = new DeflaterOutputStream(packed, deflater)) {
      out.write(data);
    }
    return packed.toByteArray();
  }

  private static byte[] inflate(byte[] packed) {
    var out = new ByteArrayOutputStream();
    Zlib.inflate(
        Bytes.of(packed),
        PIECE,
        buffer -> {
          byte[] piece = new byte[buffer.remaining()];
          buffer.get(piece);
          out.writeBytes(piece);
        });
    return out.toByteArray();
  }

  @Property(seed = "1", tries = 4, edgeCases = EdgeCasesMode.NONE)
  void piecesGiveWhatOneRunGives(@ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int level)
      throws IOException {
    byte[] data = sample(seed);
    byte[] packed = deflate(data, level);
    assertThat(DeflateRun.between(Bytes.of(packed), packed.length / 2, packed.length - PIECE))
        .isPresent();
    assertThat(Arrays.mismatch(inflate(packed), data)).isEqualTo(-1);
  }

  @Test
  void aStreamThatCannotBeEnteredIsReadInOneRun() throws IOException {
    byte[] data = new byte[8 << 20];
    new Random(1).nextBytes(data);
    // Each copy of the phrase is made from the one before it, so a guess at it never dies out.
    for (int at = 200; at < data.length - 100; at += 200) {
      System.arraycopy(data, 0, data, at, 100);
    }
    byte[] packed = deflate(data, 6);
    assertThat(DeflateRun.between(Bytes.of(packed), PIECE, 2 * PIECE)).isEmpty();
    assertThat(Arrays.mismatch(inflate(packed), data)).isEqualTo(-1);
  }

  @Test
  void damageAnywhereIsNoticed() throws IOException {
    byte[] packed = deflate(sample(2), 1);
    for (int at : new int[] {100, packed.length / 2, packed.length - 100, packed.length - 1}) {
      byte[] damaged = packed.clone();
      damaged[at] ^= 0x10;
      assertThatThrownBy(() -> inflate(damaged)).isInstanceOf(MalformedData.class);
    }
    assertThatThrownBy(() -> inflate(Arrays.copyOf(packed, packed.length - 9)))
        .isInstanceOf(MalformedData.class);
  }
}
