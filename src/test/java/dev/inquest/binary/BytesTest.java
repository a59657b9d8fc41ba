package dev.inquest.binary;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BytesTest {
  @Test
  void readsAcrossTheChunksOfALargeFile(@TempDir Path folder) throws IOException {
    byte[] data = new byte[32];
    new Random(1).nextBytes(data);
    long[] places = {(1L << 30) - 16, (2L << 30) - 16, (5L << 30) - 32};
    Path file = folder.resolve("sparse");
    try (var channel = FileChannel.open(file, CREATE_NEW, WRITE, SPARSE)) {
      for (long place : places) {
        channel.write(ByteBuffer.wrap(data), place);
      }
    }
    Bytes bytes = Bytes.mapAndDelete(file);
    ByteBuffer expected = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    var wanted = new CRC32();
    wanted.update(data);
    for (long place : places) {
      Bytes slice = bytes.from(place - 5).slice(5, data.length);
      for (int at = 0; at <= data.length - Long.BYTES; at++) {
        assertThat(slice.u64(at)).isEqualTo(expected.getLong(at));
        assertThat(slice.i32(at)).isEqualTo(expected.getInt(at));
        assertThat(slice.u16(at)).isEqualTo(expected.getChar(at));
      }
      assertThat(slice.toArray(0, data.length)).isEqualTo(data);
      var checksum = new CRC32();
      slice.addTo(checksum);
      assertThat(checksum.getValue()).isEqualTo(wanted.getValue());
      assertThatThrownBy(() -> slice.u16(data.length - 1)).isInstanceOf(MalformedData.class);
    }
    assertThat(bytes.toArray(bytes.size(), 0)).isEmpty();
  }
}
