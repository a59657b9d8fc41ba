package dev.inquest.dump.minidump;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A minidump's directory, and a record of what turned out to be lost. */
final class Streams {
  private static final int MOST_STREAMS = 100_000;
  private static final int MOST_ENTRIES = 1_000_000;
  private static final int LONGEST_STRING = 2048;

  // MINIDUMP_HEADER.
  private static final int STREAM_COUNT = 8;
  private static final int DIRECTORY = 12;

  // MINIDUMP_DIRECTORY, which starts with the stream's type.
  private static final int ENTRY_SIZE = 12;
  private static final int STREAM_SIZE = 4;
  private static final int STREAM_OFFSET = 8;

  private final Bytes file;
  private final List<Bytes> directory;
  private final Set<String> missing = new LinkedHashSet<>();

  enum Part {
    THREADS(3, "threads"),
    MODULES(4, "modules"),
    MEMORY(5, "memory"),
    EXCEPTION(6, "the exception"),
    SYSTEM(7, "the system's description"),
    FULL_MEMORY(9, "memory"),
    MEMORY_INFO(16, "the memory map"),
    THREAD_NAMES(24, "thread names"),
    BREAKPAD(0x47670001, "Breakpad's notes"),
    ASSERTION(0x47670002, "the assertion"),
    LINUX_COMMAND_LINE(0x47670006, "the command line"),
    LINUX_MAPS(0x47670009, "the memory map"),
    CRASHPAD(0x43500001, "Crashpad's annotations");

    private final int id;
    private final String words;

    Part(int id, String words) {
      this.id = id;
      this.words = words;
    }
  }

  Streams(Bytes file) {
    this.file = file;
    long count = Math.min(file.u32(STREAM_COUNT), MOST_STREAMS);
    directory =
        entries(held(file.u32(DIRECTORY), count * ENTRY_SIZE), count, ENTRY_SIZE, "the directory");
  }

  Bytes file() {
    return file;
  }

  /** As much as the file holds of the first stream of a type; empty when there is none. */
  Bytes first(Part type) {
    List<Bytes> streams = all(type);
    return streams.isEmpty() ? Bytes.EMPTY : streams.getFirst();
  }

  List<Bytes> all(Part type) {
    var streams = new ArrayList<Bytes>();
    for (Bytes entry : directory) {
      if (entry.i32(0) == type.id) {
        Bytes stream = held(entry.u32(STREAM_OFFSET), entry.u32(STREAM_SIZE));
        if (stream.size() < entry.u32(STREAM_SIZE)) {
          lost(type.words);
        }
        streams.add(stream);
      }
    }
    return streams;
  }

  /** The entries of a stream that starts with a 32-bit count. */
  List<Bytes> list(Part type, int entrySize) {
    Bytes stream = first(type);
    if (stream.size() < 4) {
      return List.of();
    }
    long count = stream.u32(0);
    if (type != Part.MEMORY && count > Snapshot.MOST_LISTED && count <= stream.size() / entrySize) {
      throw Snapshot.tooMany(type.words);
    }
    // Some writers pad the count to 8 bytes.
    int header = stream.size() == 8 + count * entrySize ? 8 : 4;
    return entries(stream.from(header), count, entrySize, type.words);
  }

  List<Bytes> entries(Bytes table, long count, int entrySize, String what) {
    long room = Math.min(table.size() / entrySize, MOST_ENTRIES);
    if (count < 0 || count > room) {
      lost(what);
    }
    var entries = new ArrayList<Bytes>();
    for (long i = 0; i < Math.min(count, room); i++) {
      entries.add(table.slice(i * entrySize, entrySize));
    }
    return entries;
  }

  /** Follows the MINIDUMP_LOCATION_DESCRIPTOR at {@code at}: a size, then a file offset. */
  Bytes located(Bytes holder, int at) {
    return file.slice(holder.u32(at + 4), holder.u32(at));
  }

  String string(long offset) {
    int length = (int) Math.min(file.u32(offset), LONGEST_STRING);
    return wide(file.slice(offset + 4, length));
  }

  /** UTF-16, up to a zero or the end. */
  static String wide(Bytes bytes) {
    String text = new String(bytes.toArray(0, (int) bytes.size()), UTF_16LE);
    int end = text.indexOf('\0');
    return end < 0 ? text : text.substring(0, end);
  }

  /** Runs one part of the reading, which may fail without taking the others with it. */
  void attempt(String what, Runnable part) {
    try {
      part.run();
    } catch (MalformedData e) {
      lost(what);
    }
  }

  void lost(String what) {
    missing.add(what);
  }

  List<String> missing() {
    return missing.isEmpty()
        ? List.of()
        : List.of("the file is cut short or damaged, which affects " + String.join(", ", missing));
  }

  private Bytes held(long offset, long size) {
    return offset >= file.size()
        ? Bytes.EMPTY
        : file.slice(offset, Math.min(size, file.size() - offset));
  }
}
