package dev.inquest.symbols.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Compression;
import dev.inquest.binary.Section;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;

/**
 * Keeps large debug sections inflated on disk, as inflating is most of the time of a lookup. They
 * are keyed by what the file holds, never by its path.
 */
public final class InflatedSections {
  private static final long SMALLEST_KEPT = 1 << 18;
  private static final int TAIL = 4096;
  private static final int PIECE = 1 << 18;

  private final SymbolCache cache;
  private final Progress progress;

  public InflatedSections(SymbolCache cache, Progress progress) {
    this.cache = cache;
    this.progress = progress;
  }

  public Bytes content(Binary binary, Section section) {
    if (section.compression() == Compression.NONE
        || section.size() < SMALLEST_KEPT
        || section.size() > cache.capacity()) {
      return section.data();
    }
    Path file = cache.sections().resolve(key(binary, section));
    try {
      if (isIntact(file, section.size())) {
        cache.markUsed(file);
      } else {
        write(section, file);
        cache.trim(file);
      }
      return Bytes.map(file).slice(0, section.size());
    } catch (IOException | UncheckedIOException _) {
      // A full or read-only cache costs only time.
      return section.data();
    }
  }

  /**
   * A build id alone would not do: dwz and objcopy keep it, and a linker can be told to use a fixed
   * one. The end of a compressed stream changes with nearly any change before it.
   */
  private static String key(Binary binary, Section section) {
    String buildId = binary.identity().codeId();
    Bytes stored = section.stored();
    boolean endsInChecksum = section.compression() == Compression.ZLIB;
    var checksum = new CRC32C();
    (buildId != null && endsInChecksum ? stored.from(Math.max(stored.size() - TAIL, 0)) : stored)
        .addTo(checksum);
    return String.join(
            "-",
            buildId != null ? buildId : "no-id",
            Long.toHexString(stored.size()),
            Long.toHexString(section.size()),
            Long.toHexString(checksum.getValue()))
        + section.name();
  }

  /**
   * A cached file is not synced, which would take longer than inflating it again. A checksum at its
   * end detects a torn write.
   */
  private static boolean isIntact(Path file, long size) throws IOException {
    if (file.toFile().length() != size + Integer.BYTES) {
      return false;
    }
    var checksum = new CRC32C();
    ByteBuffer buffer = ByteBuffer.allocateDirect(PIECE);
    try (var channel = FileChannel.open(file)) {
      for (long left = size; left > 0; left -= buffer.limit()) {
        if (channel.read(buffer.clear().limit((int) Math.min(left, PIECE))) < 0) {
          return false;
        }
        checksum.update(buffer.flip());
      }
      return channel.read(buffer.clear()) == Integer.BYTES
          && buffer.getInt(0) == (int) checksum.getValue();
    }
  }

  private void write(Section section, Path file) throws IOException {
    Files.createDirectories(cache.sections());
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path partial = file.resolveSibling("." + unique + ".partial");
    try {
      try (var channel = FileChannel.open(partial, CREATE_NEW, WRITE)) {
        var checksum = new CRC32C();
        section.inflateTo(
            piece -> {
              progress.checkCancelled();
              checksum.update(piece.duplicate());
              writeFully(channel, piece);
            });
        writeFully(channel, ByteBuffer.allocate(4).putInt(0, (int) checksum.getValue()));
      }
      Files.move(partial, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static void writeFully(FileChannel channel, ByteBuffer piece) {
    try {
      while (piece.hasRemaining()) {
        channel.write(piece);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
