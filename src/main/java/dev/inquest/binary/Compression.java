package dev.inquest.binary;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.zip.InflaterInputStream;

/** How a section is stored. */
public enum Compression {
  NONE,
  ZLIB,
  ZSTD;

  /** Deflate cannot do better than 1032 to 1, and debug information stays far below that. */
  private static final long LARGEST_RATIO = 1032;

  /** Refuses a size that a corrupt header claims, before room is made for it. */
  public static void checkSize(Bytes stored, long size) {
    if (size < 0 || size / LARGEST_RATIO > stored.size()) {
      throw new MalformedData("corrupt: a compressed section claims an impossible size");
    }
  }

  public InputStream open(Bytes stored) throws IOException {
    return switch (this) {
      case NONE -> stored.stream();
      case ZLIB -> new InflaterInputStream(stored.stream());
      case ZSTD -> new ZstdInputStreamNoFinalizer(stored.stream());
    };
  }

  Bytes inflate(Bytes stored, long size) {
    checkSize(stored, size);
    MemorySegment memory = Arena.ofAuto().allocate(size);
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = open(stored)) {
      long done = 0;
      for (int count; (count = in.read(buffer)) >= 0; done += count) {
        if (count > size - done) {
          throw new MalformedData("corrupt: a compressed section is longer than it claims");
        }
        MemorySegment.copy(buffer, 0, memory, ValueLayout.JAVA_BYTE, done, count);
      }
      return new Bytes(memory.asSlice(0, done));
    } catch (IOException e) {
      throw new MalformedData("corrupt: a compressed section does not inflate");
    }
  }
}
