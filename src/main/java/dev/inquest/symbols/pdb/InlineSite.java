package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * Runs an inlined call's binary annotations (BinaryAnnotationOpcode in cvinfo.h), which map its
 * code to source lines.
 */
final class InlineSite {
  private static final int SET_OFFSET = 1;
  private static final int ADVANCE = 3;
  private static final int LENGTH = 4;
  private static final int FILE = 5;
  private static final int LINE = 6;
  private static final int ADVANCE_AND_LINE = 11;
  private static final int LENGTH_AND_ADVANCE = 12;

  /** A line, and the position of its file's checksum. */
  record Place(long file, int line) {}

  private InlineSite() {}

  /**
   * The place of some code, if the call covers it.
   *
   * @param wanted its offset in the procedure
   * @param declared where the inlined function starts
   */
  static @Nullable Place find(Bytes annotations, long wanted, Place declared) {
    long offset = 0;
    long file = declared.file;
    int line = declared.line;
    // The current row, if it starts at or before the wanted offset and its end is not yet known.
    Place open = null;
    var in = new Cursor(annotations, 0);
    for (int operation; in.hasMore() && (operation = number(in)) != 0; ) {
      int operand = number(in);
      switch (operation) {
        case SET_OFFSET -> offset = operand;
        case FILE -> file = operand;
        case LINE -> line += signed(operand);
        case LENGTH -> {
          offset += operand;
          if (open != null && wanted < offset) {
            return open;
          }
          open = null;
        }
        case ADVANCE, ADVANCE_AND_LINE, LENGTH_AND_ADVANCE -> {
          boolean both = operation == ADVANCE_AND_LINE;
          boolean sized = operation == LENGTH_AND_ADVANCE;
          offset += sized ? number(in) : both ? operand & 15 : operand;
          line += both ? signed(operand >> 4) : 0;
          if (offset > wanted) {
            return open;
          }
          open = sized && wanted >= offset + operand ? null : new Place(file, line);
          if (sized && open != null) {
            return open;
          }
        }
        default -> {}
      }
    }
    return null;
  }

  /** A compressed integer. The top bits of its first byte are 0, 10 or 110 for 1, 2 or 4 bytes. */
  private static int number(Cursor in) {
    int first = in.u8();
    if (first < 0x80) {
      return first;
    }
    int two = (first & 0x3f) << 8 | in.u8();
    return first < 0xc0 ? two : two << 16 | in.u8() << 8 | in.u8();
  }

  private static int signed(int value) {
    return (value & 1) != 0 ? -(value >> 1) : value >> 1;
  }
}
