package dev.inquest.binary;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.tukaani.xz.XZInputStream;

/** How a section is stored. */
public enum Compression {
  NONE,
  ZLIB,
  ZSTD;

  /** Each codec has its own class, so that its library is loaded only for a file that needs it. */
  static final class Zstd {
    private Zstd() {}

    static void inflate(Bytes stored, Consumer<ByteBuffer> sink) {
      byte[] piece = new byte[1 << 16];
      try (InputStream in = new ZstdInputStreamNoFinalizer(stored.stream())) {
        for (int count; (count = in.read(piece)) >= 0; ) {
          sink.accept(ByteBuffer.wrap(piece, 0, count));
        }
      } catch (IOException _) {
        throw corrupt();
      }
    }
  }

  static final class Xz {
    private static final int LARGEST = 1 << 28;

    private Xz() {}

    static Bytes unpack(Bytes stored) {
      try (InputStream in = new XZInputStream(stored.stream(), LARGEST >> 10)) {
        return Bytes.of(in.readNBytes(LARGEST));
      } catch (IOException _) {
        throw corrupt();
      }
    }
  }

  static MalformedData corrupt() {
    return new MalformedData("corrupt: a compressed section does not inflate");
  }
}
