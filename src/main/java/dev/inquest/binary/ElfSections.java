package dev.inquest.binary;

import java.util.ArrayList;
import java.util.List;

/** An ELF file's section table. The two lists have the same indexes. */
record ElfSections(List<Header> headers, List<Section> sections) {
  private static final int SHT_NULL = 0;
  private static final int SHT_NOBITS = 8;
  private static final int SHF_ALLOC = 2;
  private static final int SHF_EXECINSTR = 4;
  private static final int SHF_COMPRESSED = 0x800;
  private static final int ELFCOMPRESS_ZSTD = 2;

  /** As e_shstrndx, it says that the real index is the sh_link of section 0. */
  private static final int SHN_XINDEX = 0xffff;

  // GNU's older .zdebug_ sections start with "ZLIB" and a big-endian size.
  private static final int ZDEBUG_SIZE = 4;
  private static final int ZDEBUG_DATA = 12;

  /** Where the file's header says that the table is. */
  record Table(long offset, int count, int namesIndex) {}

  record Header(
      long name, int type, long flags, long address, long offset, long size, int link, long info) {
    boolean loaded() {
      return (flags & SHF_ALLOC) != 0;
    }
  }

  static ElfSections read(Elf elf, Bytes file, Table table) {
    if (table.offset == 0) {
      return new ElfSections(List.of(), List.of());
    }
    if (!file.has(table.offset, 1)) {
      throw new MalformedData("cut short: its section table lies past its end");
    }
    Cursor in = elf.cursor(file, table.offset);
    var headers = new ArrayList<Header>();
    Header first = header(in, elf.wordSize());
    headers.add(first);
    for (long i = 1; i < (table.count == 0 ? first.size : table.count); i++) {
      headers.add(header(in, elf.wordSize()));
    }
    int namesIndex = table.namesIndex == SHN_XINDEX ? first.link : table.namesIndex;
    if (namesIndex < 0 || namesIndex >= headers.size()) {
      throw new MalformedData("corrupt: its sections have no names");
    }
    Cursor names = new Cursor(content(file, headers.get(namesIndex)), 0);
    var sections = new ArrayList<Section>();
    for (Header header : headers) {
      String name = header.type == SHT_NULL ? "" : names.seek(header.name).cString();
      sections.add(section(elf, name, header, content(file, header)));
    }
    return new ElfSections(headers, sections);
  }

  static Header header(Cursor in, int word) {
    var header =
        new Header(
            in.u32(),
            in.i32(),
            in.unsigned(word),
            in.unsigned(word),
            in.unsigned(word),
            in.unsigned(word),
            in.i32(),
            in.u32());
    in.skip(2L * word); // sh_addralign, sh_entsize
    return header;
  }

  private static Bytes content(Bytes file, Header header) {
    boolean absent = header.type == SHT_NULL || header.type == SHT_NOBITS;
    return absent ? Bytes.EMPTY : file.slice(header.offset, header.size);
  }

  private static Section section(Elf elf, String name, Header header, Bytes stored) {
    if ((header.flags & SHF_COMPRESSED) != 0 && stored.size() > 0) {
      // The compression header is three words: type, size and alignment.
      int word = elf.wordSize();
      Cursor in = elf.cursor(stored, 0);
      Compression compression = in.i32() == ELFCOMPRESS_ZSTD ? Compression.ZSTD : Compression.ZLIB;
      long size = in.seek(word).unsigned(word);
      return new Section(name, 0, size, false, stored.from(3L * word), compression);
    }
    if (name.startsWith(".zdebug_") && stored.size() > ZDEBUG_DATA) {
      long size = Long.reverseBytes(stored.u64(ZDEBUG_SIZE));
      return new Section(
          "." + name.substring(2), 0, size, false, stored.from(ZDEBUG_DATA), Compression.ZLIB);
    }
    boolean code = (header.flags & SHF_EXECINSTR) != 0;
    return new Section(name, header.address, header.size, code, stored, Compression.NONE);
  }
}
