package dev.inquest.binary;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An ELF file of either width and byte order. Only the header is read at first, so the first page
 * of a loaded module will do for its segments and identity.
 */
public final class Elf implements Binary {
  /** A file's first four bytes, as {@link Bytes#i32} reads them. */
  public static final int MAGIC = 0x464c457f;

  private static final int RELOCATABLE = 1;
  private static final int EXECUTABLE = 2;
  private static final int CORE = 4;
  private static final int MANY_SEGMENTS = 0xffff;
  private static final int GNU_BUILD_ID = 3;

  /** A program header. */
  public record Segment(
      int type, int flags, long offset, long address, long fileSize, long size, long alignment) {
    public static final int LOAD = 1;

    public static final int NOTE = 4;
    public static final int EH_FRAME_HEADER = 0x6474e550;

    public boolean executable() {
      return (flags & 1) != 0;
    }
  }

  public record Note(String owner, int type, Bytes data) {}

  private final Bytes bytes;
  private final int wordSize;
  private final boolean bigEndian;
  private final int type;
  private final int machine;
  private final long segmentTable;
  private final int segmentCount;
  private final ElfSections.Table sectionTable;
  private volatile @Nullable ElfSections sections;

  private Elf(Bytes bytes) {
    this.bytes = bytes;
    wordSize = bytes.u8(4) == 2 ? 8 : 4;
    bigEndian = bytes.u8(5) == 2;
    Cursor in = cursor(bytes, 16);
    type = in.u16();
    machine = in.u16();
    segmentTable = in.skip(4L + wordSize).unsigned(wordSize);
    long table = in.unsigned(wordSize);
    segmentCount = in.skip(8).u16();
    sectionTable = new ElfSections.Table(table, in.skip(2).u16(), in.u16());
  }

  public static Elf of(Bytes bytes) {
    if (bytes.i32(0) != MAGIC) {
      throw new MalformedData("not an ELF file");
    }
    return new Elf(bytes);
  }

  public int wordSize() {
    return wordSize;
  }

  public boolean isCore() {
    return type == CORE;
  }

  @Override
  public boolean isObject() {
    return type == RELOCATABLE;
  }

  /** Whether it is always loaded at its link-time addresses. */
  public boolean isFixed() {
    return type == EXECUTABLE;
  }

  @Override
  public boolean bigEndian() {
    return bigEndian;
  }

  @Override
  public Cpu cpu() {
    return switch (machine) {
      case 3 -> Cpu.X86;
      case 62 -> Cpu.X86_64;
      case 40 -> Cpu.ARM;
      case 183 -> Cpu.ARM64;
      default -> Cpu.OTHER;
    };
  }

  public List<Segment> segments() {
    long count = segmentCount;
    if (count == MANY_SEGMENTS) {
      count = cursor(bytes, sectionTable.offset() + 12 + 4L * wordSize).u32();
    }
    var segments = new ArrayList<Segment>();
    Cursor in = cursor(bytes, segmentTable);
    for (long i = 0; i < count; i++) {
      int kind = in.i32();
      int flags = wordSize == 8 ? in.i32() : 0;
      long offset = in.unsigned(wordSize);
      long address = in.unsigned(wordSize);
      long fileSize = in.skip(wordSize).unsigned(wordSize);
      long size = in.unsigned(wordSize);
      flags = wordSize == 8 ? flags : in.i32();
      segments.add(
          new Segment(kind, flags, offset, address, fileSize, size, in.unsigned(wordSize)));
    }
    return segments;
  }

  /** The whole notes of the segments. Those that a truncated file has lost are left out. */
  public List<Note> notes() {
    var notes = new ArrayList<Note>();
    for (Segment segment : segments()) {
      if (segment.type == Segment.NOTE && bytes.has(segment.offset, 0)) {
        long length = Math.clamp(segment.fileSize, 0, bytes.size() - segment.offset);
        readNotes(bytes.slice(segment.offset, length), segment.alignment == 8 ? 8 : 4, notes);
      }
    }
    return notes;
  }

  private void readNotes(Bytes data, int alignment, List<Note> notes) {
    Cursor in = cursor(data, 0);
    while (in.remaining() >= 12) {
      long ownerSize = in.u32();
      long size = in.u32();
      int kind = in.i32();
      if ((ownerSize == 0 && size == 0) || ownerSize > Math.min(in.remaining(), 256)) {
        return;
      }
      String owner = in.paddedString((int) ownerSize);
      if (size > in.align(alignment).remaining()) {
        return;
      }
      notes.add(new Note(owner, kind, in.take(size)));
      in.align(alignment);
    }
  }

  @Override
  public Identity identity() {
    Identity identity = identityIn(notes());
    if (identity.codeId() != null || !bytes.has(sectionTable.offset(), 1)) {
      return identity;
    }
    var notes = new ArrayList<Note>();
    section(".note.gnu.build-id").ifPresent(found -> readNotes(found.stored(), 4, notes));
    return identityIn(notes);
  }

  private static Identity identityIn(List<Note> notes) {
    for (Note note : notes) {
      long size = note.data.size();
      if (note.type == GNU_BUILD_ID && note.owner.equals("GNU") && size >= 2 && size <= 64) {
        return Identity.ofBuildId(note.data.toArray(0, (int) size));
      }
    }
    return Identity.NONE;
  }

  @Override
  public long imageBase() {
    for (Segment segment : segments()) {
      if (segment.type == Segment.LOAD) {
        return segment.address - segment.offset;
      }
    }
    return 0;
  }

  @Override
  public List<Section> sections() {
    return table().sections();
  }

  @Override
  public List<LinkerSymbol> symbols() {
    var symbols = new ArrayList<>(ElfSymbols.read(this, table()));
    // Fedora and Android keep the symbols of a stripped file in a packed file within it.
    section(".gnu_debugdata")
        .map(packed -> of(Compression.Xz.unpack(packed.stored())))
        .ifPresent(inner -> symbols.addAll(ElfSymbols.read(inner, inner.table())));
    return symbols;
  }

  private ElfSections table() {
    ElfSections read = sections;
    if (read == null) {
      read = ElfSections.read(this, bytes, sectionTable);
      sections = read;
    }
    return read;
  }

  /** Reads a part of this file in its byte order. */
  public Cursor cursor(Bytes part, long position) {
    return new Cursor(part, position, bigEndian);
  }
}
