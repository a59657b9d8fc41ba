package dev.inquest.demangle.mangling;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing buffer of UTF-8 that refuses a name once it has expanded too far. */
public final class Output {
  public static final int MAX_NAME_BYTES = 1 << 20;

  private byte[] bytes = new byte[256];
  private int size;
  private int limit = Integer.MAX_VALUE;

  /** The lesser of the capacity and the limit, so that an append needs only one test. */
  private int room = bytes.length;

  /** Limits what is written until {@link #endName}. */
  public void beginName() {
    limit = size + MAX_NAME_BYTES;
    room = Math.min(bytes.length, limit);
  }

  public void endName() {
    limit = Integer.MAX_VALUE;
    room = bytes.length;
  }

  public int size() {
    return size;
  }

  public void truncate(int length) {
    size = length;
  }

  public int last() {
    return size == 0 ? 0 : bytes[size - 1];
  }

  public Output add(char ascii) {
    if (size >= room) {
      grow(1);
    }
    bytes[size++] = (byte) ascii;
    return this;
  }

  @SuppressWarnings("deprecation") // The text is ASCII, and this is a plain copy.
  public Output add(String ascii) {
    int length = ascii.length();
    if (length > room - size) {
      grow(length);
    }
    ascii.getBytes(0, length, bytes, size);
    size += length;
    return this;
  }

  public Output add(byte[] source, int from, int to) {
    int length = to - from;
    if (length > room - size) {
      grow(length);
    }
    System.arraycopy(source, from, bytes, size, length);
    size += length;
    return this;
  }

  public void addUnicode(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    add(encoded, 0, encoded.length);
  }

  /** Writes again what was written before. */
  public void repeat(int from, int to) {
    add(bytes, from, to);
  }

  /** Removes and returns what was written since {@code start}. */
  public String cut(int start) {
    var text = new String(bytes, start, size - start, UTF_8);
    size = start;
    return text;
  }

  /** As {@link #cut}, undecoded. */
  public byte[] cutBytes(int start) {
    byte[] text = Arrays.copyOfRange(bytes, start, size);
    size = start;
    return text;
  }

  public void drainTo(OutputStream sink) throws IOException {
    sink.write(bytes, 0, size);
    size = 0;
  }

  private void grow(int more) {
    if (more > limit - size) {
      throw new Refusal();
    }
    bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
    room = Math.min(bytes.length, limit);
  }
}
