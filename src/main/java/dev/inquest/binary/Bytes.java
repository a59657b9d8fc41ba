package dev.inquest.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.Checksum;

/** Little-endian bytes of any size. A read outside them throws {@link MalformedData}. */
public final class Bytes {
  public static final Bytes EMPTY = of(new byte[0]);

  private static final int CHUNK_BITS = 30;
  private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;
  private static final int CHUNK_SPAN = CHUNK_MASK + Long.BYTES;

  /**
   * One for each GiB, overlapping the next by a word. Buffers, since a {@link MemorySegment} reads
   * through method handles, which are slow to set up, and slow without the optimising compiler.
   */
  private final ByteBuffer[] chunks;

  private final long start;
  private final long size;

  private Bytes(ByteBuffer[] chunks, long start, long size) {
    this.chunks = chunks;
    this.start = start;
    this.size = size;
  }

  static Bytes of(MemorySegment memory) {
    var chunks = new ByteBuffer[(int) (memory.byteSize() >> CHUNK_BITS) + 1];
    for (int i = 0; i < chunks.length; i++) {
      long from = (long) i << CHUNK_BITS;
      long length = Math.min(memory.byteSize() - from, CHUNK_SPAN);
      chunks[i] = memory.asSlice(from, length).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }
    return new Bytes(chunks, 0, memory.byteSize());
  }

  public static Bytes of(byte[] bytes) {
    if (bytes.length > CHUNK_MASK) {
      return of(MemorySegment.ofArray(bytes));
    }
    ByteBuffer[] whole = {ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN)};
    return new Bytes(whole, 0, bytes.length);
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
      return of(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()));
    }
  }

  public long size() {
    return size;
  }

  public boolean has(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size - length;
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
    return new Bytes(chunks, start + checked(offset, length), length);
  }

  public Bytes from(long offset) {
    return slice(offset, size() - offset);
  }

  public int u8(long offset) {
    long at = start + checked(offset, 1);
    return chunkAt(at).get((int) at & CHUNK_MASK) & 0xff;
  }

  public int u16(long offset) {
    long at = start + checked(offset, 2);
    return chunkAt(at).getShort((int) at & CHUNK_MASK) & 0xffff;
  }

  public int i32(long offset) {
    long at = start + checked(offset, 4);
    return chunkAt(at).getInt((int) at & CHUNK_MASK);
  }

  public long u32(long offset) {
    return Integer.toUnsignedLong(i32(offset));
  }

  public long u64(long offset) {
    long at = start + checked(offset, 8);
    return chunkAt(at).getLong((int) at & CHUNK_MASK);
  }

  public void copyTo(long offset, byte[] target, int at, int length) {
    long from = start + checked(offset, length);
    for (int done = 0, count; done < length; done += count) {
      int index = (int) (from + done) & CHUNK_MASK;
      count = Math.min(length - done, CHUNK_MASK + 1 - index);
      chunkAt(from + done).get(index, target, at + done, count);
    }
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

  /** A view for libraries that take buffers. It may end before {@code end}, at a GiB boundary. */
  ByteBuffer buffer(long offset, long end) {
    long at = start + checked(offset, end - offset);
    int index = (int) at & CHUNK_MASK;
    return chunkAt(at).slice(index, (int) Math.min(end - offset, CHUNK_MASK + 1L - index));
  }

  public void addTo(Checksum checksum) {
    for (long at = 0; at < size; ) {
      ByteBuffer part = buffer(at, size);
      at += part.remaining();
      checksum.update(part);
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

  private ByteBuffer chunkAt(long position) {
    return chunks[(int) (position >> CHUNK_BITS)];
  }

  long checked(long offset, long length) {
    if (!has(offset, length)) {
      throw outside(offset, length);
    }
    return offset;
  }

  private MalformedData outside(long offset, long length) {
    return new MalformedData(
        "cut short or corrupt: " + length + " bytes wanted at " + offset + " of " + size);
  }
}
