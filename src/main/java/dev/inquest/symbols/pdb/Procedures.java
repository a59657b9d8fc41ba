package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Lazy;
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
  static final int INLINE_SITE = 0x114d;
  static final int COUNTED_INLINE_SITE = 0x115d;

  /** The stream's signature comes first. */
  private static final int FIRST_RECORD = 4;

  static final int KIND = 2;
  static final int FIELDS = 4;

  /** In a record that opens a scope, the offset of pEnd: the position of the closing record. */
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

  // Offsets in INLINESITESYM. INLINESITESYM2 has a count of calls before its annotations.
  private static final int INLINEE = 12;
  private static final int ANNOTATIONS = 16;
  private static final int COUNTED_ANNOTATIONS = 20;

  /**
   * A procedure, or a cold part that was moved out of one.
   *
   * @param entry the address at which the whole procedure starts
   */
  record Procedure(long position, long start, long entry, @Nullable String name) {}

  private final Bytes symbols;
  private final Dbi dbi;
  private final RangeMap outermost;

  /** Also those inside another procedure's scope. Reading every record is much slower. */
  private final Lazy<RangeMap> all = new Lazy<>(() -> scan(true));

  Procedures(Bytes symbols, Dbi dbi) {
    this.symbols = symbols;
    this.dbi = dbi;
    outermost = scan(false);
  }

  private RangeMap scan(boolean enterScopes) {
    var ranges = new RangeMap.Builder();
    for (long at = FIRST_RECORD; symbols.has(at, FIELDS); ) {
      long next = next(symbols, at);
      int kind = symbols.u16(at + KIND);
      long start = start(at, kind);
      if (start != Dbi.NOWHERE) {
        long size =
            kind == THUNK
                ? symbols.u16(at + THUNK_SIZE)
                : symbols.u32(at + (kind == SEPARATED ? SEPARATED_SIZE : PROCEDURE_SIZE));
        ranges.add(start, start + size, at);
        next = enterScopes ? next : Math.max(next, symbols.u32(at + SCOPE_END));
      }
      at = next;
    }
    return ranges.build();
  }

  private long positionOf(long address) {
    long position = outermost.lowest(address);
    return position != RangeMap.NONE ? position : all.get().lowest(address);
  }

  /** The position of the record after the one at {@code at}. */
  static long next(Bytes symbols, long at) {
    return at + Short.BYTES + symbols.u16(at);
  }

  /** The binary annotations of the inline site at {@code at}. */
  static Bytes annotations(Bytes symbols, long at) {
    long from = at + (symbols.u16(at + KIND) == INLINE_SITE ? ANNOTATIONS : COUNTED_ANNOTATIONS);
    return symbols.slice(from, next(symbols, at) - from);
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
    long at = positionOf(address);
    if (at == RangeMap.NONE) {
      return null;
    }
    int kind = symbols.u16(at + KIND);
    long start = start(at, kind);
    if (kind != SEPARATED) {
      return new Procedure(at, start, start, nameAt(at));
    }
    long entry = address(at + SEPARATED_PARENT_SECTION, at + SEPARATED_PARENT_OFFSET);
    long parent = positionOf(entry);
    return new Procedure(at, start, entry, parent == RangeMap.NONE ? null : nameAt(parent));
  }

  List<Local> localsAt(long address, int inlining, TypeRecords types) {
    Procedure procedure = at(address);
    return procedure == null
        ? List.of()
        : new Locals(symbols, dbi, types, address).of(procedure, inlining);
  }

  private String nameAt(long at) {
    return symbols.cString(at + (symbols.u16(at + KIND) == THUNK ? THUNK_NAME : PROCEDURE_NAME));
  }

  /** The calls inlined at an address, innermost first. */
  List<SourceFrame> inlinedAt(
      Procedure procedure, long address, ModuleLines lines, LongFunction<@Nullable String> names) {
    var frames = new ArrayList<SourceFrame>();

    long end = symbols.u32(procedure.position + SCOPE_END);
    for (long at = procedure.position; at < end; ) {
      long next = next(symbols, at);
      int kind = symbols.u16(at + KIND);
      if (kind == INLINE_SITE || kind == COUNTED_INLINE_SITE) {
        long siteEnd = symbols.u32(at + SCOPE_END);
        long inlinee = symbols.u32(at + INLINEE);
        var place =
            InlineSite.find(
                annotations(symbols, at), address - procedure.start, lines.declaration(inlinee));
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
