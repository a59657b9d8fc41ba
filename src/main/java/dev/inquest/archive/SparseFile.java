package dev.inquest.archive;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/** A new file in which blocks of zeros, most of a core, take no room on the disk. */
final class SparseFile implements Closeable {
  static final int BLOCK = 1 << 16;
  private static final byte[] ZEROS = new byte[BLOCK];

  private final FileChannel channel;
  private long size;

  SparseFile(Path path) throws IOException {
    channel = FileChannel.open(path, CREATE_NEW, WRITE, SPARSE);
  }

  void append(byte[] block, int length) throws IOException {
    if (!Arrays.equals(block, 0, length, ZEROS, 0, length)) {
      var buffer = ByteBuffer.wrap(block, 0, length);
      while (buffer.hasRemaining()) {
        channel.write(buffer, size + buffer.position());
      }
    }
    size += length;
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (channel.size() < size) {
        channel.write(ByteBuffer.allocate(1), size - 1);
      }
    }
  }
}
