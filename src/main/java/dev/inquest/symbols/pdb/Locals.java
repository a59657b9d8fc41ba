package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code S_LOCAL} records of a procedure. Each is followed by {@code S_DEFRANGE} records, which
 * say where the variable is for a range of code. The layouts are those of Microsoft's cvinfo.h.
 */
final class Locals {
  // Kinds of symbol record.
  private static final int FRAME_PROCEDURE = 0x1012;
  private static final int BLOCK = 0x1103;
  private static final int LOCAL = 0x113e;
  private static final int IN_REGISTER = 0x1141;
  private static final int IN_FRAME = 0x1142;
  private static final int IN_FRAME_THROUGHOUT = 0x1144;
  private static final int REGISTER_RELATIVE = 0x1145;

  private static final int INLINE_SITE_END = 0x114e;

  // Offsets in the fields of FRAMEPROCSYM, BLOCKSYM32 and LOCALSYM.
  private static final int FRAME_FLAGS = 22;
  private static final int BLOCK_SIZE = 8;
  private static final int BLOCK_OFFSET = 12;
  private static final int BLOCK_SECTION = 16;
  private static final int LOCAL_FLAGS = 4;
  private static final int LOCAL_NAME = 6;

  // An S_DEFRANGE record has 4 bytes before its range, or 8 if it has both a register and an
  // offset.
  private static final int RANGE = 4;
  private static final int REGISTER_FLAGS = 2;
  private static final int REGISTER_OFFSET = 4;
  private static final int REGISTER_OFFSET_RANGE = 8;

  private static final int IS_PARAMETER = 1;
  private static final int IS_PART_OF_VARIABLE = 1;

  // Where the frame's flags have the two bits that name the base register.
  private static final int LOCAL_BASE_SHIFT = 14;
  private static final int PARAMETER_BASE_SHIFT = 16;

  /** DWARF's numbers for none, rsp, rbp and r13, by those two bits. */
  private static final int[] FRAME_BASES = {-1, 7, 6, 13};

  // The first register of each run in cvconst.h's CV_HREG_e.
  private static final int AL = 1;
  private static final int AH = 5;
  private static final int AX = 9;
  private static final int EDI = 24;
  private static final int SIL = 324;
  private static final int RAX = 328;
  private static final int R8 = 336;
  private static final int R15D = 367;

  // DWARF's numbers for the registers of the runs from AL or AX, and from RAX.
  private static final int[] LEGACY_ORDER = {0, 2, 1, 3, 7, 6, 4, 5};
  private static final int[] WIDE_ORDER = {0, 3, 2, 1, 4, 5, 6, 7};
  private static final int DWARF_RSI = 4;
  private static final int DWARF_R8 = 8;

  private final Bytes symbols;
  private final Dbi dbi;
  private final TypeRecords types;
  private final long address;
  private final List<Local> found = new ArrayList<>();
  private long frameFlags;

  Locals(Bytes symbols, Dbi dbi, TypeRecords types, long address) {
    this.symbols = symbols;
    this.dbi = dbi;
    this.types = types;
    this.address = address;
  }

  /** The variables in scope. {@code inlining} is the depth of the frame: 0 for the procedure. */
  List<Local> of(Procedures.Procedure procedure, int inlining) {
    int depth = 0;
    long end = scopeEnd(procedure.position());
    for (long at = procedure.position(), next; at < end; at = next) {
      next = Procedures.next(symbols, at);
      Bytes fields = symbols.slice(at + Procedures.FIELDS, next - at - Procedures.FIELDS);
      int kind = symbols.u16(at + Procedures.KIND);
      switch (kind) {
        case FRAME_PROCEDURE -> frameFlags = fields.u32(FRAME_FLAGS);
        case BLOCK -> {
          long into = address - dbi.address(fields.u16(BLOCK_SECTION), fields.u32(BLOCK_OFFSET));
          next = into >= 0 && into < fields.u32(BLOCK_SIZE) ? next : Math.max(next, scopeEnd(at));
        }
        case Procedures.INLINE_SITE, Procedures.COUNTED_INLINE_SITE -> {
          Bytes annotations = Procedures.annotations(symbols, at);
          boolean covers =
              InlineSite.find(annotations, address - procedure.start(), new InlineSite.Place(0, 0))
                  != null;
          next = covers ? next : Math.max(next, scopeEnd(at));
          depth++;
        }
        case INLINE_SITE_END -> depth--;
        default -> {
          if (depth == inlining) {
            read(kind, fields);
          }
        }
      }
    }
    return found;
  }

  private long scopeEnd(long at) {
    return symbols.u32(at + Procedures.SCOPE_END);
  }

  private void read(int kind, Bytes fields) {
    if (kind == LOCAL) {
      var type = LocalType.read(types, fields.u32(0));
      boolean argument = (fields.u16(LOCAL_FLAGS) & IS_PARAMETER) != 0;
      found.add(
          new Local(fields.cString(LOCAL_NAME), argument, type.name(), type.wrappers(), -1, null));
    } else if (found.isEmpty()) {
      return;
    } else if (kind == IN_REGISTER && covers(fields, RANGE)) {
      place(register(fields.u16(0)), null);
    } else if (kind == IN_FRAME_THROUGHOUT || (kind == IN_FRAME && covers(fields, RANGE))) {
      int shift = found.getLast().argument() ? PARAMETER_BASE_SHIFT : LOCAL_BASE_SHIFT;
      place(FRAME_BASES[(int) (frameFlags >> shift & 0b11)], fields.i32(0));
    } else if (kind == REGISTER_RELATIVE
        && (fields.u16(REGISTER_FLAGS) & IS_PART_OF_VARIABLE) == 0
        && covers(fields, REGISTER_OFFSET_RANGE)) {
      place(register(fields.u16(0)), fields.i32(REGISTER_OFFSET));
    }
  }

  private void place(int register, @Nullable Integer offset) {
    Local last = found.removeLast();
    found.add(
        new Local(last.name(), last.argument(), last.type(), last.wrappers(), register, offset));
  }

  /** A range is its offset, section and length, then the gaps in it. */
  private boolean covers(Bytes fields, int range) {
    var in = new Cursor(fields, range);
    long offset = in.u32();
    long into = address - dbi.address(in.u16(), offset);
    boolean covered = Long.compareUnsigned(into, in.u16()) < 0;
    while (covered && in.remaining() >= Integer.BYTES) {
      covered = Long.compareUnsigned(into - in.u16(), in.u16()) >= 0;
    }
    return covered;
  }

  /** DWARF's number for a register, or -1. CodeView has one for each width of each register. */
  private static int register(int number) {
    if (number >= AL && number < AH) {
      return LEGACY_ORDER[number - AL];
    } else if (number >= AX && number <= EDI) {
      return LEGACY_ORDER[(number - AX) % LEGACY_ORDER.length];
    } else if (number >= SIL && number < RAX) {
      return DWARF_RSI + number - SIL;
    } else if (number >= RAX && number < R8) {
      return WIDE_ORDER[number - RAX];
    }
    return number >= R8 && number <= R15D ? DWARF_R8 + (number - R8) % 8 : -1;
  }
}
