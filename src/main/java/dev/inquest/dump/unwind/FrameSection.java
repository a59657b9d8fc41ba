package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.RangeIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entries of an {@code .eh_frame} or {@code .debug_frame} section, at link-time addresses:
 * DWARF 5, section 6.4.1, and the Linux Standard Base's "Exception Frames".
 */
final class FrameSection {
  /** DW_EH_PE_datarel | DW_EH_PE_sdata4: the index is pairs of 32-bit offsets, sorted. */
  private static final int SORTED_PAIRS = 0x3b;

  // Offsets in .eh_frame_hdr.
  private static final int POINTER_ENCODING = 1;
  private static final int COUNT_ENCODING = 2;
  private static final int INDEX_ENCODING = 3;
  private static final int HEADER_FIELDS = 4;

  /** In place of a 32-bit length, it says that a 64-bit one follows. */
  private static final long DWARF64 = 0xffff_ffffL;

  /** A CIE: what many functions' entries share. */
  record Common(
      long codeUnit,
      long dataUnit,
      int returnColumn,
      int encoding,
      boolean augmented,
      boolean signalFrame,
      Bytes program) {}

  /** An FDE: the rules for one function. */
  record Entry(long start, long size, Common common, Bytes program) implements RangeIndex.Ranged {}

  /** The {@code .eh_frame_hdr} section, which holds a sorted index. */
  record Header(long address, Bytes bytes) {
    long frameAddress(int wordSize) {
      return EncodedPointers.read(
          new Cursor(bytes, HEADER_FIELDS), bytes.u8(POINTER_ENCODING), address, wordSize);
    }
  }

  private final Bytes bytes;
  private final long address;
  private final boolean debug;
  private final int wordSize;
  private final @Nullable Header header;
  private final Map<Long, Common> commons = new HashMap<>();
  private @Nullable RangeIndex<Entry> index;

  /** {@code debug} is for {@code .debug_frame}, whose entries refer to each other differently. */
  FrameSection(Bytes bytes, long address, boolean debug, int wordSize, @Nullable Header header) {
    this.bytes = bytes;
    this.address = address;
    this.debug = debug;
    this.wordSize = wordSize;
    this.header = header;
  }

  int wordSize() {
    return wordSize;
  }

  @Nullable Entry at(long pc) {
    if (header != null && header.bytes.u8(INDEX_ENCODING) == SORTED_PAIRS) {
      return search(header, pc);
    }
    if (index == null) {
      index = readAll();
    }
    return index.at(pc);
  }

  private @Nullable Entry search(Header sorted, long pc) {
    var in = new Cursor(sorted.bytes, HEADER_FIELDS);
    EncodedPointers.read(in, sorted.bytes.u8(POINTER_ENCODING), sorted.address, wordSize);
    long high = EncodedPointers.read(in, sorted.bytes.u8(COUNT_ENCODING), sorted.address, wordSize);
    Bytes pairs = sorted.bytes.from(in.position());
    long low = 0;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (sorted.address + pairs.i32(8 * middle) <= pc) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    if (low == 0) {
      return null;
    }
    Entry entry = entry(new Cursor(bytes, sorted.address + pairs.i32(8 * low - 4) - address));
    return entry != null && entry.holds(pc) ? entry : null;
  }

  private RangeIndex<Entry> readAll() {
    var entries = new ArrayList<Entry>();
    try {
      for (var in = new Cursor(bytes, 0); in.remaining() >= 8 && bytes.u32(in.position()) != 0; ) {
        Entry entry = entry(in);
        // Linkers leave the entries of discarded functions at address 0.
        if (entry != null && entry.start > 0 && entry.size > 0) {
          entries.add(entry);
        }
      }
    } catch (MalformedData e) {
      // The entries before the damage are still good.
    }
    return new RangeIndex<>(entries);
  }

  /** Reads past one record. Null when it is a CIE. */
  private @Nullable Entry entry(Cursor in) {
    long length = in.u32();
    boolean wide = length == DWARF64;
    length = wide ? in.u64() : length;
    long start = in.position();
    long end = in.skip(length).position();
    long link = wide && debug ? in.seek(start).u64() : in.seek(start).i32();
    Entry entry = null;
    if (link != (debug ? -1 : 0)) {
      Common common = commons.computeIfAbsent(debug ? link : start - link, this::common);
      long first = EncodedPointers.read(in, common.encoding, address, wordSize);
      long size =
          EncodedPointers.read(in, common.encoding & EncodedPointers.FORMAT_ONLY, 0, wordSize);
      in.skip(common.augmented ? in.uleb() : 0);
      entry = new Entry(first, size, common, in.take(end - in.position()));
    }
    in.seek(end);
    return entry;
  }

  private Common common(long offset) {
    var in = new Cursor(bytes, offset);
    long length = in.u32();
    boolean wide = length == DWARF64;
    long end = (wide ? in.u64() : length) + in.position();
    int version = in.skip(wide && debug ? 8 : 4).u8();
    String augmentation = in.cString();
    in.skip(version >= 4 ? 2 : 0);
    long codeUnit = in.uleb();
    long dataUnit = in.sleb();
    int returnColumn = version == 1 ? in.u8() : (int) in.uleb();
    int encoding = EncodedPointers.ABSOLUTE;
    boolean augmented = augmentation.startsWith("z");
    if (augmented) {
      var data = new Cursor(in.take(in.uleb()), 0);
      for (int i = 1; i < augmentation.length(); i++) {
        switch (augmentation.charAt(i)) {
          case 'R' -> encoding = data.u8();
          case 'L' -> data.u8();
          case 'P' ->
              EncodedPointers.read(data, data.u8() & EncodedPointers.FORMAT_ONLY, 0, wordSize);
          default -> {}
        }
      }
    }
    boolean signalFrame = augmentation.contains("S");
    Bytes program = in.take(end - in.position());
    return new Common(codeUnit, dataUnit, returnColumn, encoding, augmented, signalFrame, program);
  }
}
