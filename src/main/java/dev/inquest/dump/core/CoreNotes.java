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

/**
 * A core's notes, laid out as in Linux's elfcore.h. Every writer puts the thread that took the
 * signal first.
 */
final class CoreNotes {
  // Keys of the auxiliary vector; see getauxval(3).
  static final int AT_PHDR = 3;
  static final int AT_BASE = 7;
  static final int AT_RANDOM = 25;
  static final int AT_EXECFN = 31;
  static final int AT_SYSINFO_EHDR = 33;
  static final int AUXV_ENTRY_SIZE = 16;

  private static final int NT_PRSTATUS = 1;
  private static final int NT_PRPSINFO = 3;
  private static final int NT_AUXV = 6;
  private static final int NT_SIGINFO = 0x53494749;
  private static final int NT_FILE = 0x46494c45;

  // Offsets in elf_prstatus, elf_prpsinfo and siginfo_t.
  private static final int PR_CURSIG = 12;
  private static final int PR_PID = 32;
  private static final int PR_REG = 112;
  private static final int PR_PSARGS = 56;
  private static final int PR_PSARGS_SIZE = 80;
  private static final int SI_SIGNO = 0;
  private static final int SI_CODE = 8;
  private static final int SI_ADDR = 16;

  // NT_FILE: a count and the page size, a start, end and offset for each file, then the paths.
  private static final int FILE_HEADER_SIZE = 16;
  private static final int FILE_ENTRY_SIZE = 24;

  // Offsets in pr_reg.
  private static final int X64_ORIG_RAX = 15 * 8;
  private static final int X64_FS_BASE = 21 * 8;
  private static final int ARM64_PSTATE = 33 * 8;

  private static final String X64_REGISTERS =
      "r15 r14 r13 r12 rbp rbx r11 r10 r9 r8 rax rcx rdx rsi rdi orig_rax rip cs rflags rsp";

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
      case NT_PRSTATUS -> {
        Bytes words = data.from(PR_REG);
        Registers registers =
            arch == Arch.X64
                ? new Registers(arch).load(words, X64_REGISTERS)
                : Registers.arm64(words).set(arch.flags, words.u64(ARM64_PSTATE));
        signal = threads.isEmpty() ? data.u16(PR_CURSIG) : signal;
        boolean x64 = arch == Arch.X64;
        threads.add(
            new DumpedThread(
                data.u32(PR_PID),
                "",
                registers,
                x64 ? words.u64(X64_ORIG_RAX) : null,
                x64 ? words.u64(X64_FS_BASE) : 0));
      }
      case NT_SIGINFO -> {
        if (threads.size() == 1 && data.i32(SI_SIGNO) == signal) {
          code = data.i32(SI_CODE);
          address = data.u64(SI_ADDR);
        }
      }
      case NT_PRPSINFO ->
          commandStart = new Cursor(data, PR_PSARGS).paddedString(PR_PSARGS_SIZE).strip();
      case NT_AUXV -> auxiliary = data;
      case NT_FILE -> {
        long count = data.u64(0);
        if (count < 0 || count > data.size() / FILE_ENTRY_SIZE) {
          throw new MalformedData("more files than the note has room for");
        }
        var table = new Cursor(data, FILE_HEADER_SIZE);
        var paths = new Cursor(data, FILE_HEADER_SIZE + FILE_ENTRY_SIZE * count);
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
    for (long at = 0; auxiliary.has(at, AUXV_ENTRY_SIZE); at += AUXV_ENTRY_SIZE) {
      if (auxiliary.u64(at) == key) {
        return auxiliary.u64(at + Long.BYTES);
      }
    }
    return 0;
  }
}
