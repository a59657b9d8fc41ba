package dev.inquest.binary;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * An inflater at some position in a deflate stream (RFC 1951).
 *
 * <p>A stream can be entered in the middle. A block is found by its header, and is inflated twice,
 * with different guesses at the 32 KiB before it. Only bytes that were copied from the guess come
 * out differently, and in debug information those die out within a megabyte. Once 32 KiB in a row
 * agree, all that follows is right.
 */
final class DeflateRun implements AutoCloseable {
  private static final int WINDOW = 1 << 15;
  private static final int STEP = 1 << 14;

  /** A block's first three bits if it has dynamic Huffman codes and is not the last. */
  private static final int DYNAMIC_BLOCK = 0b100;

  /** The largest valid HLIT and HDIST. */
  private static final int MOST_CODES = 29;

  private final Bytes stream;
  private final Inflater inflater = new Inflater(true);
  private long fed;

  DeflateRun(Bytes stream, long start) {
    this.stream = stream;
    fed = start;
  }

  /** A run that starts somewhere between two positions, if the stream can be entered there. */
  static Optional<DeflateRun> between(Bytes stream, long from, long to) {
    var in = new Cursor(stream, from);
    for (long at = from; at < to; at++) {
      // One block in eight starts on a whole byte, which is enough.
      if ((in.seek(at).u8() & 0b111) == DYNAMIC_BLOCK && isBlockHeader(in.seek(at))) {
        try {
          return converge(stream, at, to);
        } catch (MalformedData _) {
          // It only looked like a header.
        }
      }
    }
    return Optional.empty();
  }

  /** True if the header's HCLEN code lengths form a complete Huffman code, as real ones must. */
  private static boolean isBlockHeader(Cursor in) {
    int counts = in.u16();
    long bits = in.u64();
    if ((counts >> 3 & 31) > MOST_CODES || (counts >> 8 & 31) > MOST_CODES) {
      return false;
    }
    int lengths = 4 + (counts >> 13 | (int) (bits & 1) << 3);
    int space = 0;
    for (int i = 0; i < lengths; i++) {
      space += 128 >> (int) (bits >>> (1 + 3 * i) & 7) & 127;
    }
    return space == 128;
  }

  private static Optional<DeflateRun> converge(Bytes stream, long start, long limit) {
    var run = guessing(stream, start, 0);
    ByteBuffer mine = ByteBuffer.allocate(STEP);
    ByteBuffer other = ByteBuffer.allocate(STEP);
    boolean entered = false;
    try (var twin = guessing(stream, start, -1)) {
      for (long agreed = 0, end = start + STEP; end < limit && !entered; end += STEP) {
        while (run.inflate(mine, end) && twin.inflate(other, end)) {
          agreed = mine.equals(other) ? agreed + mine.remaining() : 0;
        }
        if (run.finished()) {
          throw Compression.corrupt();
        }
        entered = agreed >= WINDOW;
      }
      return entered ? Optional.of(run) : Optional.empty();
    } finally {
      if (!entered) {
        run.close();
      }
    }
  }

  private static DeflateRun guessing(Bytes stream, long start, int filler) {
    var run = new DeflateRun(stream, start);
    byte[] window = new byte[WINDOW];
    Arrays.fill(window, (byte) filler);
    run.inflater.setDictionary(window);
    return run;
  }

  /** How far it has read. Two runs that have read equally far have come to the same output. */
  long position() {
    return fed - inflater.getRemaining();
  }

  boolean finished() {
    return inflater.finished();
  }

  /** Fills the buffer with what comes next from the input before {@code end}; false if nothing. */
  boolean inflate(ByteBuffer out, long end) {
    out.clear();
    try {
      while (inflater.inflate(out) == 0 && !inflater.finished() && fed < end) {
        ByteBuffer input = stream.buffer(fed, end);
        fed += input.remaining();
        inflater.setInput(input);
      }
    } catch (DataFormatException _) {
      throw Compression.corrupt();
    }
    return out.flip().hasRemaining();
  }

  @Override
  public void close() {
    inflater.close();
  }
}
