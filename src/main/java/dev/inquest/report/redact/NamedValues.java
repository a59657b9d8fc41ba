package dev.inquest.report.redact;

import dev.inquest.report.redact.PrivateSpan.Reach;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the values of macros, variables, options, headers and fields whose names have a {@link
 * Label}, in one line. A command is given with a NUL around each word, which acts as a quote.
 */
final class NamedValues {
  private static final Pattern NAMED =
      Pattern.compile(
          """
          (?<![\\w.-])
          (?: (?<define>\\#\\s{0,8}define\\s{1,8}|(?:setenv|setx|ENV|set(?:\\ -[gU]?x)?)\\ {1,8}|(?:set|SET)\\()
            | (?<macro>[-/]D[\\ \\x00]?) | (?<dashes>--?) )?
          (?<name>[A-Za-z_][\\w.-]{0,80}+)
          (?<sign>
              # An array's size, CMake's or Rust's type, or the end of a quoted key.
              (?:\\[\\d{0,5}]|:[A-Z]{4,13}|:\\ ?&(?:'static\\ )?str|\\\\?["'])?
              [\\ \\t]{0,16} (?:=(?![=>])|=>(?=\\ ?["'])|:=|:(?=[\\ \\t"'\\\\])) [\\ \\t]{0,16}
            | \\((?=") | [\\ \\t]{1,60} | \\x00 )
          """,
          Pattern.COMMENTS);

  /** gdb shows a string after its address, and Rust's Debug inside its wrappers. */
  private static final Pattern OPENING =
      Pattern.compile(
          "(?:\\w{1,80}@entry=)?(?:0x\\p{XDigit}{1,16} |(?:[A-Z]\\w{0,30}\\(){1,4}|[bruLU@]|u8)?"
              + "(?<quote>(?:\\\\{0,3}[\"']){1,3})");

  /** After one dash, any other name is more likely a compiler's flag. */
  private static final Pattern PASSWORD_OPTION =
      Pattern.compile("(?i)(?:store|key)pass|passw(?:or)?d|passphrase|(?:api)?token|apikey");

  /** What follows a function's or a program's name in an error message. */
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?i)(?:assertion|error|warning|failed|cannot|undefined|invalid|unreadable|incorrect|no|not)"
              + "\\b|\\S+\\.\\w{1,5}:\\d");

  private static final Pattern POINTER =
      Pattern.compile("@?0x\\p{XDigit}{1,16}[,):]*|\\w+@entry=.*");
  private static final Pattern TARGET =
      Pattern.compile("(?i)x86|x64|amd|i\\d86|arm|aarch|powerpc|ppc|riscv|mips|s390|wasm|loong");
  private static final Pattern PASS_NAME = Pattern.compile("[a-z]+(?:[2-][a-z]+)*");

  /** The start of a struct as Rust or Swift prints it, and the strings in it. */
  private static final Pattern RECORD =
      Pattern.compile("\\b(?<type>[A-Z]\\w{1,80}+)(?: \\{ ?|\\()\\w{1,80}+: ");

  private static final Pattern FIELD =
      Pattern.compile(
          "(?<diagnostic>\\b(?:message|msg|error|reason|description|kind|code|op|path|file|method)"
              + ": (?:Some\\()?)?\"(?<value>(?:[^\"\\\\]++|\\\\.)*+)\"(?<key>:)?");

  private static final int LONGEST = 8192;

  private final String line;
  private final Predicate<String> isCode;
  private final Matcher named;
  private final List<PrivateSpan> found;
  private final int offset;
  private boolean afterUser;

  private NamedValues(String line, int offset, Predicate<String> isCode, List<PrivateSpan> found) {
    this.line = line;
    this.offset = offset;
    this.isCode = isCode;
    this.found = found;
    named = NAMED.matcher(line);
  }

  /** {@code isCode} tells the names that the program itself uses. */
  static void find(String line, int offset, Predicate<String> isCode, List<PrivateSpan> found) {
    if (Label.MENTIONED.admits(line)) {
      new NamedValues(line, offset, isCode, found).find();
    }
  }

  private void find() {
    int before = found.size();
    for (int from = 0; named.find(from); ) {
      from = Math.max(named.end("name"), value());
    }
    List<MatchResult> records = RECORD.matcher(line).results().toList();
    if (!records.isEmpty()
        && (found.size() > before || records.stream().anyMatch(NamedValues::isOfLogin))) {
      // If a struct holds a login or a person, all its strings are hidden, whatever their names.
      for (Matcher field = FIELD.matcher(line).region(records.getFirst().start(), line.length());
          field.find(); ) {
        String value = field.group("value");
        if (field.group("diagnostic") == null
            && field.group("key") == null
            && !ValueSpelling.isHarmless(value)) {
          add(field.start("value"), field.end("value"), Hidden.Kind.SECRET, Reach.HERE);
        }
      }
    }
  }

  private static boolean isOfLogin(MatchResult record) {
    Label label = Label.of(record.group("type"), false);
    return label == Label.USER || label == Label.SECRET;
  }

  /** Returns where the search should go on. */
  private int value() {
    String name = named.group("name");
    String sign = named.group("sign");
    String dashes = named.group("dashes");
    boolean option =
        dashes != null && (dashes.length() == 2 || PASSWORD_OPTION.matcher(name).matches());
    boolean define = named.group("define") != null;
    boolean spaced = sign.isBlank() || sign.equals("\0");
    // A tab or a run of spaces separates the columns of a table.
    boolean column =
        startsLine() && (sign.contains("\t") || (sign.length() > 2 && isCapitals(name)));
    if (spaced
        ? !(option || define || column) || line.startsWith("-", named.end())
        : dashes != null && !option && name.contains("pass")) {
      return 0;
    }
    boolean macro = named.group("macro") != null || (define && line.charAt(named.start()) == '#');
    boolean setting = option || define || macro || inUrl() || (before() == ';' && sign.equals("="));
    Label label = Label.of(name, setting);
    if (label == Label.NONE) {
      return 0;
    }
    Matcher opening = OPENING.matcher(line).region(named.end(), line.length());
    boolean quoted = opening.lookingAt();
    int start = quoted ? opening.end() : named.end();
    int end = quoted ? quotedEnd(start, opening.group("quote")) : bareEnd(start, label);
    String value = line.substring(start, end);
    boolean folder = name.matches("(?:OLD)?PWD") && value.matches("(?:[/~]|\\w:[/\\\\]).*");
    if (folder
        || ValueSpelling.isHarmless(value)
        || (!quoted && isNoValue(name, value, label, macro, setting))) {
      return 0;
    }
    if (label == Label.HOST
        ? TARGET.matcher(value).lookingAt() || ValueSpelling.isTechnical(value)
        : label == Label.PERHAPS_SECRET && !ValueSpelling.looksRandom(value)) {
      return 0;
    }
    afterUser |= label == Label.USER;
    add(start, end, label.kind(), Reach.EVERYWHERE);
    return end;
  }

  /** Whether a word without quotes is code, a message or a result, despite the name before it. */
  private boolean isNoValue(
      String name, String value, Label label, boolean macro, boolean setting) {
    boolean colon = named.group("sign").strip().equals(":");
    if ((!setting && POINTER.matcher(value).matches())
        || (colon && "({[".indexOf(value.charAt(value.length() - 1)) >= 0)
        || (colon && (isCode.test(name) || COMPLAINT.matcher(value).lookingAt()))
        || ((macro || colon || label != Label.SECRET)
            && isCode.test(value)
            && label != Label.USER)) {
      return true;
    }
    if (name.equalsIgnoreCase("pass")
        && (colon || (!afterUser && PASS_NAME.matcher(value).matches()))) {
      return !colon || !afterUser; // A test's result, or a compiler's pass.
    }
    if (macro && label != Label.SECRET && ValueSpelling.readsAsCode(value)) {
      return label.kind() != Hidden.Kind.SECRET
          ? isCode.test(value) || value.contains("_")
          : !(name.contains("PIN") && value.matches("\\d+"));
    }
    if (label == Label.USER || label == Label.HOST) {
      boolean sentence =
          colon
              && !isCapitals(name)
              && (!startsLine() || line.indexOf(' ', named.end() + value.length()) >= 0);
      boolean compilerFlag = "-".equals(named.group("dashes"));
      return sentence
          || compilerFlag
          || !Character.isLetter(value.charAt(0))
          || line.startsWith("(", named.end() + value.length());
    }
    return false;
  }

  private void add(int start, int end, Hidden.Kind kind, Reach reach) {
    found.add(new PrivateSpan(offset + start, offset + end, kind, reach));
  }

  private static boolean isCapitals(String name) {
    return name.chars().noneMatch(Character::isLowerCase);
  }

  private boolean inUrl() {
    return before() == '?' || before() == '&';
  }

  private boolean startsLine() {
    return named.start() < 40 && line.substring(0, named.start()).matches("(?:\\S+Z)?[\\s/*#;]*");
  }

  private char before() {
    return named.start() == 0 ? ' ' : line.charAt(named.start() - 1);
  }

  private int quotedEnd(int start, String opening) {
    char quote = opening.charAt(opening.length() - 1);
    if (opening.length() == 2 && opening.charAt(0) == quote) {
      return start; // An empty string.
    }
    boolean escaped = opening.contains("\\");
    int limit = Math.min(line.length(), start + LONGEST);
    int end = start;
    while (end < limit && line.charAt(end) != quote && line.charAt(end) != 0) {
      end += line.charAt(end) == '\\' && !escaped && end + 1 < limit ? 2 : 1;
    }
    while (escaped && end > start && line.charAt(end - 1) == '\\') {
      end--;
    }
    return end;
  }

  private int bareEnd(int start, Label label) {
    char opener = before();
    String sign = named.group("sign");
    boolean isName = label == Label.USER || label == Label.HOST;
    String stops;
    if (opener == 0 || line.charAt(start - 1) == 0) {
      stops = "\0";
    } else if ((opener == '"' || opener == '\'') && sign.indexOf(opener) < 0) {
      stops = opener + "\0"; // The whole of NAME=value is in quotes.
    } else if (!isName
        && sign.startsWith(": ")
        && (startsLine() || named.group("name").endsWith("ookie"))) {
      stops = "\"'\0"; // A header or a line of YAML runs to the end of its line.
    } else {
      stops =
          " \t\0\"'`"
              + (inUrl() ? "&#)>" : "")
              + (opener == ';' ? ";" : "")
              + (isName ? ":;,(" : "");
    }
    int limit = Math.min(line.length(), start + LONGEST);
    int end = start;
    while (end < limit && stops.indexOf(line.charAt(end)) < 0) {
      end += end + 1 < limit && line.startsWith("\\ ", end) ? 2 : 1;
    }
    while (end > start && ",;)}\\ ".indexOf(line.charAt(end - 1)) >= 0 && !stops.equals("\0")) {
      end--;
    }
    return end;
  }
}
