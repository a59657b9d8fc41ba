package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.CallSites;
import dev.inquest.binary.MalformedData;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.model.ModuleStatus;
import dev.inquest.model.ModuleStatus.State;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names one failure's frames in one module. */
final class ModuleNamer {
  private final ModuleFrames frames;
  private final ModuleSymbols symbols;
  private final @Nullable Placement placement;
  private final State state;

  /** Cached, as a stack overflow repeats a few addresses many times. */
  private final Map<Long, List<SourceFrame>> answers = new HashMap<>();

  private final Map<String, String> spellings = new HashMap<>();
  private int unplaced;
  private int unnamed;
  private boolean keptEarlier;

  ModuleNamer(ModuleFrames frames, ModuleSymbols symbols) {
    this.frames = frames;
    this.symbols = symbols;
    state = symbols.status().state();
    List<SymbolFile> files = symbols.files.all();
    placement = files.isEmpty() ? null : place(frames, files.getFirst());
  }

  private static @Nullable Placement place(ModuleFrames frames, SymbolFile file) {
    try {
      return new Placement(frames.module(), frames.all(), file);
    } catch (MalformedData _) {
      return null;
    }
  }

  /**
   * The symbolized frames for a reported one, inlined calls first. {@code current} is the result of
   * an earlier run.
   */
  List<Frame> name(Frame reported, List<Frame> current) {
    Frame earlier = current.getLast();
    if (placement == null
        || (earlier.naming() == Frame.Naming.SYMBOLS
            && earlier.location() != null
            && !symbols.hasLines())) {
      // Keep the earlier result, since the files that gave it may be gone.
      keptEarlier |= earlier.reported() != null;
      return current;
    }
    Long offset = placement.offset(reported);
    if (offset == null) {
      unplaced++;
      return List.of(reported);
    }
    List<SourceFrame> found =
        answers.computeIfAbsent(
            isAfterCall(reported, offset) ? offset - 1 : offset, symbols::lookup);
    if (found.isEmpty()) {
      unnamed += reported.function() == null ? 1 : 0;
      return List.of(reported);
    }
    var named = new ArrayList<Frame>();
    for (SourceFrame inlined : found.subList(0, found.size() - 1)) {
      named.add(withName(placed(reported, offset, inlined), inlined.name()).inlined(true).build());
    }
    SourceFrame outer = found.getLast();
    Frame.Builder frame = placed(reported, offset, outer);
    if (outer.name() != null && !keepsItsName(reported, offset, outer.name())) {
      withName(frame, outer.name());
    } else if (found.size() == 1 && location(outer) == null) {
      return List.of(reported);
    }
    named.add(frame.build());
    return named;
  }

  /**
   * A backtrace prints a signal's trampoline and the interrupted instruction as if they were
   * callers.
   */
  private boolean isAfterCall(Frame frame, long offset) {
    Binary code = symbols.image().orElse(null);
    if (!frame.returnAddress() || frame.origin() != Frame.Origin.REPORTED) {
      return frame.returnAddress();
    }
    if (code == null || !CallSites.knows(code.cpu())) {
      // On Windows, LLVM's backtrace starts at the instruction that failed.
      return !frames.innermost().contains(frame);
    }
    return CallSites.followsCall(code, code.imageBase() + offset);
  }

  /**
   * True if the report's name is an alias of the function that was found, and so should stay. It is
   * not if Windows merely printed the nearest export.
   */
  private boolean keepsItsName(Frame reported, long offset, String found) {
    if (reported.function() == null || Agreement.hasName(reported, found)) {
      return reported.function() != null;
    }
    Long inFunction = reported.functionOffset();
    List<SourceFrame> start = inFunction == null ? List.of() : symbols.lookup(offset - inFunction);
    return !start.isEmpty() && found.equals(start.getLast().name());
  }

  private Frame.Builder placed(Frame reported, long offset, SourceFrame found) {
    return reported.toBuilder()
        .module(reported.module() != null ? reported.module() : frames.module().path())
        .offset(reported.offset() != null ? reported.offset() : offset)
        .location(location(found))
        .naming(state == State.MATCHED ? Frame.Naming.SYMBOLS : Frame.Naming.UNCHECKED_SYMBOLS)
        .reported(reported);
  }

  private Frame.Builder withName(Frame.Builder frame, @Nullable String symbol) {
    String name = symbol == null ? null : SymbolNames.withoutVersion(symbol);
    String full = name == null ? null : spellings.computeIfAbsent(name, ModuleNamer::spell);
    return frame
        .function(full)
        .mangled(name == null || name.equals(full) ? null : name)
        .functionOffset(null);
  }

  private static String spell(String name) {
    return name.startsWith("?") ? Demangler.forStack(name) : Demangler.full(name);
  }

  private static @Nullable Location location(SourceFrame found) {
    if (found.file() == null || found.line() <= 0) {
      return null;
    }
    return new Location(found.file(), found.line(), found.column() > 0 ? found.column() : null);
  }

  /** False for a module with no symbols whose frames all had names already. */
  boolean isWorthListing() {
    return state != State.MISSING || frames.lacksNames();
  }

  ModuleStatus status() {
    ModuleStatus status = symbols.status();
    String summary = status.summary();
    if (keptEarlier) {
      summary += ". Its frames keep the names of an earlier search";
    }
    if (placement == null && !symbols.files.all().isEmpty()) {
      summary += ". Its symbol table is corrupt, so its load address is unknown";
    } else if (unplaced > 0) {
      summary +=
          ". Its load address is unknown: the report has neither offsets nor a named frame in it";
    } else if (unnamed > 0) {
      summary += ". " + unnamed + " of " + frames.all().size() + " frames lie in no known function";
    }
    return new ModuleStatus(
        status.module(), status.state(), status.file(), summary, status.trail());
  }
}
