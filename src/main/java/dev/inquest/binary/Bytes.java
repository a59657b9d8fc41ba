package dev.inquest.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.Checksum;

/** Little-endian bytes of any size. A read outside them throws {@link MalformedData}. */
public final class Bytes {
  public static final Bytes EMPTY = of(new byte[0]);

  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private final MemorySegment memory;

  Bytes(MemorySegment memory) {
    this.memory = memory;
  }

  public static Bytes of(byte[] bytes) {
    return new Bytes(MemorySegment.ofArray(bytes));
  }

  static Bytes of(String text) {
    return of(text.getBytes(UTF_8));
  }

  /** Maps a file, until neither it nor a slice of it is in use. */
  public static Bytes map(Path file) throws IOException {
    return map(FileChannel.open(file));
  }

  /** Maps a temporary file and deletes it, which Windows allows only if it is asked beforehand. */
  public static Bytes mapAndDelete(Path file) throws IOException {
    return map(FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE));
  }

  private static Bytes map(FileChannel channel) throws IOException {
    try (channel) {
      return new Bytes(
          channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()));
    }
  }

  public long size() {
    return memory.byteSize();
  }

  public boolean has(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size() - length;
  }

  /** Whether these bytes, one for each character, stand at an offset. */
  public boolean holds(long offset, String magic) {
    for (int i = 0; i < magic.length(); i++) {
      if (!has(offset + i, 1) || u8(offset + i) != magic.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public Bytes slice(long offset, long length) {
    return new Bytes(memory.asSlice(checked(offset, length), length));
  }

  public Bytes from(long offset) {
    return slice(offset, size() - offset);
  }

  public int u8(long offset) {
    return memory.get(ValueLayout.JAVA_BYTE, checked(offset, 1)) & 0xff;
  }

  public int u16(long offset) {
    return memory.get(SHORT, checked(offset, 2)) & 0xffff;
  }

  public int i32(long offset) {
    return memory.get(INT, checked(offset, 4));
  }

  public long u32(long offset) {
    return Integer.toUnsignedLong(i32(offset));
  }

  public long u64(long offset) {
    return memory.get(LONG, checked(offset, 8));
  }

  public void copyTo(long offset, byte[] target, int at, int length) {
    MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, checked(offset, length), target, at, length);
  }

  public byte[] toArray(long offset, int length) {
    checked(offset, length);
    byte[] copy = new byte[length];
    copyTo(offset, copy, 0, length);
    return copy;
  }

  public String utf8(long offset, int length) {
    return new String(toArray(offset, length), UTF_8);
  }

  /** The UTF-8 text up to the next zero byte. */
  public String cString(long offset) {
    return new Cursor(this, offset).cString();
  }

  /** A view of up to 2 GiB, for libraries that take buffers. */
  public ByteBuffer buffer(long offset, int length) {
    return memory.asSlice(checked(offset, length), length).asByteBuffer();
  }

  public void addTo(Checksum checksum) {
    for (long at = 0; at < size(); at += 1 << 30) {
      checksum.update(buffer(at, (int) Math.min(size() - at, 1 << 30)));
    }
  }

  public InputStream stream() {
    return new InputStream() {
      private long position;

      @Override
      public int read() {
        return position < size() ? u8(position++) : -1;
      }

      @Override
      public int read(byte[] target, int at, int length) {
        int count = (int) Math.min(length, size() - position);
        copyTo(position, target, at, count);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
      }
    };
  }

  long checked(long offset, long length) {
    if (!has(offset, length)) {
      throw new MalformedData(
          "cut short or corrupt: " + length + " bytes wanted at " + offset + " of " + size());
    }
    return offset;
  }
}
