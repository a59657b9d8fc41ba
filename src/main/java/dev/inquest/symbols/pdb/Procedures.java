package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.symbols.lookup.RangeMap;
import dev.inquest.symbols.lookup.SourceFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The procedures of one object file, and the calls inlined into them. Each CodeView record starts
 * with its length and kind, two bytes each; the layouts are those of Microsoft's cvinfo.h.
 */
final class Procedures {
  private static final int THUNK = 0x1102;
  private static final int LOCAL = 0x110f;
  private static final int GLOBAL = 0x1110;
  private static final int SEPARATED = 0x1132;
  private static final int LOCAL_WITH_ID = 0x1146;
  private static final int GLOBAL_WITH_ID = 0x1147;
  private static final int INLINE_SITE = 0x114d;
  private static final int COUNTED_INLINE_SITE = 0x115d;

  /** The offset, in a record that opens a scope, of the position of the record that ends it. */
  static final int SCOPE_END = 8;

  // Offsets in PROCSYM32, THUNKSYM32 and SEPCODESYM.
  private static final int PROCEDURE_SIZE = 16;
  private static final int PROCEDURE_OFFSET = 32;
  private static final int PROCEDURE_SECTION = 36;
  private static final int PROCEDURE_NAME = 39;
  private static final int THUNK_OFFSET = 16;
  private static final int THUNK_SECTION = 20;
  private static final int THUNK_SIZE = 22;
  private static final int THUNK_NAME = 25;
  private static final int SEPARATED_SIZE = 12;
  private static final int SEPARATED_OFFSET = 20;
  private static final int SEPARATED_PARENT_OFFSET = 24;
  private static final int SEPARATED_SECTION = 28;
  private static final int SEPARATED_PARENT_SECTION = 30;

  /**
   * A procedure, or a cold part that was moved out of one.
   *
   * @param entry the address at which the whole procedure starts
   */
  record Procedure(long position, long start, long entry, @Nullable String name) {}

  private final Bytes symbols;
  private final Dbi dbi;
  private final RangeMap positions;

  Procedures(Bytes symbols, Dbi dbi) {
    this.symbols = symbols;
    this.dbi = dbi;
    var ranges = new RangeMap.Builder();
    var in = new Cursor(symbols, 4);
    for (long at = 4; symbols.has(at, 4); ) {
      long next = at + 2 + in.seek(at).u16();
      int kind = in.u16();
      long start = start(at, kind);
      if (start != Dbi.NOWHERE) {
        long size =
            kind == THUNK
                ? symbols.u16(at + THUNK_SIZE)
                : symbols.u32(at + (kind == SEPARATED ? SEPARATED_SIZE : PROCEDURE_SIZE));
        ranges.add(start, start + size, at);
      }
      at = next;
    }
    positions = ranges.build();
  }

  private long start(long at, int kind) {
    return switch (kind) {
      case LOCAL, GLOBAL, LOCAL_WITH_ID, GLOBAL_WITH_ID ->
          address(at + PROCEDURE_SECTION, at + PROCEDURE_OFFSET);
      case THUNK -> address(at + THUNK_SECTION, at + THUNK_OFFSET);
      case SEPARATED -> address(at + SEPARATED_SECTION, at + SEPARATED_OFFSET);
      default -> Dbi.NOWHERE;
    };
  }

  private long address(long section, long offset) {
    return dbi.address(symbols.u16(section), symbols.u32(offset));
  }

  @Nullable Procedure at(long address) {
    long at = positions.lowest(address);
    if (at == RangeMap.NONE) {
      return null;
    }
    int kind = symbols.u16(at + 2);
    long start = start(at, kind);
    if (kind != SEPARATED) {
      return new Procedure(at, start, start, nameAt(at));
    }
    long entry = address(at + SEPARATED_PARENT_SECTION, at + SEPARATED_PARENT_OFFSET);
    long parent = positions.lowest(entry);
    return new Procedure(at, start, entry, parent == RangeMap.NONE ? null : nameAt(parent));
  }

  List<Local> localsAt(long address, int inlining, TypeRecords types) {
    Procedure procedure = at(address);
    return procedure == null
        ? List.of()
        : new Locals(symbols, dbi, types, address).of(procedure, inlining);
  }

  private String nameAt(long at) {
    return symbols.cString(at + (symbols.u16(at + 2) == THUNK ? THUNK_NAME : PROCEDURE_NAME));
  }

  /** The calls inlined at an address, innermost first. */
  List<SourceFrame> inlinedAt(
      Procedure procedure, long address, ModuleLines lines, LongFunction<@Nullable String> names) {
    var frames = new ArrayList<SourceFrame>();
    var in = new Cursor(symbols, 0);
    long end = symbols.u32(procedure.position + SCOPE_END);
    for (long at = procedure.position; at < end; ) {
      long next = at + 2 + in.seek(at).u16();
      int kind = in.u16();
      if (kind == INLINE_SITE || kind == COUNTED_INLINE_SITE) {
        long siteEnd = in.skip(4).u32();
        long inlinee = in.u32();
        Bytes annotations = in.skip(kind == INLINE_SITE ? 0 : 4).take(next - in.position());
        var place =
            InlineSite.find(annotations, address - procedure.start, lines.declaration(inlinee));
        if (place == null) {
          next = Math.max(next, siteEnd);
        } else {
          frames.add(lines.frame(place, 0).withName(names.apply(inlinee)));
          end = Math.min(end, siteEnd);
        }
      }
      at = next;
    }
    return frames.reversed();
  }
}
