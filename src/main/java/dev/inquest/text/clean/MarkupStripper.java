package dev.inquest.text.clean;

import dev.inquest.text.match.Regex;
import java.util.regex.MatchResult;

/** Undoes Markdown, HTML and Jira markup. */
final class MarkupStripper {
  private static final Regex ENTITY =
      Regex.of("&(?:amp;)?(?:(lt|gt|amp|quot|apos|nbsp)|#(\\d{1,5})|#[xX](\\h{1,4}));");

  /** Trackers make links of frame numbers and hashes, and CI log viewers of any digits. */
  private static final Regex NUMBER_LINK = Regex.of("\\[(#?\\h++)\\]\\((?:http|tel:)[^)\\s]*+\\)");

  /** The same link in a reply by mail: {@code #3 <https://…>}. */
  private static final Regex MAILED_LINK = Regex.of("(?<=\\d) ?<(?:https?://|tel:)[^>\\s]*+>");

  /** A frame number that GitHub turned into {@code owner/repo#3} or an issue's URL. */
  private static final Regex ISSUE_REFERENCE =
      Regex.of(
          "^(\\W*+)(?:https://[^/\\s]++/\\S+/(?:issues|pull)/|[\\w.-]++/[\\w.-]++#)(\\d++)"
              + "(?=:?\\s++(?:0x\\h|pc |\\[\\w+\\] |\\S+ \\(.*\\) at ))");

  private static final Regex TAG =
      Regex.of(
          "<!\\[CDATA\\[|\\]\\]>(?:</[\\w-]++>)*+\\s*+$|^.*<(?:failure|error|system-(?:out|err))(?:"
              + " [\\w-]++=\"[^\"]*+\")*+(?:>| \\w++=\")|(?:\"(?: \\w++=\"[^\"]*+\")*+"
              + " ?/?>)?(?:</(?:failure|error|system-(?:out|err)|testcase|testsuites?)>)++\\s*+$|"
              + "<summary>.*?</summary>|<details"
              + " open>|</?(?:details>|summary>|pre>|code>|blockquote>)|<p>|</p>"
              + "|\\{code:[^}]*+\\}");

  /**
   * Only at a line's start or end. In the middle, {@code {code}} is more likely part of a format
   * string.
   */
  private static final Regex JIRA_TAG =
      Regex.of("^\\s*+\\{(?:noformat|code|quote)\\}|\\{(?:noformat|code|quote)\\}\\s*+$");

  private static final Regex FENCE =
      Regex.of("^\\s*+(?:```++|~~~++)(?:[\\w+#-]*+\\s*+$)?|```++\\s*+$");
  private static final Regex EMPHASIS =
      Regex.of("^\\s*+(?:`([^`]++)`|\\*\\*([^*\\s].*)\\*\\*)\\s*+$");
  private static final Regex BOLD_START = Regex.of("^\\*\\*([^*\\s][^*]*+)\\*\\*(?=:)");
  private static final Regex OPENING_TICK = Regex.of("^\\s*+`(?=#\\d|\\d+[.:]? |thread '|==)");
  private static final Regex CLOSING_TICK = Regex.of("^[^`]*+`\\s*+$");

  /** What tmux shows in the corner while it is scrolled back. */
  private static final Regex SCROLL_POSITION = Regex.of("(?<=\\S) {8,}+\\[\\d++/\\d++\\]\\s*+$");

  private static final Regex PROJECT_SUFFIX = Regex.of(" \\[[^\\[\\]]+\\.vcxproj\\]\\s*+$");

  /**
   * Signs that a line's backslashes are Markdown escapes, and not part of a Windows path or a
   * string.
   */
  private static final Regex ESCAPING =
      Regex.of(
          "\\h\\\\`\\h|^\\W*\\\\[#\\[]\\d|\\\\[\\[<]\\w.*\\\\[\\]>]|(?:^|["
              + " (:!])[a-zA-Z]*+\\\\_\\\\?\\w| \\\\`\\w|\\\\\\*[,)]");

  private static final Regex ESCAPED = Regex.of("\\\\([\\\\`*_#<>\\[\\]()+.!|~&-])");

  private MarkupStripper() {}

  static String withoutEntities(String line) {
    return ENTITY.replace(line, MarkupStripper::character);
  }

  static String withoutLinksAndEscapes(String line) {
    String text = MAILED_LINK.remove(NUMBER_LINK.replace(line, link -> link.group(1)));
    return ESCAPING.isIn(text) ? ESCAPED.replace(text, mark -> mark.group(1)) : text;
  }

  /** Removes what opens or closes a block. A line that held nothing else is then blank. */
  static String withoutFences(String line) {
    return FENCE.remove(JIRA_TAG.remove(TAG.remove(SCROLL_POSITION.remove(line))));
  }

  /**
   * Removes backticks or bold around a whole line, MSBuild's {@code [a.vcxproj]} suffix, and linked
   * frame numbers.
   */
  static String withoutDecoration(String line) {
    String text =
        OPENING_TICK.remove(EMPHASIS.replace(PROJECT_SUFFIX.remove(line), MarkupStripper::inner));
    text = BOLD_START.replace(text, bold -> bold.group(1));
    if (CLOSING_TICK.isIn(text)) {
      text = text.substring(0, text.indexOf('`'));
    }
    return ISSUE_REFERENCE.replace(text, m -> m.group(1) + "#" + m.group(2));
  }

  private static String inner(MatchResult emphasis) {
    return emphasis.group(emphasis.group(1) != null ? 1 : 2);
  }

  private static String character(MatchResult entity) {
    if (entity.group(1) == null) {
      return Character.toString(
          entity.group(2) != null
              ? Integer.parseInt(entity.group(2))
              : Integer.parseInt(entity.group(3), 16));
    }
    return switch (entity.group(1)) {
      case "lt" -> "<";
      case "gt" -> ">";
      case "amp" -> "&";
      case "quot" -> "\"";
      case "apos" -> "'";
      default -> " ";
    };
  }
}
