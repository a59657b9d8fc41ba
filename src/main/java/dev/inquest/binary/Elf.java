package dev.inquest.binary;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An ELF file of either width and byte order, as elf(5) describes it: a header that points to a
 * table of segments and a table of sections. Only the header is read at first, so the first page of
 * a loaded module will do for its segments and identity.
 */
public final class Elf implements Binary {
  /** A file's first four bytes, as {@link Bytes#i32} reads them. */
  public static final int MAGIC = 0x464c457f;

  // Offsets in the header, and their values.
  private static final int EI_CLASS = 4;
  private static final int EI_DATA = 5;
  private static final int E_TYPE = 16;
  private static final int ELFCLASS64 = 2;
  private static final int ELFDATA2MSB = 2;
  private static final int ET_REL = 1;
  private static final int ET_EXEC = 2;
  private static final int ET_CORE = 4;
  private static final int EM_386 = 3;
  private static final int EM_ARM = 40;
  private static final int EM_X86_64 = 62;
  private static final int EM_AARCH64 = 183;

  /** As e_phnum, it says that the real count is the sh_info of section 0. */
  private static final int PN_XNUM = 0xffff;

  private static final int PF_X = 1;
  private static final int NOTE_HEADER_SIZE = 12;
  private static final int NT_GNU_BUILD_ID = 3;
  private static final int LONGEST_NOTE_OWNER = 256;
  private static final int LONGEST_BUILD_ID = 64;

  /** A program header. */
  public record Segment(
      int type, int flags, long offset, long address, long fileSize, long size, long alignment) {
    public static final int LOAD = 1;

    public static final int NOTE = 4;
    public static final int EH_FRAME_HEADER = 0x6474e550;

    public boolean executable() {
      return (flags & PF_X) != 0;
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
    wordSize = bytes.u8(EI_CLASS) == ELFCLASS64 ? 8 : 4;
    bigEndian = bytes.u8(EI_DATA) == ELFDATA2MSB;
    Cursor in = cursor(bytes, E_TYPE);
    type = in.u16();
    machine = in.u16();
    in.skip(4L + wordSize); // e_version, e_entry
    segmentTable = in.unsigned(wordSize);
    long table = in.unsigned(wordSize);
    in.skip(8); // e_flags, e_ehsize, e_phentsize
    segmentCount = in.u16();
    in.skip(2); // e_shentsize
    sectionTable = new ElfSections.Table(table, in.u16(), in.u16());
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
    return type == ET_CORE;
  }

  @Override
  public boolean isObject() {
    return type == ET_REL;
  }

  /** Whether it is always loaded at its link-time addresses. */
  public boolean isFixed() {
    return type == ET_EXEC;
  }

  @Override
  public boolean bigEndian() {
    return bigEndian;
  }

  @Override
  public Cpu cpu() {
    return switch (machine) {
      case EM_386 -> Cpu.X86;
      case EM_X86_64 -> Cpu.X86_64;
      case EM_ARM -> Cpu.ARM;
      case EM_AARCH64 -> Cpu.ARM64;
      default -> Cpu.OTHER;
    };
  }

  public List<Segment> segments() {
    long count = segmentCount;
    if (count == PN_XNUM) {
      count = ElfSections.header(cursor(bytes, sectionTable.offset()), wordSize).info();
    }
    var segments = new ArrayList<Segment>();
    Cursor in = cursor(bytes, segmentTable);
    for (long i = 0; i < count; i++) {
      int kind = in.i32();
      int flags = wordSize == 8 ? in.i32() : 0;
      long offset = in.unsigned(wordSize);
      long address = in.unsigned(wordSize);
      in.skip(wordSize); // p_paddr
      long fileSize = in.unsigned(wordSize);
      long size = in.unsigned(wordSize);
      flags = wordSize == 8 ? flags : in.i32();
      segments.add(
          new Segment(kind, flags, offset, address, fileSize, size, in.unsigned(wordSize)));
    }
    return segments;
  }

  /** The notes of the PT_NOTE segments. In a truncated file, those that are complete. */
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
    while (in.remaining() >= NOTE_HEADER_SIZE) {
      long ownerSize = in.u32();
      long size = in.u32();
      int kind = in.i32();
      if ((ownerSize == 0 && size == 0)
          || ownerSize > Math.min(in.remaining(), LONGEST_NOTE_OWNER)) {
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
      if (note.type == NT_GNU_BUILD_ID
          && note.owner.equals("GNU")
          && size >= 2
          && size <= LONGEST_BUILD_ID) {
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
    // MiniDebugInfo: Fedora and Android embed a stripped file's symbols as an xz-compressed ELF
    // file.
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
