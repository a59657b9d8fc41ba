package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.CallSites;
import dev.inquest.binary.Cpu;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.demangle.Demangler;
import dev.inquest.model.Frame;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests a file against a report that has no build id: named frames must lie in functions of those
 * names, and return addresses must follow calls.
 */
final class Agreement {
  private static final int MOST_FRAMES = 200;

  /**
   * A signal puts two frames in a stack that follow no call: its trampoline, and the interrupted
   * one.
   */
  private static final int SIGNAL_FRAMES = 2;

  private final SymbolFile file;
  private int placed;
  private int outside;
  private int sameNames;
  private int exactNames;
  private int otherNames;
  private int afterCalls;
  private int notAfterCalls;
  private @Nullable String firstMismatch;

  Agreement(ModuleFrames frames, SymbolFile file) {
    this.file = file;
    var placement = new Placement(frames.module(), frames.all(), file);
    var seen = new HashSet<Long>();
    for (Frame frame : frames.all()) {
      Long offset = placement.offset(frame);
      if (frame.inlined() || frame.origin() == Frame.Origin.SCAN || seen.size() == MOST_FRAMES) {
        continue;
      }
      if (offset == null
          && frame.functionOffset() != null
          && frame.address() != null
          && file.binary != null) {
        otherNames++;
        firstMismatch =
            firstMismatch != null
                ? firstMismatch
                : "it has no " + shortName(frame) + " where the report has it";
      } else if (offset != null && seen.add(offset)) {
        check(frame, offset, !frames.innermost().contains(frame));
      }
    }
  }

  private void check(Frame frame, long offset, boolean isCaller) {
    placed++;
    long inside = frame.returnAddress() ? offset - 1 : offset;
    Binary binary = file.binary;
    if (binary != null ? !binary.isCode(binary.imageBase() + inside) : namesAt(inside).isEmpty()) {
      outside++;
      return;
    }
    if (frame.function() != null) {
      checkName(frame, frame.functionOffset() != null ? offset - frame.functionOffset() : inside);
    }
    if (isCaller && binary != null && file.hasCode() && CallSites.knows(binary.cpu())) {
      // Some tools have already stepped back, to the call's last byte or on ARM64 to the call.
      long address = binary.imageBase() + offset;
      long next = binary.cpu() == Cpu.ARM64 ? (address & ~3) + 4 : address + 1;
      boolean follows =
          CallSites.followsCall(binary, address) || CallSites.followsCall(binary, next);
      afterCalls += follows ? 1 : 0;
      notAfterCalls += follows ? 0 : 1;
    }
  }

  private void checkName(Frame frame, long offset) {
    List<String> names = namesAt(offset);
    if (names.isEmpty()) {
      return;
    }
    LinkerSymbol symbol = file.symbolAt(offset);
    boolean exact = frame.functionOffset() != null && symbol != null;
    if (names.stream().anyMatch(name -> hasName(frame, name))
        && (!exact || file.startsSymbol(offset))) {
      sameNames++;
      exactNames += exact ? 1 : 0;
    } else {
      otherNames++;
      String found = Demangler.shortForm(names.getFirst());
      firstMismatch =
          firstMismatch != null
              ? firstMismatch
              : "the report has "
                  + shortName(frame)
                  + " at 0x"
                  + Long.toHexString(offset)
                  + ", where it has "
                  + (found.equals(shortName(frame)) ? "another part of that function" : found);
    }
  }

  private static String shortName(Frame frame) {
    return Demangler.shortForm(frame.label());
  }

  /** One function often has several names. */
  private List<String> namesAt(long offset) {
    var names = new ArrayList<String>();
    if (file.source != null) {
      for (SourceFrame frame : file.source.lookup(offset)) {
        names.add(String.valueOf(frame.name()));
      }
    }
    LinkerSymbol found = file.symbolAt(offset);
    for (LinkerSymbol symbol : found == null ? List.<LinkerSymbol>of() : file.symbols()) {
      if (found != null && symbol.address() == found.address()) {
        names.add(symbol.name());
      }
    }
    return names;
  }

  /**
   * Tools differ in how much of a name they print, and drop prefixes such as {@code
   * __interceptor_}.
   */
  static boolean hasName(Frame frame, String symbol) {
    if (frame.function() == null) {
      return false;
    }
    String reported = Demangler.canonical(frame.function());
    String found = Demangler.canonical(SymbolNames.withoutVersion(symbol));
    return endsInWord(found, reported) || endsInWord(reported, found);
  }

  private static boolean endsInWord(String name, String end) {
    int before = name.length() - end.length() - 1;
    return !end.isEmpty()
        && name.endsWith(end)
        && (before < 0 || !Character.isLetterOrDigit(name.charAt(before)));
  }

  /** Why the file cannot be the module, or null if it may be. */
  @Nullable String mismatch() {
    // A PDB or Breakpad file does not cover padding and stubs, so it may miss some addresses.
    if (outside > (file.binary != null ? 0 : placed / 2)) {
      return outside + " of the report's " + placed + " addresses are outside its code";
    }
    if (otherNames > sameNames / 4) {
      return firstMismatch;
    }
    if (notAfterCalls > Math.min(SIGNAL_FRAMES + afterCalls / 10, Math.max(afterCalls, 1))) {
      return notAfterCalls
          + " of the report's "
          + (afterCalls + notAfterCalls)
          + " return addresses follow no call in it";
    }
    return null;
  }

  /**
   * True if a different build would be unlikely to pass. By chance, one address in ten follows a
   * call.
   */
  boolean isStrong() {
    return mismatch() == null
        && otherNames == 0
        && 2 * exactNames + afterCalls - notAfterCalls >= 3;
  }

  int score() {
    return sameNames + afterCalls - otherNames - notAfterCalls - outside;
  }

  String describe() {
    if (sameNames + afterCalls == 0) {
      return "the report has nothing to check it against";
    }
    String names = sameNames + " of " + (sameNames + otherNames) + " named frames agree with it";
    String calls =
        afterCalls + " of " + (afterCalls + notAfterCalls) + " return addresses follow calls";
    return sameNames == 0 ? calls : afterCalls == 0 ? names : names + ", and " + calls;
  }
}
