package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.Elf.Note;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedThread;
import dev.inquest.dump.snapshot.Fault;
import dev.inquest.dump.snapshot.LinuxSignals;
import dev.inquest.dump.snapshot.RangeIndex;
import dev.inquest.dump.snapshot.Registers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a core's notes say. Every writer puts the thread that took the signal first. */
final class CoreNotes {
  /** Keys of the auxiliary vector. */
  static final int PROGRAM_HEADERS = 3;

  static final int LOADER_BASE = 7;
  static final int RANDOM_BYTES = 25;
  static final int PROGRAM_PATH = 31;
  static final int VDSO = 33;

  private static final int THREAD_STATUS = 1;
  private static final int PROCESS_INFO = 3;
  private static final int AUXILIARY_VECTOR = 6;
  private static final int SIGNAL_INFO = 0x53494749;
  private static final int MAPPED_FILES = 0x46494c45;
  private static final int ORIG_RAX = 15 * 8;
  private static final int FS_BASE = 21 * 8;

  private static final int[] X64_ORDER = {
    15, 14, 13, 12, 6, 3, 11, 10, 9, 8, 0, 2, 1, 4, 5, -1, 16, -1, 17, 7
  };

  /** A mapping of a file; {@code first} when it maps the file's first page. */
  record FileMapping(long start, long size, boolean first, String path)
      implements RangeIndex.Ranged {}

  private final List<DumpedThread> threads = new ArrayList<>();
  private final List<FileMapping> files = new ArrayList<>();
  private Bytes auxiliary = Bytes.EMPTY;
  private String commandStart = "";
  private int signal;
  private int code = LinuxSignals.UNKNOWN_CODE;
  private @Nullable Long address;
  private boolean damaged;

  CoreNotes(Arch arch, List<Note> notes) {
    for (Note note : notes) {
      try {
        if (note.owner().equals("CORE")) {
          read(arch, note.type(), note.data());
        }
      } catch (MalformedData e) {
        damaged = true;
      }
    }
    // The kernel lists the others in the order in which they happened to stop.
    threads
        .subList(Math.min(1, threads.size()), threads.size())
        .sort(Comparator.comparingLong(DumpedThread::id));
  }

  private void read(Arch arch, int type, Bytes data) {
    switch (type) {
      case THREAD_STATUS -> {
        Bytes words = data.from(112);
        Registers registers =
            arch == Arch.X64
                ? new Registers(arch).load(words, X64_ORDER)
                : Registers.arm64(words).set(arch.pc + 1, words.u64(264));
        signal = threads.isEmpty() ? data.u16(12) : signal;
        boolean x64 = arch == Arch.X64;
        threads.add(
            new DumpedThread(
                data.u32(32),
                "",
                registers,
                x64 ? words.u64(ORIG_RAX) : null,
                x64 ? words.u64(FS_BASE) : 0));
      }
      case SIGNAL_INFO -> {
        if (threads.size() == 1 && data.i32(0) == signal) {
          code = data.i32(8);
          address = data.u64(16);
        }
      }
      case PROCESS_INFO -> commandStart = new Cursor(data, 56).paddedString(80).strip();
      case AUXILIARY_VECTOR -> auxiliary = data;
      case MAPPED_FILES -> {
        long count = data.u64(0);
        if (count < 0 || count > data.size() / 24) {
          throw new MalformedData("more files than the note has room for");
        }
        var table = new Cursor(data, 16);
        var paths = new Cursor(data, 16 + 24 * count);
        for (long i = 0; i < count; i++) {
          long start = table.u64();
          files.add(new FileMapping(start, table.u64() - start, table.u64() == 0, paths.cString()));
        }
      }
      default -> {}
    }
  }

  List<DumpedThread> threads() {
    return threads;
  }

  List<FileMapping> files() {
    return files;
  }

  @Nullable Fault fault() {
    return LinuxSignals.fault(signal, code, address);
  }

  boolean damaged() {
    return damaged;
  }

  /** The first 80 bytes of the command line. */
  String commandStart() {
    return commandStart;
  }

  Bytes auxiliaryVector() {
    return auxiliary;
  }

  /** A value of the auxiliary vector, or 0. */
  long auxiliary(int key) {
    for (long at = 0; auxiliary.has(at, 16); at += 16) {
      if (auxiliary.u64(at) == key) {
        return auxiliary.u64(at + 8);
      }
    }
    return 0;
  }
}
