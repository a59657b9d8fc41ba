package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.symbols.dwarf.Sections.Part;
import dev.inquest.symbols.lookup.Longs;
import dev.inquest.symbols.lookup.RangeMap;
import dev.inquest.symbols.lookup.SourceFrame;

/** Runs a unit's line program, and keeps the last row for each address. */
final class LineTable {
  // Values of DW_LNS_.
  private static final int EXTENDED = 0;
  private static final int COPY = 1;
  private static final int ADVANCE_PC = 2;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int SET_COLUMN = 5;
  private static final int CONST_ADD_PC = 8;
  private static final int FIXED_ADVANCE_PC = 9;

  // Values of DW_LNE_.
  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;

  // A row's file, line and column are packed in one long.
  private static final int FILE_SHIFT = 44;
  private static final int LINE_SHIFT = 16;
  private static final int LINE_MASK = (1 << 28) - 1;
  private static final int COLUMN_MASK = (1 << 16) - 1;

  final FileTable files;

  private final Longs addresses = new Longs();

  private final Longs places = new Longs();

  /** For each sequence: its first row in the high half, and the row after its last in the low. */
  private final RangeMap sequences;

  LineTable(Unit unit, CodeBounds code) {
    files = new FileTable(unit);
    var ranges = new RangeMap.Builder();
    if (unit.root.has(Attribute.STMT_LIST)) {
      new Program(unit, code, ranges).run();
    }
    sequences = ranges.build();
  }

  /** The place of an address, without a name. */
  SourceFrame at(long address) {
    long rows = sequences.lowest(address);
    if (rows == RangeMap.NONE) {
      return SourceFrame.named(null);
    }
    int first = (int) (rows >> 32);
    long place = places.get(Math.max(first, addresses.floor(first, (int) rows, address)));
    return new SourceFrame(
        null,
        files.path(place >>> FILE_SHIFT),
        (int) (place >> LINE_SHIFT) & LINE_MASK,
        (int) place & COLUMN_MASK);
  }

  private final class Program {
    private final Cursor in;
    private final CodeBounds code;
    private final RangeMap.Builder ranges;
    private final long end;
    private final int instructionSize;
    private final int lineBase;
    private final int lineRange;
    private final int[] argumentCounts;
    private int firstRow;
    private long address;
    private long file = 1;
    private long line = 1;
    private long column;

    Program(Unit unit, CodeBounds code, RangeMap.Builder ranges) {
      this.code = code;
      this.ranges = ranges;
      in = unit.file.sections.cursor(Part.LINE, unit.root.value(Attribute.STMT_LIST));
      InitialLength initialLength = InitialLength.read(in);
      end = initialLength.end();
      var forms = new Forms(in.u16(), unit.forms.addressSize(), initialLength.offsetSize());
      in.skip(forms.version() >= 5 ? 2 : 0); // address_size, segment_selector_size
      long headerLength = in.unsigned(forms.offsetSize());
      long start = in.position() + headerLength;
      instructionSize = in.u8();
      in.skip(forms.version() >= 4 ? 2 : 1); // maximum_operations_per_instruction, default_is_stmt
      lineBase = (byte) in.u8();
      lineRange = Math.max(in.u8(), 1);
      argumentCounts = new int[Math.max(in.u8(), 1)];
      for (int i = 1; i < argumentCounts.length; i++) {
        argumentCounts[i] = in.u8();
      }
      files.read(in, forms);
      in.seek(start);
    }

    void run() {
      while (in.position() < end) {
        execute(in.u8());
      }
    }

    private void execute(int opcode) {
      int special = opcode - argumentCounts.length;
      if (special >= 0) {
        address += (long) (special / lineRange) * instructionSize;
        line += (long) lineBase + special % lineRange;
        addRow();
        return;
      }
      switch (opcode) {
        case EXTENDED -> executeExtended();
        case COPY -> addRow();
        case ADVANCE_PC -> address += in.uleb() * instructionSize;
        case ADVANCE_LINE -> line += in.sleb();
        case SET_FILE -> file = in.uleb();
        case SET_COLUMN -> column = in.uleb();
        case CONST_ADD_PC ->
            address += (255L - argumentCounts.length) / lineRange * instructionSize;
        case FIXED_ADVANCE_PC -> address += in.u16();
        default -> {
          for (int i = 0; i < argumentCounts[opcode]; i++) {
            in.uleb();
          }
        }
      }
    }

    private void executeExtended() {
      long length = in.uleb();
      int opcode = length == 0 ? 0 : in.u8();
      if (opcode == SET_ADDRESS && length > 1 && length <= 9) {
        address = in.unsigned((int) length - 1);
      } else if (opcode == END_SEQUENCE) {
        endSequence();
      } else if (length != 0) {
        in.skip(length - 1);
      }
    }

    private void addRow() {
      long place = file << FILE_SHIFT | (line & LINE_MASK) << LINE_SHIFT | (column & COLUMN_MASK);
      int last = addresses.size() - 1;
      if (last >= firstRow && addresses.get(last) == address) {
        places.set(last, place);
      } else {
        addresses.add(address);
        places.add(place);
      }
    }

    private void endSequence() {
      if (addresses.size() > firstRow && code.holds(addresses.get(firstRow))) {
        ranges.add(addresses.get(firstRow), address, (long) firstRow << 32 | addresses.size());
        firstRow = addresses.size();
      }
      addresses.truncate(firstRow);
      places.truncate(firstRow);
      address = 0;
      file = 1;
      line = 1;
      column = 0;
    }
  }
}
