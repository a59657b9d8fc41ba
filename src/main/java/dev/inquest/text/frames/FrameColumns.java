package dev.inquest.text.frames;

import dev.inquest.model.Location;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes a frame's address, module and place from its columns, in whatever order they come. A name
 * can hold almost anything, so it is the likeliest run of the words that remain.
 */
final class FrameColumns {
  /** Features of a line that show which tool printed it. */
  enum Mark {
    /** {@code name (a=1)}. */
    ARGUMENTS,
    /** {@code 0x12 in name}. */
    IN,
    /** {@code module(name+0x12) [0x34]}. */
    SYMBOL_LIST,
    /** {@code module!name}. */
    BANG,
    /** {@code module 0x12 name}. */
    MODULE_FIRST,
    /** {@code (module + 0x12)}, or {@code - module}. */
    ELFUTILS,
    /** {@code pc 0012}, which is an offset. */
    PC,
    /** Swift's {@code [ra]}. */
    RETURN,
    INLINED,
    /** The kernel's {@code ?}. */
    GUESS,
    /** Such as {@code ??}: a printer's word for a name that it lacks. */
    UNKNOWN,
    /** {@code ip: 0x12}. */
    LABELLED_ADDRESS,
    SECOND_ADDRESS
  }

  private static final String OFFSET = "\\+ ?(0x\\h++|\\d++)(?:/0x\\h++)?";
  private static final String SOURCE =
      "\\.(?:[cCmhSdfF]|cc|cpp|cxx|mm|hpp|inc|rs|swift|[fF]90|zig|cu|go|nim)";
  private static final Regex ADDRESS =
      Regex.of("^<?(0[xX]\\h{1,16}+|(?=\\h*\\d)\\h{8}(?:`?\\h{8}|\\h{4})?)>?(?:\\(\\))?$");
  private static final Regex LABELLED = Regex.of("^(?:pc|ip|PC|IP) ?[=:] ?(0x\\h++|\\(nil\\))$");
  private static final Regex ANGLED_SYMBOL = Regex.of("^<(\\w.*\\+0x\\h++)>$");
  private static final Regex ADDED = Regex.of(" ?" + OFFSET + "(?:\\(\\))?$");
  private static final Regex HEX = Regex.of("^(?:0x)?\\h++$");
  private static final Regex AMOUNT = Regex.of("^(?:0x\\h++|\\d++)$");
  private static final Regex PLACE =
      Regex.of("^(?!.*::\\w)(.*?)(?::(-?\\d++|\\?)(?::(\\d++))?| [@:] (\\d++)(?: \\+ 0x\\h++)?)$");
  private static final Regex PATH_END =
      Regex.of("(?:\\.[a-z]\\w{0,4}|\\.so[.\\d]++|:\\d++|\\+0x\\h++\\)?)$");
  private static final Regex IN_PATH = Regex.of("^(?:\\(x86\\)|(?!0x|(?:in|at)$|.*::)\\p{L})");
  private static final int MOST_SPACES = 8;
  private static final Regex WINDOWS_PLACE =
      Regex.of("^(.+\\.\\w{1,5})\\((\\d++)(?:, ?(\\d++))?\\)$");
  private static final Regex FILE = Regex.of("^[^(<]*[\\w-]" + SOURCE + "$");
  private static final Regex ROOT = Regex.of("^(?:[A-Za-z]:[\\\\/]|/|\\.\\.?[/\\\\]|\\\\\\\\|~/)");
  private static final Regex LIBRARY =
      Regex.of(
          "^[^(<!`]*[\\w+](?:\\.so[.\\d]*+|\\.(?i:dylib|dll|exe|sys|node|pyd|ko|oat|odex|apk))$");
  private static final Regex ARCHITECTURE = Regex.of(":(?:x86_64h?|arm64e?|i386)$");
  private static final Regex ARGUMENTS =
      Regex.of("^ ?(?:(?:[\\w$#.:]*+|\\(null\\))(?:@entry)?=|\\.\\.\\.$|<error |<optimized|$)");
  private static final Regex WORD = Regex.of("^[A-Za-z_][\\w.+-]*+(?:\\(\\w++\\))?$");
  private static final Regex BUILD_ID = Regex.of("^BuildId: ?(\\h++)$");
  private static final Regex CLONE = Regex.of("^(?:clone )?\\.\\w");
  private static final Regex SETTING = Regex.of("^[a-z]\\w*+=\\S");
  private static final Regex IN_MODULE = Regex.of("^(?:(0x\\h++) )?(?:with)?in (.+)$");
  private static final Set<String> SEPARATORS =
      Set.of("-", "--", ":", "|", "@", "byte(s)", "bytes", "Bytes", "bytes(s)");
  private static final Set<String> LABELS = Set.of("Object", "Source", "File", "Routine");
  private static final Set<String> TAGS =
      Set.of("opt", "artificial", "synthetic", "system", "thunk", "async", "deleted", "closure");

  final Set<Mark> marks = EnumSet.noneOf(Mark.class);
  final List<NameCandidate> names = new ArrayList<>();
  @Nullable Long address;
  @Nullable String module;
  @Nullable Long offset;
  @Nullable Location place;
  @Nullable String buildId;

  /** True if the line has a source location, even one such as {@code ??:0}. */
  boolean placed;

  private final String line;
  private final List<Column> columns;
  private final boolean numbered;
  private int at;
  private @Nullable NameCandidate open;
  private String keyword = "";

  /**
   * The name that a following {@code + 0x12} is an offset into. If null, {@link #afterModule} says
   * whether it is one into the module.
   */
  private @Nullable NameCandidate base;

  private boolean afterModule;

  FrameColumns(String line, boolean numbered) {
    this.line = line;
    this.columns = Column.of(line);
    this.numbered = numbered;
    for (; at < columns.size(); at++) {
      Column column = columns.get(at);
      open = column.apart() ? null : open;
      String before = keyword;
      keyword = "";
      if (column.group() && !line.startsWith("-[", column.start() - 1)) {
        group(column);
      } else if (!added(column.text()) && !keyword(column.text(), before)) {
        plain(column, before);
      }
    }
  }

  private String next(int distance) {
    return at + distance < columns.size() ? columns.get(at + distance).text() : "";
  }

  private boolean endsName(int distance) {
    return next(distance).isEmpty()
        || columns.get(at + distance).group()
        || columns.get(at + distance).apart()
        || SETTING.isIn(next(distance));
  }

  private boolean added(String text) {
    String amount = text.equals("+") ? next(1) : text.startsWith("+") ? text.substring(1) : "";
    if (amount.isEmpty() || !AMOUNT.isIn(amount)) {
      return false;
    }
    at += text.equals("+") ? 1 : 0;
    if (base != null) {
      base.offset = Numbers.either(amount);
      base.spaced = text.equals("+") && amount.startsWith("0x");
    } else if (afterModule && offset == null) {
      offset = Numbers.either(amount);
    }
    close();
    return true;
  }

  private boolean keyword(String text, String before) {
    String next = next(1);
    if (next.equals("=") || (open == null && (text.equals("fp") || text.equals("sp")))) {
      boolean counter =
          address == null && (text.equals("pc") || text.equals("ip")) && HEX.isIn(next(2));
      address = counter ? Numbers.hex(next(2)) : address;
      at += next.equals("=") ? 2 : 1;
    } else if (text.equals("pc") && numbered && address == null && HEX.isIn(next)) {
      offset = Numbers.hex(next(1));
      marks.add(Mark.PC);
      at++;
    } else if (text.equalsIgnoreCase("line")
        && (place != null || line.contains("(") || line.contains("!"))
        && !next.startsWith("0x")
        && AMOUNT.isIn(next)) {
      place = Numbers.location(place == null ? "" : place.file(), next, null);
      placed = true;
      at++;
    } else if (text.equals("in") && (open == null || endsInModule())) {
      keyword = text;
    } else if ((text.equals("at") || text.equals("from") || text.equals("by"))
        && (open == null || isField(next) || at + 2 >= columns.size())) {
      keyword = text;
    } else if (SEPARATORS.contains(text)
        || (open == null && LABELS.contains(text) && !next.isEmpty())) {
      keyword = text;
    } else if (text.equals("?") && next.contains("+0x") && names.isEmpty()) {
      marks.add(Mark.GUESS);
    } else if (StringUtils.isNumeric(text) && !ADDRESS.isIn(text)) {
      if (open != null && !FILE.isIn(next)) {
        return false;
      }
      keyword = FILE.isIn(next) ? text : before;
    } else if (!SETTING.isIn(text) || LABELLED.isIn(text) || text.startsWith("operator")) {
      return false;
    }
    close();
    return true;
  }

  /**
   * True if "in" introduces a module. Swift's names contain "in" too ({@code closure #1 in f()}),
   * followed by a call or an offset.
   */
  private boolean endsInModule() {
    return isField(next(1))
        || (WORD.isIn(next(1))
            && !next(1).endsWith(")")
            && !columns.get(at - 1).text().startsWith("#")
            && (next(2).equals("at") || endsName(2)));
  }

  private static boolean isField(String text) {
    return ROOT.isIn(text)
        || LIBRARY.isIn(text)
        || FILE.isIn(text)
        || PLACE.isIn(text)
        || ADDRESS.isIn(text);
  }

  private void plain(Column column, String before) {
    String text = column.text();
    if (address(text) || symbolList(column)) {
      return;
    }
    String angled = address == null || !names.isEmpty() ? null : ANGLED_SYMBOL.group(text);
    if (angled != null) {
      symbol(angled);
      return;
    }
    if (text.length() > 2 && text.startsWith("\"") && text.endsWith("\"")) {
      text = text.substring(1, text.length() - 1);
    } else if (ROOT.isIn(text) || before.equals("at") || before.equals("from")) {
      text = withRestOfPath(column);
    }
    MatchResult sum = ADDED.in(text);
    String head = sum == null ? text : text.substring(0, sum.start());
    boolean introduced = before.equals("at") || before.equals("File") || before.equals("Source");
    boolean wanted =
        module == null
            && (before.equals("Object") || before.equals("from") || followsName(before, head));
    if (head.startsWith("<") && sum != null && LIBRARY.isIn(StringUtils.strip(head, "<>"))) {
      module(StringUtils.strip(head, "<>"), sum);
    } else if (place(text, introduced || isLastOfName())) {
      place = AMOUNT.isIn(before) && place != null ? Numbers.location(text, before, null) : place;
    } else if (NameCandidate.isUnknown(head) && (open == null || head.startsWith("<"))) {
      close();
      marks.add(Mark.UNKNOWN);
      afterModule = sum == null;
    } else if (next(1).equalsIgnoreCase("line") && (ROOT.isIn(text) || introduced)) {
      place = new Location(text, null, null);
    } else if (sum != null && ADDRESS.isIn(head)) {
      address(head);
    } else if (wanted
        || LIBRARY.isIn(head)
        || (ROOT.isIn(head) && !NameCandidate.hasModule(head))) {
      if (before.equals("-") && numbered) {
        marks.add(Mark.ELFUTILS);
      }
      module(head, sum);
    } else {
      word(column, before, sum);
    }
  }

  /** {@code name in module}, or {@code in module (+0x12)}. */
  private boolean followsName(String before, String text) {
    boolean named = !names.isEmpty() || marks.contains(Mark.UNKNOWN);
    return (before.equals("in") || before.equals("-"))
        && WORD.isIn(text)
        && ((named && (before.equals("in") || address != null)) || next(1).startsWith("(+"));
  }

  private boolean isLastOfName() {
    return (!names.isEmpty() || marks.contains(Mark.UNKNOWN)) && (numbered || address != null);
  }

  /** A path may have spaces in it. It goes on to the last word that has a slash. */
  private String withRestOfPath(Column first) {
    int last = 0;
    for (int more = 1; more <= MOST_SPACES && !PATH_END.isIn(next(more - 1)); more++) {
      String piece = next(more);
      if (piece.isEmpty() || ROOT.isIn(piece) || !IN_PATH.isIn(piece)) {
        break;
      }
      last = piece.contains("/") || piece.contains("\\") ? more : last;
    }
    at += last;
    return line.substring(first.start(), columns.get(at).end());
  }

  private boolean address(String text) {
    String hex = text.length() < 3 || text.charAt(0) > 'f' ? null : ADDRESS.group(text);
    if (hex == null && (hex = LABELLED.group(text)) != null) {
      marks.add(Mark.LABELLED_ADDRESS);
    }
    hex = "(nil)".equals(hex) || (text.equals("nil") && address == null) ? "0" : hex;
    if (hex == null) {
      return false;
    }
    if (address == null
        && open != null
        && names.size() == 1
        && open.end == columns.get(at - 1).end()) {
      open.beforeAddress = !columns.get(at).group();
    } else if (address == null && names.size() == 1 && columns.get(at).apart()) {
      names.getFirst().beforeAddress = !columns.get(at).group();
    }
    if (address == null && module != null && names.isEmpty() && !columns.get(at).group()) {
      marks.add(Mark.MODULE_FIRST);
    }
    close();
    if (address == null) {
      address = Numbers.hex(hex);
    } else if (module != null
        && offset == null
        && names.isEmpty()
        && !marks.contains(Mark.MODULE_FIRST)) {
      // A symbolizer that fails prints the module and offset that it was given.
      offset = Numbers.hex(hex);
    } else {
      marks.add(Mark.SECOND_ADDRESS);
      // Apple gives the module's base and the offset from it.
      afterModule = !hex.equals("0x0");
    }
    return true;
  }

  /** {@code module(name+0x12) [0x34]}, and DbgHelp's {@code module(base) + 0x12}. */
  private boolean symbolList(Column column) {
    if (column.call() < 0) {
      return false;
    }
    String head = column.text().substring(0, column.call());
    String inside = column.text().substring(column.call() + 1, column.text().length() - 1);
    boolean listed =
        next(1).startsWith("[")
            && ADDRESS.isIn(StringUtils.strip(next(1), "[]"))
            && !head.contains("::");
    boolean path = ROOT.isIn(head) || LIBRARY.isIn(head);
    if (!(listed || path) || WINDOWS_PLACE.isIn(column.text()) || NameCandidate.hasModule(head)) {
      return false;
    }
    if (!place(head, false)) {
      module(head, null);
    }
    if (!ADDRESS.isIn(inside)) {
      marks.add(Mark.SYMBOL_LIST);
      symbol(inside);
    }
    return true;
  }

  /** A name with its offset, or an offset in the module. */
  private void symbol(String text) {
    MatchResult sum = ADDED.in(text);
    String name = sum == null ? text : text.substring(0, sum.start());
    Long amount = sum == null ? null : Numbers.either(sum.group(1));
    if (name.isEmpty() || name.equals("()") || ADDRESS.isIn(name)) {
      offset = offset == null ? amount : offset;
    } else {
      names.add(new NameCandidate(name, 0, name.length(), true));
      names.getLast().offset = amount;
    }
    close();
  }

  private void group(Column column) {
    String inside = column.inside();
    boolean round = column.text().startsWith("(");
    MatchResult sum = ADDED.in(inside);
    String head = sum == null ? inside : inside.substring(0, sum.start());
    MatchResult m;
    if (open != null && CLONE.isIn(inside)) {
      open.end = column.end();
    } else if (round
        && ARGUMENTS.isIn(inside)
        && !LABELLED.isIn(inside)
        && !marks.contains(Mark.PC)) {
      marks.add(Mark.ARGUMENTS);
      close();
    } else if (inside.equals("inlined") || inside.startsWith("Inline") || inside.equals("inline")) {
      marks.add(Mark.INLINED);
      // lldb names the function that it was inlined into first.
      if (open != null && !next(1).isEmpty() && !next(1).equals("at") && !next(1).startsWith("[")) {
        open.host = true;
      }
      close();
    } else if (inside.equals("ra")) {
      marks.add(Mark.RETURN);
    } else if (NameCandidate.isUnknown(head) && sum == null) {
      marks.add(Mark.UNKNOWN);
      close();
    } else if ((m = BUILD_ID.in(inside)) != null) {
      buildId = m.group(1).toLowerCase(Locale.ROOT);
      close();
    } else if ((m = IN_MODULE.in(inside)) != null) {
      address = address == null ? Numbers.hex(m.group(1)) : address;
      module = module == null || ROOT.isIn(m.group(2)) ? m.group(2) : module;
      open = null;
    } else if (TAGS.contains(inside)
        || inside.startsWith("offset ")
        || address(inside)
        || place(inside, !round || marks.contains(Mark.MODULE_FIRST) || isLastOfName())) {
      close();
    } else if (sum != null && ADDRESS.isIn(head) && module == null && !names.isEmpty()) {
      names.getLast().offset = Numbers.either(sum.group(1));
      address(head);
    } else if (isSymbol(head, sum != null) && round) {
      symbol(inside);
    } else if (module == null
        && (sum != null || ROOT.isIn(head) || LIBRARY.isIn(head) || isBareModule(head, round))) {
      if (inside.contains(" + 0x")) {
        marks.add(Mark.ELFUTILS);
      }
      module(head, sum);
    } else if (round
        && open != null
        && next(1).equals("at")
        && !StringUtils.containsAny(inside, "*&:<")) {
      // Arguments that someone has trimmed.
      marks.add(Mark.ARGUMENTS);
    } else if (round && inside.equals("below main")) {
      word(column, "", null);
    }
  }

  private boolean isSymbol(String head, boolean added) {
    if (head.isEmpty() || ROOT.isIn(head) || LIBRARY.isIn(head)) {
      return head.isEmpty();
    }
    return names.isEmpty()
        && !SETTING.isIn(head)
        && !(head.contains(" ") && StringUtils.isAlphanumericSpace(head))
        && (marks.contains(Mark.PC)
            || (added
                && (module != null || address == null || line.contains("[<"))
                && !marks.contains(Mark.UNKNOWN)));
  }

  private boolean isBareModule(String text, boolean round) {
    return WORD.isIn(text)
        && (round ? address != null && !next(1).equals("at") : !names.isEmpty())
        && (open == null || endsName(1));
  }

  /**
   * Reads a source location. A file name with no line number is accepted only where one is {@code
   * expected}.
   */
  private boolean place(String text, boolean expected) {
    MatchResult m = (text.endsWith(")") ? WINDOWS_PLACE : PLACE).in(text);
    String file = m == null ? text : m.group(1);
    boolean isFile =
        m == null
            ? expected && FILE.isIn(text)
            : expected || file.isEmpty() || StringUtils.containsAny(file, "./\\?>");
    if (!isFile || file.contains("!")) {
      return false;
    }
    if (place == null && !NameCandidate.isUnknown(file)) {
      String number = m == null ? null : m.group(m.group(2) != null ? 2 : 4);
      boolean known = number != null && Character.isDigit(number.charAt(0));
      place = Numbers.location(file, known ? number : null, m == null ? null : m.group(3));
    }
    placed = true;
    close();
    return true;
  }

  private void module(String path, @Nullable MatchResult sum) {
    close();
    if (module == null && !NameCandidate.isUnknown(path)) {
      module = ARCHITECTURE.remove(path);
      offset = sum == null ? offset : Numbers.either(sum.group(1));
      afterModule = true;
    }
  }

  private void word(Column column, String before, @Nullable MatchResult sum) {
    if (open == null) {
      boolean introduced = before.equals("in") && (address != null || placed);
      if (introduced && !placed) {
        marks.add(Mark.IN);
      }
      open = new NameCandidate(line, column.start(), column.start(), introduced);
      names.add(open);
    }
    NameCandidate name = open;
    name.add(sum == null ? column.end() : column.start() + sum.start());
    base = name;
    afterModule = false;
    if (sum != null) {
      name.offset = Numbers.either(sum.group(1));
      close();
    } else if (line.startsWith(",", column.end()) && column.call() > 0) {
      close();
    }
  }

  private void close() {
    open = null;
    base = null;
    afterModule = false;
  }
}
