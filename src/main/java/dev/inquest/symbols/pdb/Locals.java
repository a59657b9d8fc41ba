package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code S_LOCAL} records of a procedure. Each is followed by {@code S_DEFRANGE} records, which
 * say where the variable is for a range of code. The layouts are those of Microsoft's cvinfo.h.
 */
final class Locals {
  private static final int FRAME_PROCEDURE = 0x1012;
  private static final int BLOCK = 0x1103;
  private static final int LOCAL = 0x113e;
  private static final int IN_REGISTER = 0x1141;
  private static final int IN_FRAME = 0x1142;
  private static final int IN_FRAME_THROUGHOUT = 0x1144;
  private static final int BESIDE_REGISTER = 0x1145;
  private static final int INLINE_SITE = 0x114d;
  private static final int INLINE_SITE_END = 0x114e;
  private static final int COUNTED_INLINE_SITE = 0x115d;

  private static final int MODIFIER = 0x1001;
  private static final int POINTER = 0x1002;
  private static final int ARRAY = 0x1503;
  private static final int FIRST_RECORDED_TYPE = 0x1000;
  private static final int MOST_WRAPPERS = 32;

  /** None, rsp, rbp and r13, by the two bits that name a frame's base. */
  private static final int[] FRAME_BASES = {-1, 7, 6, 13};

  private static final int[] LEGACY_ORDER = {0, 2, 1, 3, 7, 6, 4, 5};
  private static final int[] WIDE_ORDER = {0, 3, 2, 1, 4, 5, 6, 7};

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

  /** Those in scope, of the procedure itself or of the call that is inlined so many levels deep. */
  List<Local> of(Procedures.Procedure procedure, int inlining) {
    int depth = 0;
    long end = symbols.u32(procedure.position() + Procedures.SCOPE_END);
    for (long at = procedure.position(), next; at < end; at = next) {
      next = at + 2 + symbols.u16(at);
      Bytes fields = symbols.slice(at + 4, next - at - 4);
      int kind = symbols.u16(at + 2);
      switch (kind) {
        case FRAME_PROCEDURE -> frameFlags = fields.u32(22);
        case BLOCK -> {
          long into = address - dbi.address(fields.u16(16), fields.u32(12));
          next = into >= 0 && into < fields.u32(8) ? next : Math.max(next, fields.u32(4));
        }
        case INLINE_SITE, COUNTED_INLINE_SITE -> {
          Bytes annotations = fields.from(kind == INLINE_SITE ? 12 : 16);
          boolean covers =
              InlineSite.find(annotations, address - procedure.start(), new InlineSite.Place(0, 0))
                  != null;
          next = covers ? next : Math.max(next, fields.u32(4));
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

  private void read(int kind, Bytes fields) {
    if (kind == LOCAL) {
      var wrappers = new ArrayList<String>();
      String type = unwrap(fields.u32(0), wrappers);
      found.add(
          new Local(
              fields.cString(6), (fields.u16(4) & 1) != 0, type, wrappers.reversed(), -1, null));
    } else if (found.isEmpty()) {
      return;
    } else if (kind == IN_REGISTER && covers(fields.from(4))) {
      place(register(fields.u16(0)), null);
    } else if (kind == IN_FRAME_THROUGHOUT || (kind == IN_FRAME && covers(fields.from(4)))) {
      place(
          FRAME_BASES[(int) (frameFlags >> (found.getLast().argument() ? 16 : 14) & 3)],
          fields.i32(0));
    } else if (kind == BESIDE_REGISTER && (fields.u16(2) & 1) == 0 && covers(fields.from(8))) {
      place(register(fields.u16(0)), fields.i32(4));
    }
  }

  private void place(int register, @Nullable Integer offset) {
    Local last = found.removeLast();
    found.add(
        new Local(last.name(), last.argument(), last.type(), last.wrappers(), register, offset));
  }

  /** A range is its offset, section and length, then the gaps in it. */
  private boolean covers(Bytes range) {
    long into = address - dbi.address(range.u16(4), range.u32(0));
    for (long gap = 8; range.has(gap, 4); gap += 4) {
      if (into >= range.u16(gap) && into < range.u16(gap) + range.u16(gap + 2)) {
        return false;
      }
    }
    return into >= 0 && into < range.u16(6);
  }

  /** CodeView has a number for each width of each register. */
  private static int register(int number) {
    if (number >= 1 && number <= 4) {
      return LEGACY_ORDER[number - 1];
    } else if (number >= 9 && number <= 24) {
      return LEGACY_ORDER[(number - 9) % 8];
    } else if (number >= 324 && number <= 327) {
      return number - 320;
    } else if (number >= 328 && number <= 335) {
      return WIDE_ORDER[number - 328];
    }
    return number >= 336 && number <= 367 ? 8 + (number - 336) % 8 : -1;
  }

  private String unwrap(long type, List<String> wrappers) {
    for (int i = 0; i < MOST_WRAPPERS && type >= FIRST_RECORDED_TYPE; i++) {
      Bytes record = types.get(type);
      switch (record.u16(0)) {
        case MODIFIER -> {}
        case POINTER -> wrappers.add((record.u32(6) >> 5 & 7) == 0 ? "*" : "&");
        case ARRAY ->
            wrappers.add(
                Long.toString(
                    record.u16(10) < 0x8000
                        ? record.u16(10)
                        : record.u16(10) == 0x8002 ? record.u16(12) : record.u32(12)));
        default -> {
          return InlineeNames.typeName(record);
        }
      }
      type = record.u32(2);
    }
    if (type >> 8 != 0) {
      wrappers.add("*");
    }
    return builtIn((int) (type & 0xff));
  }

  /** Windows's long has 32 bits, whatever the debugger's has. */
  private static String builtIn(int kind) {
    return switch (kind) {
      case 0x03 -> "void";
      case 0x10, 0x68, 0x70 -> "char";
      case 0x20, 0x69, 0x7c -> "unsigned char";
      case 0x11, 0x72 -> "short";
      case 0x21, 0x73 -> "unsigned short";
      case 0x08, 0x12, 0x74 -> "int";
      case 0x22, 0x75 -> "unsigned int";
      case 0x13, 0x76 -> "long long";
      case 0x23, 0x77 -> "unsigned long long";
      case 0x30 -> "bool";
      case 0x40 -> "float";
      case 0x41 -> "double";
      case 0x71, 0x7a -> "char16_t";
      case 0x7b -> "char32_t";
      default -> "";
    };
  }
}
