package dev.inquest.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** A text of IR or MIR with an index of its lines. Lines count from 0 and are decoded on demand. */
public final class IrModule {
  public static final long SIZE_LIMIT = 512L << 20;

  /** The rest of a longer line, always a constant's data, is cut off. */
  private static final int LONGEST_LINE = 20_000;

  private static final String MACHINE_CODE = "# Machine code for function ";

  private final byte[] text;
  private final int[] starts;
  private final List<IrFunction> functions = new ArrayList<>();
  private final Map<String, Integer> definitions = new HashMap<>();
  private final BitSet debugLines = new BitSet();

  /**
   * For each metadata number, its line plus one, or 0. An array, as most lines of a -g module are
   * metadata.
   */
  private int[] metadata = new int[0];

  private IrModule(byte[] text) {
    this.text = text;
    IntStream.Builder found = IntStream.builder().add(0);
    for (int i = 0; i < text.length - 1; i++) {
      if (text[i] == '\n') {
        found.add(i + 1);
      }
    }
    this.starts = found.add(text.length).build().toArray();
  }

  public static IrModule of(String text) {
    return of(Bytes.of(text.getBytes(UTF_8)), Progress.NONE);
  }

  public static IrModule of(Bytes utf8, Progress progress) {
    if (utf8.size() > SIZE_LIMIT) {
      throw new UserError(
          "This IR is larger than " + (SIZE_LIMIT >> 20) + " MiB. Cut it down with llvm-extract.");
    }
    var module = new IrModule(utf8.toArray(0, (int) utf8.size()));
    for (int line = 0; line < module.lineCount(); ) {
      progress.checkCancelled();
      line = module.index(line);
    }
    return module;
  }

  public int lineCount() {
    return starts.length - 1;
  }

  public String line(int index) {
    int length = starts[index + 1] - starts[index];
    String line =
        new String(text, starts[index], Math.min(length, LONGEST_LINE), UTF_8).stripTrailing();
    return (length > LONGEST_LINE ? line + "…" : line).replace('\u00a0', ' ');
  }

  public List<IrToken> tokens(int line) {
    return IrLexer.tokens(line(line));
  }

  /** In the order of the text. */
  public List<IrFunction> functions() {
    return functions;
  }

  public Optional<IrFunction> functionAt(int line) {
    int index =
        (int) BinarySearch.floor(functions.size(), i -> functions.get((int) i).first(), line);
    return index >= 0 && line <= functions.get(index).last()
        ? Optional.of(functions.get(index))
        : Optional.empty();
  }

  /** Whether the line holds only metadata or a debug record. */
  public boolean isDebugLine(int line) {
    return debugLines.get(line);
  }

  /** The line that defines a global, a type, a group of attributes or metadata. */
  OptionalInt definition(String key) {
    int number = key.startsWith("!") ? number(key) : -1;
    int line =
        number < 0
            ? definitions.getOrDefault(key, -1)
            : number < metadata.length ? metadata[number] - 1 : -1;
    return line < 0 ? OptionalInt.empty() : OptionalInt.of(line);
  }

  /** The lines in a range that hold the text. */
  public IntStream linesWith(String wanted, int first, int last) {
    byte[] bytes = wanted.getBytes(UTF_8);
    return IntStream.rangeClosed(first, last).filter(line -> contains(line, bytes));
  }

  private boolean contains(int line, byte[] wanted) {
    for (int i = starts[line]; wanted.length > 0 && i <= starts[line + 1] - wanted.length; i++) {
      if (text[i] == wanted[0]
          && Arrays.equals(text, i, i + wanted.length, wanted, 0, wanted.length)) {
        return true;
      }
    }
    return false;
  }

  /** Indexes what starts on a line, and returns the line after it. */
  private int index(int line) {
    int at = indentEnd(line);
    if (startsWith(at, "define ")) {
      return function(line, define(line), false, "}");
    }
    if (startsWith(at, MACHINE_CODE)) {
      String header = line(line).strip().substring(MACHINE_CODE.length() - 1);
      return function(
          line, header.replaceFirst(":( .*+)?$", "").strip(), true, "# End machine code");
    }
    if (at == starts[line] && startsWith(at, "name: ")) {
      return function(
          line,
          line(line).substring("name:".length()).strip().replaceAll("^['\"]|['\"]$", ""),
          true,
          "...");
    }
    if (startsWith(at, "!")) {
      indexMetadata(line, at);
    } else if (startsWith(at, "@")
        || startsWith(at, "%")
        || startsWith(at, "$")
        || startsWith(at, "declare ")
        || startsWith(at, "attributes ")) {
      define(line);
    } else {
      debugLines.set(line, isDebugRecord(at));
    }
    return line + 1;
  }

  /** Records the name that a line defines, and returns it. */
  private String define(int line) {
    List<IrToken> tokens = tokens(line);
    boolean function =
        tokens.stream().limit(2).anyMatch(token -> token.kind() == IrToken.Kind.OPCODE);
    for (IrToken token : tokens) {
      if (function ? token.kind() == IrToken.Kind.GLOBAL : token.isReference()) {
        definitions.putIfAbsent(token.key(), line);
        return token.symbol();
      }
    }
    return "";
  }

  private int function(int first, String symbol, boolean machine, String end) {
    int last = first;
    boolean oneLine = !machine && line(first).endsWith("}");
    while (!oneLine && last + 1 < lineCount() && !startsWith(indentEnd(last), end)) {
      int at = indentEnd(last + 1);
      // A pasted function may have lost its end.
      if (startsWith(at, "define ") || startsWith(at, MACHINE_CODE)) {
        break;
      }
      debugLines.set(++last, isDebugRecord(at));
    }
    functions.add(new IrFunction(symbol, first, last, machine));
    return last + 1;
  }

  private boolean isDebugRecord(int at) {
    return startsWith(at, "#dbg_")
        || startsWith(at, "call void @llvm.dbg.")
        || startsWith(at, "tail call void @llvm.dbg.")
        || startsWith(at, "DBG_");
  }

  private void indexMetadata(int line, int at) {
    debugLines.set(line);
    long number = 0;
    int end = at + 1;
    for (; end < text.length && text[end] >= '0' && text[end] <= '9' && end - at < 10; end++) {
      number = number * 10 + text[end] - '0';
    }
    if (end == at + 1 || !startsWith(end, " =")) {
      return;
    }
    // Fragments keep the large numbers of the module that they came from.
    if (number > lineCount()) {
      definitions.put("!" + number, line);
      return;
    }
    if (metadata.length == 0) {
      metadata = new int[lineCount() + 1];
    }
    metadata[(int) number] = line + 1;
  }

  /** The number of {@code !12} if it is indexed by number, else -1. */
  private int number(String key) {
    return key.matches("!\\d{1,9}") && !definitions.containsKey(key)
        ? Integer.parseInt(key.substring(1))
        : -1;
  }

  /** Skips indentation, including UTF-8 non-breaking spaces (C2 A0) from a web page. */
  private int indentEnd(int line) {
    int at = starts[line];
    while (at < starts[line + 1]
        && (text[at] == ' '
            || text[at] == '\t'
            || text[at] == (byte) 0xc2
            || text[at] == (byte) 0xa0)) {
      at++;
    }
    return at;
  }

  private boolean startsWith(int at, String prefix) {
    for (int i = 0; i < prefix.length(); i++) {
      if (at + i >= text.length || text[at + i] != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
