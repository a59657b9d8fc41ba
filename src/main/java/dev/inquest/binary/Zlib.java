package dev.inquest.binary;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Inflates a zlib stream. */
final class Zlib {
  private Zlib() {}

  static void inflate(Bytes stored, Consumer<ByteBuffer> sink) {
    ByteBuffer out = ByteBuffer.allocateDirect((int) Math.min(4 * stored.size() + 64, 1 << 18));
    try (var inflater = new Inflater()) {
      long at = 0;
      while (!inflater.finished()) {
        if (inflater.inflate(out.clear()) > 0) {
          sink.accept(out.flip());
        } else if (!inflater.finished()) {
          if (at == stored.size() || inflater.needsDictionary()) {
            throw Compression.corrupt();
          }
          int length = (int) Math.min(stored.size() - at, 1 << 30);
          inflater.setInput(stored.buffer(at, length));
          at += length;
        }
      }
    } catch (DataFormatException _) {
      throw Compression.corrupt();
    }
  }
}
