package dev.inquest.binary;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * A named part of a binary.
 *
 * @param address at link time; 0 when it is not loaded
 * @param size in memory
 * @param stored what the file holds of it: nothing, for code in a separate debug file
 */
public record Section(
    String name, long address, long size, boolean code, Bytes stored, Compression compression) {
  /** Deflate cannot do better than 1032 to 1, and debug information stays far below that. */
  private static final long LARGEST_RATIO = 1032;

  /** A larger size is checked by a trial inflation before that much memory is allocated. */
  private static final long TRUSTED_SIZE = 1 << 26;

  public boolean contains(long wanted) {
    return Long.compareUnsigned(wanted - address, size) < 0;
  }

  /** The content. A compressed section is inflated on each call. */
  public Bytes data() {
    if (compression == Compression.NONE) {
      return stored;
    }
    if (size < 0 || size > TRUSTED_SIZE) {
      inflateTo(_ -> {});
    }
    MemorySegment memory = Arena.ofAuto().allocate(size);
    long[] done = {0};
    inflateTo(
        piece -> {
          memory.asSlice(done[0]).copyFrom(MemorySegment.ofBuffer(piece));
          done[0] += piece.remaining();
        });
    return Bytes.of(memory);
  }

  /**
   * Gives exactly {@link #size} bytes of a compressed section, in order, in buffers that are
   * reused.
   */
  public void inflateTo(Consumer<ByteBuffer> sink) {
    if (size < 0 || size / LARGEST_RATIO > stored.size()) {
      throw new MalformedData("corrupt: " + name + " claims an impossible size");
    }
    long[] left = {size};
    Consumer<ByteBuffer> counting =
        piece -> {
          left[0] -= piece.remaining();
          if (left[0] < 0) {
            throw Compression.corrupt();
          }
          sink.accept(piece);
        };
    if (compression == Compression.ZSTD) {
      Compression.Zstd.inflate(stored, counting);
    } else {
      Zlib.inflate(stored, counting);
    }
    if (left[0] != 0) {
      throw Compression.corrupt();
    }
  }
}
