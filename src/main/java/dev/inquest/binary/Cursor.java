package dev.inquest.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Reads values one after another. It reads through a small array, which is several times faster
 * than mapped memory without the optimising compiler.
 */
public final class Cursor {
  private static final int FIRST_WINDOW = 128;
  private static final int LARGEST_WINDOW = 1 << 14;
  private static final byte[] NOTHING = {};

  private final Bytes bytes;
  private final long size;
  private final boolean bigEndian;
  private byte[] window = NOTHING;
  private long windowStart;
  private int at;
  private int limit;

  public Cursor(Bytes bytes, long position) {
    this(bytes, position, false);
  }

  public Cursor(Bytes bytes, long position, boolean bigEndian) {
    this.bytes = bytes;
    this.size = bytes.size();
    this.bigEndian = bigEndian;
    this.windowStart = position;
  }

  public long position() {
    return windowStart + at;
  }

  public long remaining() {
    return size - position();
  }

  public boolean hasMore() {
    return position() < size;
  }

  public Cursor seek(long position) {
    long inWindow = position - windowStart;
    if (inWindow >= 0 && inWindow <= limit) {
      at = (int) inWindow;
    } else {
      windowStart = position;
      at = 0;
      limit = 0;
    }
    return this;
  }

  /** Moves forward. It never moves back, so a corrupt length cannot make a reader loop. */
  public Cursor skip(long count) {
    if (count >= 0 && count <= limit - at) {
      at += (int) count;
      return this;
    }
    return seek(bytes.checked(position(), count) + count);
  }

  /** Moves to the next multiple of {@code alignment}, which may lie past the end. */
  public Cursor align(int alignment) {
    return seek(Math.ceilDiv(position(), alignment) * alignment);
  }

  public int u8() {
    if (at == limit) {
      fill(1);
    }
    return window[at++] & 0xff;
  }

  public int u16() {
    return (int) unsigned(2);
  }

  public int i32() {
    return (int) unsigned(4);
  }

  public long u32() {
    return unsigned(4);
  }

  public long u64() {
    return unsigned(8);
  }

  /** A number that is {@code width} bytes wide, up to 8. */
  public long unsigned(int width) {
    if (limit - at < width) {
      fill(width);
    }
    long value = 0;
    for (int i = 0; i < width; i++) {
      value = value << 8 | (window[at + (bigEndian ? i : width - 1 - i)] & 0xff);
    }
    at += width;
    return value;
  }

  public long uleb() {
    if (at < limit && window[at] >= 0) {
      return window[at++];
    }
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = u8();
      value |= shift < 64 ? (long) (next & 0x7f) << shift : 0;
      if (next < 0x80) {
        return value;
      }
    }
  }

  public long sleb() {
    long start = position();
    long value = uleb();
    long unused = 64 - 7 * (position() - start);
    return unused > 0 ? value << unused >> unused : value;
  }

  public Bytes take(long length) {
    Bytes taken = bytes.slice(position(), length);
    skip(length);
    return taken;
  }

  /** The UTF-8 text up to the next zero byte, which is passed too. */
  public String cString() {
    int end = at;
    while (end == limit || window[end] != 0) {
      if (end == limit) {
        end -= at;
        fill(end + 1);
      } else {
        end++;
      }
    }
    String text = new String(window, at, end - at, UTF_8);
    at = end + 1;
    return text;
  }

  public void skipCString() {
    int next;
    do {
      next = u8();
    } while (next != 0);
  }

  /** A name in a field of fixed width that is padded with zero bytes. */
  public String paddedString(int width) {
    String field = take(width).utf8(0, width);
    int end = field.indexOf(0);
    return end < 0 ? field : field.substring(0, end);
  }

  private void fill(int wanted) {
    long position = bytes.checked(position(), wanted);
    // The window grows only while reading goes straight on.
    int length = Math.clamp(2L * limit, FIRST_WINDOW, LARGEST_WINDOW);
    length = (int) Math.min(Math.max(length, Math.min(2L * wanted, 1 << 30)), size - position);
    if (length < wanted) {
      throw new MalformedData("corrupt: a name has no end");
    }
    if (window.length < length) {
      window = new byte[length];
    }
    bytes.copyTo(position, window, 0, length);
    windowStart = position;
    at = 0;
    limit = length;
  }
}
