package dev.inquest.text.frames;

import dev.inquest.model.Frame;
import dev.inquest.text.frames.FrameColumns.Mark;
import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.Comparator;
import java.util.Objects;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Reads one line as a frame, and says how much it looks like one. */
public final class FrameReader {
  /**
   * Marks that most stacks have. A long log is searched for them, to find stacks with no message
   * above.
   */
  public static final Regex SIGNS =
      Regex.of(
          "#[012]  ?0x|#0[01]  ?pc |1[#:] 0x|\\)"
              + " ?\\[0x[57][5-9f]|\\.so(?:\\.6)?(?:\\(?\\+0x|\\(_Z)|frame #[01]"
              + "|\\.(?:dll|exe)!|(?:ntdll|kernel32)!|__libc_start|start_thread|ThreadInitThunk|backtrace:|stack"
              + " ?trace:|call (?:stack|trace):|most recent call|   at 0x|@     0x");

  private static final Regex NUMBER =
      Regex.of(
          "^(?:=> ?|[*>] |\\[bt\\] |native: )?((?:(?:Stack )?[Ff]rame )?[#(\\[]?"
              + " ?)(\\d{1,7}+)(?:/\\d++)?([):.\\]#>]{0,2}+)(?:\\s++|$)");

  /** A range of addresses, or a listing of source. */
  private static final Regex TABLE =
      Regex.of("^(?:(?:0x)?\\h++ ?[-\u2013] ?(?:0x)?\\h{4}|\\d++ \\| )");

  private static final Regex DIAGNOSTIC = Regex.of(": (?:fatal error|error|warning|note):");
  private static final Regex INSTRUCTION = Regex.of("\\+\\d++>:");

  /** A cheap filter: every unnumbered frame contains one of these. */
  private static final Regex HINT =
      Regex.of(
          "0x|0000|ffff|[!`]|:[0-9?]|[Ll]ine |\\t|\\(nil|unknown|[ip][pc] ="
              + " |\\(Native|\\.\\w++\\(\\d|[ @] \\d++\\]");

  private static final Regex WIDE = Regex.of("\\h{11}");
  private static final Regex PLAIN = Regex.of("^[\\w .<>-]++$");
  private static final Regex ADDRESS = Regex.of("^(?:0x)?(\\h{16}|\\h{8})(?:\\(\\))?$");
  private static final Regex GO_CALL = Regex.of("\\w\\(0x\\h++, .*\\)$");
  private static final Regex CALL = Regex.of("^[\\w:~.<>]++\\(\\)$");
  private static final Regex PROSE_WORD = Regex.of("^(?:[Ss]ee|In|[Ff]rom|at|and|or|to|on|of)$");
  private static final int MOST_EXTRA_WORDS = 2;

  private final String text;
  private final KnownFormat known;
  private final String numbering;
  private final @Nullable Integer number;
  private final FrameColumns fields;
  private final @Nullable NameCandidate name;

  private FrameReader(String text, KnownFormat known) {
    this.text = text;
    this.known = known;
    String rest = known.rest().replace(" (deleted)", "").replace("unknown function (", "?? (");
    rest = rest.startsWith("() ") ? "??" + rest.substring(2) : rest;
    MatchResult start = NUMBER.in(rest);
    numbering = start == null ? "" : start.group(1).strip() + start.group(3);
    number = start == null ? known.number() : Numbers.decimal(start.group(2));
    rest = start == null ? rest : rest.substring(start.end());
    boolean wrapped = rest.startsWith("[") && rest.endsWith("]]");
    fields =
        new FrameColumns(wrapped ? rest.substring(1, rest.length() - 1) : rest, number != null);
    name = chooseName();
  }

  public static @Nullable FrameLine read(String text) {
    if (text.length() < 4) {
      return null;
    }
    boolean possible =
        Character.isDigit(text.charAt(0))
            || text.charAt(1) <= ' '
            || NUMBER.isIn(text)
            || HINT.isIn(text);
    return possible && !isOtherOutput(text)
        ? new FrameReader(text, KnownFormat.in(text)).line(false)
        : null;
  }

  /**
   * True for a frame that starts like a log line, as {@code postgres: ann SELECT(main+0x12)
   * [0x4011d6]} does.
   */
  public static boolean hasProcessTitle(String text) {
    return KnownFormat.processTitle(text) != null;
  }

  private static boolean isOtherOutput(String text) {
    return DIAGNOSTIC.isIn(text)
        || TABLE.isIn(text)
        || text.contains(" => /")
        || INSTRUCTION.isIn(text);
  }

  /**
   * Parses a line that must be a frame, judging by its position, however little it looks like one.
   */
  public static FrameLine readAnyway(String text) {
    return Objects.requireNonNull(new FrameReader(text, KnownFormat.in(text)).line(true));
  }

  /** A frame of a function that is given by name alone. */
  public static Frame.Builder named(String function) {
    return NameCandidate.give(Frame.builder(), function.strip(), null);
  }

  /** The frame with the place or library that stands on a later line; null if none does. */
  public static @Nullable Frame placed(Frame frame, String text) {
    boolean wanted = frame.location() == null || frame.location().file().isEmpty();
    if (!wanted
        || !(text.startsWith("at ") || text.startsWith("from ") || HINT.isIn(text))
        || NUMBER.isIn(text)) {
      return null;
    }
    var below = new FrameColumns(text.replace("(inlined by) ", ""), false);
    // backward-cpp repeats the name.
    boolean alone = below.names.isEmpty() || text.startsWith("Source \"");
    if (alone && below.placed && (below.address == null || !text.startsWith("0x"))) {
      return frame.toBuilder().location(below.place).build();
    }
    boolean library =
        alone && below.address == null && below.offset == null && below.module != null;
    return library && !text.contains("(") && frame.module() == null
        ? frame.toBuilder().module(below.module).build()
        : null;
  }

  private @Nullable NameCandidate chooseName() {
    var names = fields.names;
    if (!names.isEmpty() && fields.module == null && isModuleColumn(names.getFirst())) {
      fields.module = names.removeFirst().text();
      fields.marks.add(Mark.MODULE_FIRST);
    }
    for (NameCandidate each : names) {
      MatchResult module = each.takeModule();
      if (module != null) {
        fields.module = module.group(1);
        if (module.group(2).equals("!")) {
          fields.marks.add(Mark.BANG);
        }
        if (!each.host) {
          names.remove(each);
          return withoutAddress(each);
        }
      }
    }
    NameCandidate best =
        names.stream().max(Comparator.comparingInt(NameCandidate::likelihood)).orElse(null);
    names.remove(best);
    if (best != null && (best.offset != null ? isModule(best) : best.introduced && isBoosts())) {
      fields.module = best.text();
      fields.offset = best.offset;
      return null;
    }
    return best;
  }

  private boolean isModuleColumn(NameCandidate first) {
    return first.beforeAddress
        && !first.isQualified()
        && !first.text().contains("(")
        && (fields.names.size() > 1
            || fields.offset != null
            || fields.marks.contains(Mark.UNKNOWN)
            || number != null);
  }

  /** With no symbols, debuggers give the module and an offset where the name would be. */
  private boolean isModule(NameCandidate run) {
    return run.text().equals(fields.module)
        || (fields.module == null
            && PLAIN.isIn(run.text())
            && (known.format() == FrameFormat.WINDOWS
                || numbering.equals(">")
                || (number != null && run.spaced && fields.address == null)));
  }

  private @Nullable NameCandidate withoutAddress(NameCandidate run) {
    String hex = ADDRESS.group(run.text());
    fields.address = hex == null ? fields.address : Numbers.hex(hex);
    return hex == null ? run : null;
  }

  private @Nullable FrameLine line(boolean anyway) {
    FrameFormat format = known.format() != null ? known.format() : format();
    Certainty certainty = certainty(format);
    if (certainty == null && !anyway) {
      return null;
    }
    Frame.Builder frame =
        Frame.builder()
            .address(fields.address)
            .module(fields.module)
            // A printer that has no name often still prints "+ 0x0".
            .offset(
                fields.module == null && Objects.equals(fields.offset, 0L) ? null : fields.offset)
            .location(fields.place)
            .inlined(has(Mark.INLINED))
            .returnAddress(has(Mark.RETURN))
            .origin(has(Mark.GUESS) ? Frame.Origin.SCAN : Frame.Origin.REPORTED);
    if (name != null) {
      String function = name.text();
      // DbgHelp writes "()" after every name, and lldb "::" before some.
      function =
          text.contains("(s)") && function.endsWith("()")
              ? function.substring(0, function.length() - 2)
              : function;
      NameCandidate.give(
          frame,
          format == FrameFormat.LLDB && function.startsWith("::")
              ? function.substring(2)
              : function,
          name.offset);
    }
    return new FrameLine(
        format,
        number == null ? FrameLine.UNNUMBERED : number,
        numbering,
        frame.build(),
        certainty == null ? Certainty.WEAK : certainty,
        name != null && text.endsWith(name.text()),
        extraWords() > 0,
        fields.buildId,
        known.callerAddress());
  }

  private boolean isBoosts() {
    return numbering.equals("#") && !text.startsWith("#") && !text.startsWith("=");
  }

  /** How many words are part of no field. */
  private int extraWords() {
    return fields.names.stream().mapToInt(run -> run.host ? 0 : run.words).sum();
  }

  private boolean has(Mark mark) {
    return fields.marks.contains(mark);
  }

  private FrameFormat format() {
    boolean addressed = fields.address != null;
    if (has(Mark.PC)) {
      return FrameFormat.ANDROID;
    } else if (text.startsWith("@")) {
      return FrameFormat.GLOG;
    } else if (numbering.startsWith("frame")) {
      return FrameFormat.LLDB;
    } else if (has(Mark.SYMBOL_LIST)
        || (text.endsWith("]")
            && addressed
            && (name == null || numbering.equals(":"))
            && !has(Mark.MODULE_FIRST))) {
      return FrameFormat.GLIBC;
    } else if (has(Mark.ARGUMENTS) || text.endsWith("<signal handler called>")) {
      return number == null ? FrameFormat.LOOSE : FrameFormat.GDB;
    } else if (numbering.equals(">") || isBoosts()) {
      return FrameFormat.STACKTRACE;
    } else if (has(Mark.BANG)
        || text.contains("(s)")
        || (number != null && !addressed && numbering.isEmpty() && fields.offset != null)) {
      return FrameFormat.WINDOWS;
    } else if (has(Mark.MODULE_FIRST)) {
      return FrameFormat.COLUMNS;
    } else if (has(Mark.ELFUTILS)) {
      return FrameFormat.ELFUTILS;
    } else if (number == null) {
      boolean bare = addressed && fields.module == null && !fields.placed;
      return bare && text.startsWith("0x") ? FrameFormat.GCC : FrameFormat.LOOSE;
    } else if (numbering.equals(":")) {
      return FrameFormat.RUST;
    } else if (numbering.isEmpty()
        && (has(Mark.RETURN)
            || has(Mark.UNKNOWN)
            || text.contains(" + ")
            || text.contains(".swift:"))) {
      return fields.module != null || fields.placed ? FrameFormat.SWIFT : FrameFormat.COLUMNS;
    }
    boolean sanitized =
        has(Mark.IN)
            || text.contains("  (")
            || text.contains("<null>")
            || (!addressed && fields.placed);
    return sanitized ? FrameFormat.SANITIZER : FrameFormat.LLVM;
  }

  /**
   * Null if the line is no frame. The more of a number, address, module and location stand beside
   * the name, the surer it is.
   */
  private @Nullable Certainty certainty(FrameFormat format) {
    boolean numbered = number != null;
    boolean marked = numbering.startsWith("#") || format == FrameFormat.LLDB;
    boolean addressed = fields.address != null || has(Mark.PC);
    boolean inModule = fields.module != null && fields.offset != null;
    boolean described = fields.placed || inModule || has(Mark.ARGUMENTS);
    boolean named = name != null || has(Mark.UNKNOWN);
    int extraWords = extraWords();
    if (extraWords > MOST_EXTRA_WORDS
        || (name != null && (!name.isValid() || PROSE_WORD.isIn(name.text())))) {
      boolean framed =
          addressed && (numbered || format == FrameFormat.GLOG || known.format() != null);
      return framed && (described || (name != null && name.offset != null))
          ? Certainty.SURE
          : framed && (marked || format == FrameFormat.GLOG) ? Certainty.WEAK : null;
    }
    boolean qualified = name != null && name.isQualified();
    if (known.format() != null) {
      return named || addressed || inModule ? known.certainty() : null;
    }
    boolean wide = fields.address != null && !described && WIDE.isIn(text);
    if (has(Mark.PC)
        || (addressed && (format == FrameFormat.GLOG || format == FrameFormat.LLDB))
        || (addressed && has(Mark.SYMBOL_LIST) && (inModule || qualified))
        || (numbered
            && addressed
            && (described || (name != null && name.offset != null && fields.module != null)))
        || (numbered && wide && named && (marked || qualified))
        || (addressed && format == FrameFormat.RUST && text.contains(" - "))
        || (marked
            && named
            && (format == FrameFormat.GDB || (format == FrameFormat.LLDB && fields.module != null)))
        || (addressed && format == FrameFormat.WINDOWS && (inModule || qualified))) {
      return Certainty.SURE;
    }
    // A line that starts with "file:line" and has no address is a diagnostic or a search hit.
    boolean remark =
        fields.place != null
            && !numbered
            && !addressed
            && !has(Mark.BANG)
            && text.startsWith(fields.place.file() + ":");
    boolean table = has(Mark.SECOND_ADDRESS) && !qualified && !described;
    if (remark || table) {
      return addressed && numbered && (marked || (name == null && fields.module == null))
          ? Certainty.WEAK
          : null;
    }
    boolean called = name != null && numbered && !numbering.equals(".") && CALL.isIn(name.text());
    if (inModule
        || called
        || (has(Mark.LABELLED_ADDRESS) && has(Mark.UNKNOWN))
        || (named
            && described
            && (addressed || (numbering.equals(".") ? qualified : numbered || fields.placed)))
        || (name != null && fields.module != null && has(Mark.UNKNOWN))
        || (addressed && fields.placed)
        || (qualified
            && (numbered
                || fields.module != null
                || (name != null && name.offset != null && text.contains("+0x")))
            && !numbering.equals("."))
        || (addressed
            && fields.module != null
            && (named || marked || format == FrameFormat.GLIBC || format == FrameFormat.STACKTRACE))
        || (named && has(Mark.BANG) && String.valueOf(fields.module).contains("."))
        || (numbered
            && named
            && ((addressed && (marked || has(Mark.IN) || qualified))
                || (format == FrameFormat.STACKTRACE && fields.module != null)))) {
      return Certainty.LIKELY;
    }
    boolean listed =
        numbered
            && named
            && (marked || format == FrameFormat.RUST || format == FrameFormat.STACKTRACE);
    return (addressed && (extraWords == 0 || numbered))
            || listed
            || (named && (has(Mark.BANG) || GO_CALL.isIn(text)))
            || (numbered && fields.placed)
        ? Certainty.WEAK
        : null;
  }
}
