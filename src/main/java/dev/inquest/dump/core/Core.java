package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Elf;
import dev.inquest.binary.Elf.Segment;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Region;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.platform.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Reads a Linux core: an ELF file with a {@code PT_LOAD} segment for each mapping, and a {@code
 * PT_NOTE} segment that describes the threads and files. See core(5) and elf(5).
 */
public final class Core {
  private static final int MOST_NOTE_SEGMENTS = 8;
  private static final int E_TYPE = 16;
  private static final int ET_CORE = 4;

  private Core() {}

  public static boolean matches(Bytes file) {
    return file.has(E_TYPE, 2) && file.i32(0) == Elf.MAGIC && file.u16(E_TYPE) == ET_CORE;
  }

  public static Snapshot read(Bytes file) {
    Elf elf = Elf.of(file);
    Arch arch = arch(elf);
    var held = new ArrayList<Memory.Range>();
    var regions = new ArrayList<Region>();
    long fullSize = 0;
    boolean notesCut = false;
    int noteSegments = 0;
    for (Segment segment : elf.segments()) {
      fullSize =
          Math.max(fullSize, segment.fileSize() > 0 ? segment.offset() + segment.fileSize() : 0);
      if (segment.type() == Segment.LOAD) {
        held.add(new Memory.Range(segment.address(), segment.fileSize(), segment.offset()));
        regions.add(new Region(segment.address(), segment.size(), segment.executable()));
      } else if (segment.type() == Segment.NOTE) {
        if (++noteSegments > MOST_NOTE_SEGMENTS) {
          throw new MalformedData("the core is cut short or corrupt: it has too many notes");
        }
        notesCut |= !file.has(segment.offset(), segment.fileSize());
      }
    }
    var missing = new ArrayList<String>();
    if (fullSize > file.size()) {
      missing.add("the file has only " + file.size() + " of its " + fullSize + " bytes");
    }
    var memory = new Memory(file, held);
    var notes = new CoreNotes(arch, elf.notes());
    if (notes.threads().size() > Snapshot.MOST_LISTED) {
      throw Snapshot.tooMany("threads");
    }
    if (notesCut || notes.damaged()) {
      missing.add(
          notes.threads().isEmpty()
              ? "the notes that hold the threads, the signal and the modules are lost"
              : "some notes on threads or modules are lost");
    }
    List<DumpedModule> modules = new CoreModules(memory, regions, notes).list();

    return new Snapshot(
        "Core",
        Os.LINUX,
        arch,
        notes.threads(),
        modules,
        memory,
        regions,
        notes.fault(),
        null,
        ProgramArguments.read(memory, notes),
        Map.of(),
        missing);
  }

  private static Arch arch(Elf elf) {
    if (elf.wordSize() == 8 && !elf.bigEndian()) {
      switch (elf.cpu()) {
        case X86_64 -> {
          return Arch.X64;
        }
        case ARM64 -> {
          return Arch.ARM64;
        }
        default -> {}
      }
    }
    throw new UserError("it is a core of a processor other than x86-64 and arm64");
  }
}
