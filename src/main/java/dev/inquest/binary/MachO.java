package dev.inquest.binary;

import dev.inquest.binary.LinkerSymbol.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/**
 * A Mach-O file for one processor, as Apple's mach-o/loader.h and nlist.h lay it out: a header,
 * then load commands, each of which starts with its kind and size. Its sections go by their ELF
 * names.
 */
public final class MachO implements Binary {
  /** The low bit of either magic is set in the 64-bit form. */
  static final int MAGIC = 0xfeedface;

  static final int FAT_MAGIC = 0xcafebabe;

  // Offsets in the header.
  private static final int CPU_TYPE = 4;
  private static final int FILE_TYPE = 12;
  private static final int COMMAND_COUNT = 16;
  private static final int FLAGS = 24;

  // The bits of a symbol's type.
  private static final int N_EXT = 0x01;
  private static final int N_TYPE = 0x0e;
  private static final int N_SECT = 0x0e;
  private static final int N_PEXT = 0x10;
  private static final int N_STAB = 0xe0;

  // Kinds of load command.
  private static final int SEGMENT = 1;
  private static final int SYMBOLS = 2;
  private static final int SEGMENT_64 = 0x19;
  private static final int UUID = 0x1b;
  private static final int FUNCTION_STARTS = 0x26;

  private static final int COMMAND_HEADER_SIZE = 8;
  private static final int NAME_SIZE = 16;
  private static final int UUID_SIZE = 16;

  private static final int MH_OBJECT = 1;
  private static final int MH_DSYM = 10;
  private static final int CPU_TYPE_X86 = 7;
  private static final int CPU_TYPE_ARM = 12;
  private static final int CPU_ARCH_ABI64 = 0x1000000;

  /** S_ATTR_PURE_INSTRUCTIONS or S_ATTR_SOME_INSTRUCTIONS. */
  private static final int CODE = 0x80000400;

  private final Bytes file;
  private final int word;
  private final List<Section> sections = new ArrayList<>();
  private Identity identity = Identity.NONE;
  private long imageBase;
  private Bytes symbolTable = Bytes.EMPTY;
  private Bytes names = Bytes.EMPTY;
  private Bytes functionStarts = Bytes.EMPTY;

  private MachO(Bytes file) {
    this.file = file;
    word = (file.i32(0) & 1) != 0 ? 8 : 4;
    long at = (long) FLAGS + word;
    for (long i = 0; i < file.u32(COMMAND_COUNT); i++) {
      Bytes command = file.slice(at, file.u32(at + 4));
      var fields = new Cursor(command, COMMAND_HEADER_SIZE);
      switch (command.i32(0)) {
        case SEGMENT, SEGMENT_64 -> readSegment(fields);
        case UUID -> identity = Identity.ofUuid(command.toArray(COMMAND_HEADER_SIZE, UUID_SIZE));
        case FUNCTION_STARTS -> functionStarts = file.slice(fields.u32(), fields.u32());
        case SYMBOLS -> {
          symbolTable = file.slice(fields.u32(), fields.u32() * (8 + word));
          names = file.slice(fields.u32(), fields.u32());
        }
        default -> {}
      }
      at += command.size();
    }
  }

  static MachO of(Bytes file) {
    if ((file.i32(0) & ~1) != MAGIC) {
      throw new MalformedData("not a little-endian Mach-O file");
    }
    return new MachO(file);
  }

  /** The files inside a universal one. */
  public static List<Bytes> slices(Bytes universal) {
    Cursor in = new Cursor(universal, 0, true);
    int width = (in.i32() & 1) != 0 ? 8 : 4;
    var slices = new ArrayList<Bytes>();
    for (long i = in.u32(); i > 0; i--) {
      in.skip(8); // cputype, cpusubtype
      slices.add(universal.slice(in.unsigned(width), in.unsigned(width)));
      in.skip(width); // align
    }
    return slices;
  }

  private void readSegment(Cursor in) {
    String segment = in.paddedString(NAME_SIZE);
    long segmentAddress = in.unsigned(word);
    if (segment.equals("__TEXT")) {
      imageBase = segmentAddress;
    }
    in.skip(3L * word + 8); // vmsize, fileoff, filesize, maxprot, initprot
    long count = in.u32();
    in.skip(4); // flags
    for (long i = 0; i < count; i++) {
      String name = in.paddedString(NAME_SIZE);
      in.skip(NAME_SIZE); // segname
      long address = in.unsigned(word);
      long size = in.unsigned(word);
      long offset = in.u32();
      in.skip(12); // align, reloff, nreloc
      boolean code = (in.i32() & CODE) != 0;
      in.skip(4L + word); // reserved
      boolean absent = offset == 0 || (file.i32(FILE_TYPE) == MH_DSYM && !file.has(offset, size));
      Bytes stored = absent ? Bytes.EMPTY : file.slice(offset, size);
      sections.add(new Section(elfName(name), address, size, code, stored, Compression.NONE));
    }
  }

  private static String elfName(String name) {
    if (name.equals("__debug_str_offs")) {
      return ".debug_str_offsets";
    }
    return name.startsWith("__") ? "." + name.substring(2) : name;
  }

  @Override
  public Cpu cpu() {
    return switch (file.i32(CPU_TYPE)) {
      case CPU_TYPE_X86 -> Cpu.X86;
      case CPU_TYPE_X86 | CPU_ARCH_ABI64 -> Cpu.X86_64;
      case CPU_TYPE_ARM -> Cpu.ARM;
      case CPU_TYPE_ARM | CPU_ARCH_ABI64 -> Cpu.ARM64;
      default -> Cpu.OTHER;
    };
  }

  @Override
  public boolean isObject() {
    return file.i32(FILE_TYPE) == MH_OBJECT;
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public long imageBase() {
    return imageBase;
  }

  @Override
  public List<Section> sections() {
    return sections;
  }

  /** Names lose their leading underscore. A symbol ends at the next entry of LC_FUNCTION_STARTS. */
  @Override
  public List<LinkerSymbol> symbols() {
    var starts = new TreeSet<Long>();
    long start = imageBase;
    for (Cursor in = new Cursor(functionStarts, 0); in.hasMore(); ) {
      start += in.uleb();
      starts.add(start);
    }
    var symbols = new ArrayList<LinkerSymbol>();
    for (Cursor in = new Cursor(symbolTable, 0); in.hasMore(); ) {
      long name = in.u32();
      int type = in.u8();
      int section = in.u8();
      in.skip(2); // n_desc
      long address = in.unsigned(word);
      boolean inSection =
          (type & (N_STAB | N_TYPE)) == N_SECT && section > 0 && section <= sections.size();
      if (inSection && name != 0) {
        Section home = sections.get(section - 1);
        Long next = starts.higher(address);
        long end = Math.min(home.address() + home.size(), next == null ? Long.MAX_VALUE : next);
        Scope scope =
            (type & N_PEXT) != 0 ? Scope.HIDDEN : (type & N_EXT) != 0 ? Scope.GLOBAL : Scope.LOCAL;
        name += names.u8(name) == '_' ? 1 : 0;
        long size = home.contains(address) ? end - address : 0;
        symbols.add(new LinkerSymbol(names, name, address, size, false, scope, null));
      }
    }
    return symbols;
  }
}
