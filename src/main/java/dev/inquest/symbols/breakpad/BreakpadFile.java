package dev.inquest.symbols.breakpad;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Identity;
import dev.inquest.binary.Lazy;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.lookup.RangeMap;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .sym} file, as Breakpad's docs/symbol_files.md describes it: text with one record a
 * line, such as {@code FUNC 1130 28 0 main}. Its records are indexed on first use, and parsed when
 * a lookup hits one.
 */
public final class BreakpadFile implements SymbolSource {
  private final Bytes file;
  private final Identity identity;
  private final Lazy<RecordIndex> index;

  public BreakpadFile(Bytes file) {
    this.file = file;
    index = new Lazy<>(() -> RecordIndex.of(file));
    var in = new RecordReader(file, 0);
    String[] module = in.rest().split(" ", 5);
    if (module.length < 5) {
      throw new MalformedData("corrupt: its MODULE line is incomplete");
    }
    String codeId = null;
    while (in.take("INFO ")) {
      String[] info = in.rest().split(" ", 3);
      if (info.length > 1 && info[0].equals("CODE_ID")) {
        codeId = info[1].toLowerCase(Locale.ROOT);
      }
    }
    identity = new Identity(codeId, module[4], module[3].toUpperCase(Locale.ROOT));
  }

  public Identity identity() {
    return identity;
  }

  @Override
  public List<SourceFrame> lookup(long offset) {
    RecordReader in = functionAt(offset);
    if (in != null) {
      in.hex();
      return framesIn(in, offset);
    }
    in = publicAt(offset);
    if (in == null) {
      return List.of();
    }
    in.hex();
    return List.of(SourceFrame.named(in.rest()));
  }

  /** The bytes of arguments that the function at an offset takes on the stack, if one is there. */
  public OptionalLong parameterSize(long offset) {
    RecordReader in = functionAt(offset);
    in = in != null ? in : publicAt(offset);
    return in == null ? OptionalLong.empty() : OptionalLong.of(in.hex());
  }

  /** The {@code STACK CFI} rules for an offset: the initial ones, then each change up to it. */
  public List<String> callFrameRules(long offset) {
    RecordReader in = afterRange(index.get().callFrames().highest(offset));
    if (in == null) {
      return List.of();
    }
    var rules = new ArrayList<>(List.of(in.rest()));
    while (in.take("STACK CFI ") && !in.take("INIT") && in.hex() <= offset) {
      rules.add(in.rest());
    }
    return rules;
  }

  public Optional<WindowsFrame> windowsFrame(long offset) {
    long place = index.get().frameData().highest(offset);
    RecordReader in =
        afterRange(place != RangeMap.NONE ? place : index.get().framePointerData().highest(offset));
    if (in == null) {
      return Optional.empty();
    }
    in.hex(); // The sizes of the prologue and the epilogue.
    in.hex();
    long parameters = in.hex();
    long saved = in.hex();
    long locals = in.hex();
    in.hex(); // The largest stack.
    boolean hasProgram = in.hex() != 0;
    String last = in.rest();
    return Optional.of(
        new WindowsFrame(
            parameters, saved, locals, hasProgram ? last : null, !hasProgram && last.equals("1")));
  }

  private @Nullable RecordReader functionAt(long offset) {
    return afterRange(index.get().functions().lowest(offset));
  }

  private @Nullable RecordReader publicAt(long offset) {
    long place = index.get().publics().lowest(offset);
    if (place == RangeMap.NONE) {
      return null;
    }
    var in = new RecordReader(file, place);
    in.hex();
    return in;
  }

  private @Nullable RecordReader afterRange(long place) {
    if (place == RangeMap.NONE) {
      return null;
    }
    var in = new RecordReader(file, place);
    in.hex();
    in.hex();
    return in;
  }

  /** Reads a function's name and the records under it. */
  private List<SourceFrame> framesIn(RecordReader in, long offset) {
    String function = in.rest();
    // Each call holds the callee's name and the place in its caller.
    var calls = new TreeMap<Long, SourceFrame>();
    SourceFrame place = SourceFrame.named(null);
    for (; in.hasMore(); in.skipLine()) {
      if (in.take("INLINE ")) {
        readCall(in, offset, calls);
      } else if (in.atNumber()) {
        if (covers(in, offset)) {
          int line = (int) in.decimal();
          place = new SourceFrame(null, text(index.get().files(), in.decimal()), line, 0);
        }
      } else if (!in.take("INLINE_ORIGIN ") && !in.atEndOfLine()) {
        break;
      }
    }
    var frames = new ArrayList<SourceFrame>();
    for (SourceFrame call : calls.descendingMap().values()) {
      frames.add(place.withName(call.name()));
      place = call;
    }
    frames.add(place.withName(function));
    return frames;
  }

  private void readCall(RecordReader in, long offset, Map<Long, SourceFrame> calls) {
    long depth = in.decimal();
    int line = (int) in.decimal();
    long source = in.decimal();
    long origin = in.decimal();
    while (!in.atEndOfLine()) {
      if (covers(in, offset)) {
        RecordIndex names = index.get();
        calls.put(
            depth,
            new SourceFrame(text(names.origins(), origin), text(names.files(), source), line, 0));
      }
    }
  }

  private static boolean covers(RecordReader in, long offset) {
    return Long.compareUnsigned(offset - in.hex(), in.hex()) < 0;
  }

  private @Nullable String text(Map<Long, Long> places, long number) {
    Long place = places.get(number);
    return place == null ? null : new RecordReader(file, place).rest();
  }
}
