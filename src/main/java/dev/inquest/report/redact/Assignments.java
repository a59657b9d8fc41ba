package dev.inquest.report.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values of secret-looking macros, variables, options, headers and fields. The words of a
 * command are given with a NUL around each, which quotes it.
 */
final class Assignments {
  private static final Pattern NAMED =
      Pattern.compile(
          "(?<![\\w.-])(?:(?<define>#\\s{0,8}define\\s{1,8}|(?:setenv|setx|ENV|set -[gU]?x)"
              + " {1,8}|(?:set|SET)\\()|(?<macro>[-/]D[ \\x00]?)|(?<dashes>--?))?"
              + "(?<name>[A-Za-z_][\\w.-]{0,80}+)(?<sign>(?:\\[\\d{0,5}]|:(?:[A-Z]{4,13}|"
              + " ?&(?:'static )?str)|\\\\?[\"'])?[ \\t]{0,16}(?:=(?![=>])|=>(?="
              + " ?[\"'])|:=|:(?![:/]))[ \\t]{0,16}|[ \\t]{1,16}|\\x00)");

  /** gdb shows a string after its address, and perhaps its name again; IR, after its type. */
  private static final Pattern BEFORE_STRING =
      Pattern.compile(
          "(?:\\w{1,80}@entry=)?(?:(?:0x\\p{XDigit}{1,16} |(?:\\w{1,24} ){1,8}\\[\\d{1,9} x i8]"
              + " c|Some\\(|String\\(|(?:[bruLU]|u8|@))(?=[\"']))?");

  private static final Pattern OPENING = Pattern.compile("(?:\\\\{0,3}[\"']){1,3}");
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i:on|off|true|false|yes|no|none|null|nil|nullptr|auto|default|int|unsigned|long|short"
              + "|char|void|float|double|bool|u?int\\d+_t|size_t|std::.*|bearer|basic|token)|-?\\d{1,3}|\\*+|\\.{3}.*|\\$[{(].*|\\$[A-Z_]+|%\\w+%|%[sd]|<[a-z"
              + " ]+>?|<optimized|\\{\\{.*|");
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?i)(?:assertion|error|warning|failed|cannot|undefined|invalid|no|not)(?::? |$)");
  private static final Pattern POINTER = Pattern.compile("@?0x\\p{XDigit}{1,16}[,):]*");
  private static final Pattern RANDOM =
      Pattern.compile("(?=.*\\d)(?=.*[A-Za-z])[\\w+/=.%~!@#$^*-]{8,}|[A-Za-z0-9+/=]{24,}");
  private static final Pattern PASSWORD_OPTION =
      Pattern.compile("(?i)(?:store|key)pass|passw(?:or)?d|passphrase|(?:api)?token|apikey");
  private static final int LONGEST = 8192;
  private static final int LONGEST_LEAD = 24;
  private static final int LONGEST_SIGN = 64;

  private final String text;
  private final boolean source;
  private final Matcher named;

  private Assignments(String text, boolean source) {
    this.text = text;
    this.source = source;
    named = NAMED.matcher(text);
  }

  /** In {@code source}, an unquoted value is code, and is left alone. */
  static void find(String text, boolean source, List<Match> found) {
    new Assignments(text, source).find(found);
  }

  private void find(List<Match> found) {
    for (int from = 0; findNamed(from); ) {
      from = named.end("name");
      // After one dash, a name such as -fpass or -key is more often a compiler's flag.
      boolean option =
          "--".equals(named.group("dashes"))
              || (named.group("dashes") != null
                  && PASSWORD_OPTION.matcher(named.group("name")).matches());
      boolean define = named.group("define") != null;
      String sign = named.group("sign");
      // A tab parts the columns of a pasted table.
      boolean signed = sign.contains("=") || sign.contains(":") || (!source && sign.equals("\t"));
      if (!signed && !option && !define) {
        continue;
      }
      boolean inList = !source && before() == ';' && sign.equals("=");
      boolean setting = option || define || named.group("macro") != null || inUrl() || inList;
      SecretName name = SecretName.of(named.group("name"), setting);
      if (name != SecretName.NO) {
        from = Math.max(from, value(name, setting, signed, found));
      }
    }
  }

  /** Tries only the words that hold a telling syllable, which few do. */
  private boolean findNamed(int from) {
    for (int at = from; ; ) {
      int start = SecretName.SYLLABLES.next(text, at);
      if (start < 0) {
        return false;
      }
      int end = start;
      while (start > at && isInName(text.charAt(start - 1))) {
        start--;
      }
      while (end < text.length() && isInName(text.charAt(end))) {
        end++;
      }
      // "#define " or "-D " can stand before the name, and a sign after it.
      int lead = Math.max(at, start - LONGEST_LEAD);
      named.region(lead, Math.min(text.length(), end + LONGEST_SIGN)).useTransparentBounds(true);
      while (named.find() && named.start() < end) {
        if (named.end("name") == end) {
          return true;
        }
        named.region(named.end("name"), named.regionEnd());
      }
      at = end;
    }
  }

  static boolean isInName(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '-');
  }

  /** Returns where the search should go on. */
  private int value(SecretName name, boolean setting, boolean signed, List<Match> found) {
    int start = named.end();
    Matcher lead = BEFORE_STRING.matcher(text).region(start, text.length());
    start = lead.lookingAt() ? lead.end() : start;
    Matcher opening = OPENING.matcher(text).region(start, text.length());
    boolean quoted = opening.lookingAt();
    int end;
    if (quoted) {
      start = opening.end();
      end = quotedEnd(start, opening.group());
    } else if ((source && named.group("macro") == null)
        || (!signed && text.startsWith("-", start))) {
      return 0;
    } else {
      end = bareEnd(start);
    }
    String value = text.substring(start, end);
    boolean complaint = named.group("sign").equals(": ") && COMPLAINT.matcher(value).lookingAt();
    boolean secret =
        !complaint
            && !HARMLESS.matcher(value).matches()
            && (setting || !POINTER.matcher(value).matches())
            && (name == SecretName.YES || RANDOM.matcher(value).matches());
    if (!secret) {
      return 0;
    }
    found.add(new Match(start, end, Hidden.Kind.SECRET));
    return end;
  }

  private boolean inUrl() {
    return before() == '?' || before() == '&';
  }

  private boolean startsLine() {
    int at = named.start();
    while (at > 0 && text.charAt(at - 1) == ' ') {
      at--;
    }
    return at == 0 || text.charAt(at - 1) == '\n';
  }

  private char before() {
    return named.start() == 0 ? '\n' : text.charAt(named.start() - 1);
  }

  private int quotedEnd(int start, String opening) {
    char quote = opening.charAt(opening.length() - 1);
    boolean escaped = opening.contains("\\");
    if (opening.length() == 2 && opening.charAt(0) == quote) {
      return start; // An empty string.
    }
    int end = start;
    for (int limit = limit(start); end < limit; end++) {
      char c = text.charAt(end);
      if (c == quote || c == '\n' || c == '\r' || c == 0) {
        break;
      }
      if (c == '\\' && !escaped && end + 1 < limit) {
        end++;
      }
    }
    while (escaped && end > start && text.charAt(end - 1) == '\\') {
      end--;
    }
    return end;
  }

  private int bareEnd(int start) {
    char opener = before();
    // A header or a line of YAML runs to the end of its line.
    boolean header =
        named.group("sign").equals(": ") && (named.group("name").endsWith("ookie") || startsLine());
    String stops;
    if (opener == 0 || text.charAt(start - 1) == 0) {
      stops = "\0";
    } else if ((opener == '"' || opener == '\'') && named.group("sign").indexOf(opener) < 0) {
      stops = opener + "\r\n\0"; // The whole of NAME=value is in quotes.
    } else if (header) {
      stops = "\"'\r\n\0";
    } else {
      stops = " \t\r\n\0\"'`" + (inUrl() ? "&#)>" : "") + (opener == ';' ? ";" : "");
    }
    int end = start;
    int limit = limit(start);
    while (end < limit && stops.indexOf(text.charAt(end)) < 0) {
      end += end + 1 < limit && text.startsWith("\\ ", end) ? 2 : 1;
    }
    while (end > start && ",;)}\\".indexOf(text.charAt(end - 1)) >= 0 && !stops.equals("\0")) {
      end--;
    }
    return end;
  }

  private int limit(int start) {
    return Math.min(text.length(), start + LONGEST);
  }
}
