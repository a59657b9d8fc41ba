package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.symbols.lookup.RangeMap;
import dev.inquest.symbols.lookup.SourceFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The procedures of one object file, and the calls inlined into them. */
final class Procedures {
  private static final int THUNK = 0x1102;
  private static final int LOCAL = 0x110f;
  private static final int GLOBAL = 0x1110;
  private static final int SEPARATED = 0x1132;
  private static final int LOCAL_WITH_ID = 0x1146;
  private static final int GLOBAL_WITH_ID = 0x1147;
  private static final int INLINE_SITE = 0x114d;
  private static final int COUNTED_INLINE_SITE = 0x115d;

  /**
   * A procedure, or a cold part that was moved out of one.
   *
   * @param entry the address at which the whole procedure starts
   */
  record Procedure(long position, long start, long entry, @Nullable String name) {}

  private final Bytes symbols;
  private final Layout layout;
  private final RangeMap positions;

  Procedures(Bytes symbols, Layout layout) {
    this.symbols = symbols;

    this.layout = layout;
    var ranges = new RangeMap.Builder();
    var in = new Cursor(symbols, 4);
    for (long at = 4; symbols.has(at, 4); ) {
      long next = at + 2 + in.seek(at).u16();
      int kind = in.u16();
      long start = start(at, kind);
      if (start != Layout.NOWHERE) {
        long size =
            kind == THUNK ? symbols.u16(at + 22) : symbols.u32(at + (kind == SEPARATED ? 12 : 16));
        ranges.add(start, start + size, at);
      }
      at = next;
    }
    positions = ranges.build();
  }

  private long start(long at, int kind) {
    return switch (kind) {
      case LOCAL, GLOBAL, LOCAL_WITH_ID, GLOBAL_WITH_ID -> address(at + 36, at + 32);
      case THUNK -> address(at + 20, at + 16);
      case SEPARATED -> address(at + 28, at + 20);
      default -> Layout.NOWHERE;
    };
  }

  private long address(long section, long offset) {
    return layout.address(symbols.u16(section), symbols.u32(offset));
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
    long entry = address(at + 30, at + 24);
    long parent = positions.lowest(entry);
    return new Procedure(at, start, entry, parent == RangeMap.NONE ? null : nameAt(parent));
  }

  List<Local> localsAt(long address, int inlining, TypeRecords types) {
    Procedure procedure = at(address);
    return procedure == null
        ? List.of()
        : new Locals(symbols, layout, types, address).of(procedure, inlining);
  }

  private String nameAt(long at) {
    return symbols.cString(at + (symbols.u16(at + 2) == THUNK ? 25 : 39));
  }

  /** The calls inlined at an address, innermost first. */
  List<SourceFrame> inlinedAt(
      Procedure procedure, long address, ModuleLines lines, LongFunction<@Nullable String> names) {
    var frames = new ArrayList<SourceFrame>();
    var in = new Cursor(symbols, 0);
    long end = symbols.u32(procedure.position + 8);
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
