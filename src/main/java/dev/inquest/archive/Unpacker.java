package dev.inquest.archive;

import dev.inquest.binary.Bytes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;
import org.tukaani.xz.XZInputStream;

/** Unpacks one archive, and the archives in it. Only plain files are made, never links. */
public final class Unpacker {
  private static final int DICTIONARY_LIMIT_KIB = 256 << 10;
  private static final long DISK_LEFT_FREE = 256 << 20;
  private static final long REPORT_EVERY = 16 << 20;
  private static final int APPLE_DOUBLE = 0x07160500;

  private final UnpackQuota quota;
  private final Predicate<Bytes> isDump;
  private final Progress progress;
  private final List<Path> files = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final byte[] block = new byte[SparseFile.BLOCK];
  private int links;

  private Unpacker(Limits limits, Predicate<Bytes> isDump, Progress progress) {
    this.quota = new UnpackQuota(limits);
    this.isDump = isDump;
    this.progress = progress;
  }

  /**
   * Unpacks into a new folder. A damaged archive gives what precedes the damage. One that is past
   * the limits is refused with a {@link UserError}, and leaves nothing behind.
   *
   * @param isDump tells from a file's first bytes which of the limits it counts against
   */
  public static Unpacked unpack(
      Path archive, Path folder, Limits limits, Predicate<Bytes> isDump, Progress progress)
      throws IOException {
    var unpacker = new Unpacker(limits, isDump, progress);
    Files.createDirectories(folder);
    try {
      unpacker.open(archive, folder, 1);
    } catch (RuntimeException e) {
      PathUtils.deleteDirectory(folder);
      throw e;
    }
    if (unpacker.links > 0) {
      unpacker.problems.add("links and devices left out: " + unpacker.links);
    }
    return new Unpacked(unpacker.files, unpacker.problems);
  }

  private void open(Path archive, Path folder, int depth) {
    quota.enter(depth);
    String name = String.valueOf(archive.getFileName());
    try (var in = new BufferedInputStream(Files.newInputStream(archive), SparseFile.BLOCK)) {
      switch (Packing.of(peek(in)).orElseThrow()) {
        case ZIP -> zip(archive, in, folder, depth);
        case SEVEN_ZIP -> sevenZip(archive, folder, depth);
        case TAR -> tar(in, folder, depth);
        case GZIP -> {
          var gzip = GzipCompressorInputStream.builder().setInputStream(in);
          stream(gzip.setDecompressConcatenated(true).get(), name, folder, depth);
        }
        case XZ -> stream(new XZInputStream(in, DICTIONARY_LIMIT_KIB), name, folder, depth);
        case ZSTD -> stream(new ZstdCompressorInputStream(in), name, folder, depth);
        case LZ4 -> stream(new FramedLZ4CompressorInputStream(in, true), name, folder, depth);
        case BZIP2 -> stream(new BZip2CompressorInputStream(in, true), name, folder, depth);
      }
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      note(name, e);
    }
  }

  private void zip(Path archive, InputStream whole, Path folder, int depth) throws IOException {
    ZipFile zip;
    try {
      zip = ZipFile.builder().setPath(archive).get();
    } catch (IOException e) {
      salvage(new ZipArchiveInputStream(whole), folder, depth);
      throw e;
    }
    try (zip) {
      var entries = Collections.list(zip.getEntries());
      quota.expectEntries(entries.size());
      for (var entry : entries) {
        quota.countEntry();
        if (entry.isUnixSymlink()) {
          links++;
        } else if (entry.getGeneralPurposeBit().usesEncryption()) {
          problems.add(entry.getName() + " needs a password");
        } else if (!entry.isDirectory()) {
          try (var in = zip.getInputStream(entry)) {
            extract(in, entry.getName(), entry.getSize(), folder, depth);
          } catch (IOException e) {
            note(entry.getName(), e);
          }
        }
      }
    }
  }

  /** A zip's directory is at its end, so a truncated one must be read from the front. */
  private void salvage(ZipArchiveInputStream zip, Path folder, int depth) throws IOException {
    for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
      quota.countEntry();
      if (!entry.isDirectory()) {
        extract(zip, entry.getName(), entry.getSize(), folder, depth);
      }
    }
  }

  private void sevenZip(Path archive, Path folder, int depth) throws IOException {
    var builder = SevenZFile.builder().setPath(archive).setMaxMemoryLimitKiB(DICTIONARY_LIMIT_KIB);
    try (var file = builder.get()) {
      for (var entry = file.getNextEntry(); entry != null; entry = file.getNextEntry()) {
        quota.countEntry();
        if (!entry.isDirectory()) {
          String name = Objects.requireNonNullElse(entry.getName(), "");
          extract(file.getInputStream(entry), name, entry.getSize(), folder, depth);
        }
      }
    }
  }

  private void tar(InputStream in, Path folder, int depth) throws IOException {
    var tar = new TarArchiveInputStream(in);
    for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      quota.countEntry();
      if (isPlainFile(entry)) {
        extract(tar, entry.getName(), entry.getRealSize(), folder, depth);
      } else {
        // What is skipped is decompressed all the same.
        quota.spend(entry.getSize(), false);
        links += entry.isDirectory() ? 0 : 1;
      }
    }
  }

  private static boolean isPlainFile(TarArchiveEntry entry) {
    return !(entry.isDirectory()
        || entry.isSymbolicLink()
        || entry.isLink()
        || entry.isFIFO()
        || entry.isBlockDevice()
        || entry.isCharacterDevice());
  }

  private void stream(InputStream plain, String name, Path folder, int depth) throws IOException {
    try (var in = new BufferedInputStream(plain)) {
      if (Packing.of(peek(in)).orElse(null) == Packing.TAR) {
        tar(in, folder, depth);
      } else {
        quota.countEntry();
        extract(in, FilenameUtils.removeExtension(name), 0, folder, depth);
      }
    }
  }

  private void extract(InputStream source, String name, long declared, Path folder, int depth)
      throws IOException {
    var in = source instanceof BufferedInputStream ready ? ready : new BufferedInputStream(source);
    Bytes head = peek(in);
    boolean dump = isDump.test(head);
    quota.expect(declared, dump);
    if (head.size() > 4 && head.i32(0) == APPLE_DOUBLE && declared > 0) {
      // The Finder adds one of these for each file's attributes.
      quota.spend(declared, dump);
      return;
    }
    Path path = EntryPaths.below(folder, name);
    Path parent = Objects.requireNonNull(path.getParent());
    Files.createDirectories(parent);
    try (var out = new SparseFile(path)) {
      long done = 0;
      for (int length = in.read(block); length >= 0; length = in.read(block)) {
        progress.checkCancelled();
        quota.spend(length, dump);
        out.append(block, length);
        if (done == 0 || done / REPORT_EVERY != (done + length) / REPORT_EVERY) {
          progress.report(
              "Unpacking " + path.getFileName(), declared > 0 ? (double) done / declared : -1);
          if (done > 0 && Files.getFileStore(parent).getUsableSpace() < DISK_LEFT_FREE) {
            throw new UserError("there is no room to unpack it in " + folder);
          }
        }
        done += length;
      }
    } finally {
      files.add(path);
    }
    if (Packing.of(head).isPresent()) {
      files.removeLast();
      open(path, EntryPaths.below(parent, path.getFileName() + ".d"), depth + 1);
      Files.delete(path);
    }
  }

  private void note(String name, Exception cause) {
    String reason = Objects.requireNonNullElse(cause.getMessage(), "it ends early");
    problems.add(name + " could not be unpacked in full (" + reason + ")");
  }

  private static Bytes peek(BufferedInputStream in) throws IOException {
    in.mark(Packing.HEAD);
    byte[] head = in.readNBytes(Packing.HEAD);
    in.reset();
    return Bytes.of(head);
  }
}
