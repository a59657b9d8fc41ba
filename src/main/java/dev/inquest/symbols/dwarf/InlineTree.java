package dev.inquest.symbols.dwarf;

import dev.inquest.symbols.lookup.Longs;
import dev.inquest.symbols.lookup.RangeMap;
import dev.inquest.symbols.lookup.SourceFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function and the calls that were inlined into it. */
final class InlineTree {
  /** The function itself has no caller. {@code position} is that of the entry with the name. */
  private record Call(long position, @Nullable Call caller, long file, int line, int column) {}

  private final Unit unit;
  private final List<Call> calls = new ArrayList<>();
  private final RangeMap ranges;

  InlineTree(Unit unit, long position, CodeBounds code) {
    this.unit = unit;
    var builder = new RangeMap.Builder();
    var reader = new RangeReader(unit, code, builder);
    EntryReader entry = unit.entries(position);
    // For each entry whose children are being read, the call that they are in.
    var open = new Longs();
    do {
      visit(entry, open, reader);
    } while (open.size() > 0 && entry.hasMore());
    ranges = builder.build();
  }

  private void visit(EntryReader entry, Longs open, RangeReader reader) {
    long position = entry.position();
    Abbreviation abbreviation = entry.next();
    if (abbreviation == null) {
      open.truncate(Math.max(open.size() - 1, 0));
      return;
    }
    int within = open.size() == 0 ? 0 : (int) open.get(open.size() - 1);
    if (calls.isEmpty() || (abbreviation.isInlinedCall && within >= 0)) {
      entry.read(abbreviation);
      reader.add(entry, calls.size());
      calls.add(
          new Call(
              unit.namedEntry(entry, position),
              calls.isEmpty() ? null : calls.get(within),
              entry.value(Attribute.CALL_FILE),
              (int) entry.value(Attribute.CALL_LINE),
              (int) entry.value(Attribute.CALL_COLUMN)));
      within = calls.size() - 1;
    } else {
      entry.skip(abbreviation);
      // A lambda or a local class's method is a function of its own.
      within = abbreviation.isFunction ? -1 : within;
    }
    if (abbreviation.hasChildren) {
      open.add(within);
    }
  }

  /** {@code place} is what the line table says of the address. */
  List<SourceFrame> frames(long address, SourceFrame place, FileTable files) {
    var frames = new ArrayList<SourceFrame>();
    Call call = calls.get((int) Math.max(ranges.highest(address), 0));
    frames.add(place.withName(unit.functionName(call.position)));
    for (; call.caller != null; call = call.caller) {
      String name = unit.functionName(call.caller.position);
      frames.add(new SourceFrame(name, files.path(call.file), call.line, call.column));
    }
    return frames;
  }
}
