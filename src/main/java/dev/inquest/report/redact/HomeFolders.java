package dev.inquest.report.redact;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's name in a home folder of any system, however its separators are escaped. */
final class HomeFolders {
  /** Slashes and backslashes: plain, doubled, and as JSON, URLs and LLVM IR escape them. */
  private static final String SEPARATOR =
      "(?:\\\\5[Cc]|\\\\{1,8}+/?|/{1,2}+|%(?:25)?(?:2[Ff]|5[Cc])|&#(?:x2[Ff]|47|92|x5[Cc]);)";

  private static final String LETTER = "[\\p{L}\\p{N}\\p{M}_]";
  private static final String PIECE =
      LETTER + "|[.~+&@'-]{1,2}(?=" + LETTER + ")|%[89A-Fa-f]\\p{XDigit}|%40";
  private static final String WORD = "(?:" + PIECE + "){1,100}+";
  private static final String SPACE = "(?: |\\\\ |%20|\\^ )";

  private static final Pattern ROOT =
      Pattern.compile(
          SEPARATOR
              + "(?<root>home\\d{0,2}|homes|(?i:users)|(?i:Documents"
              + (SPACE + "and" + SPACE)
              + "Settings)|run/media|var/mail)"
              + SEPARATOR);

  /** Large sites sort homes under a letter or two, or a domain: {@code /home/a/alice}. */
  private static final Pattern SHELF = Pattern.compile("(?<shelf>[a-z]{1,2})/\\k<shelf>");

  private static final Pattern ONE_WORD = Pattern.compile(WORD);
  private static final Pattern ESCAPED_BYTES =
      Pattern.compile("(?:" + PIECE + "|\\\\[89A-F][0-9A-F]){1,100}+(?=/|\\\\5C)");
  private static final Pattern ANY_WORDS =
      Pattern.compile(WORD + "(?:" + SPACE + WORD + "){1,3}\\.?(?=" + SEPARATOR + ")");
  private static final Pattern PROPER_NAME =
      Pattern.compile(
          WORD
              + ("(?:" + SPACE + "(?=\\p{Lu})" + WORD + "){1,3}")
              + ("(?=" + SEPARATOR + "|[\"'\\x00;\\r\\n]|$)"));
  private static final Pattern FOLDER_END = Pattern.compile(SEPARATOR);

  /** What may stand before the root in a path that is certainly a home folder. */
  private static final Pattern TOP =
      Pattern.compile(
          "(?:^|[^\\w./\\\\-]|\\.\\.|\\\\[nt]|(?<![\\w.-])[-/][A-Za-z][\\w-]{0,20})"
              + "(?:[/\\\\]{1,4}[\\w.$-]{1,30}){0,3}[/\\\\]{0,2}\\z");

  private static final Pattern DRIVE = Pattern.compile("(?:[A-Za-z](?::|%3[Aa])|/[A-Za-z])\\z");
  private static final Pattern SOURCE_TREE =
      Pattern.compile(
          "(?:\\b(?:src|app|lib|pages|ui|components|features|api|include)"
              + "|https?://[^\\s\"']{1,100})\\z");
  private static final Pattern TILDE =
      Pattern.compile("(?<![\\w~>:.])~(?<name>[a-z_][\\w.-]{0,31})/");
  private static final Pattern NAMED_AFTER_USER =
      Pattern.compile("(?:_bazel_|pytest-of-|hsperfdata_)(?<name>" + WORD + ")");

  private static final Set<String> NOBODY =
      Set.of("user", "public", "default", "shared", "all users", "linuxbrew");
  private static final int LOOK_BACK = 120;

  private HomeFolders() {}

  static void find(String text, List<Match> found) {
    Matcher root = ROOT.matcher(text);
    for (int from = 0; root.find(from); from = root.end("root")) {
      String before = text.substring(Math.max(0, root.start() - LOOK_BACK), root.start());
      if (SOURCE_TREE.matcher(before).find()) {
        continue;
      }
      int start = root.end();
      Matcher shelf = SHELF.matcher(text).region(start, text.length());
      if (shelf.lookingAt()) {
        start = shelf.end("shelf") + 1;
      }
      int end = nameEnd(text, start, root.group(), DRIVE.matcher(before).find());
      if (end < 0 || NOBODY.contains(text.substring(start, end).toLowerCase(Locale.ROOT))) {
        continue;
      }
      // Build systems repeat whole paths below their own folders: x.dir/home/alice/a.o.
      boolean top = TOP.matcher(before).find();
      if (top || (!root.group("root").equals("users") && endOf(FOLDER_END, text, end) > 0)) {
        found.add(new Match(start, end, Hidden.Kind.USER, top));
      }
    }
    for (Pattern pattern : List.of(TILDE, NAMED_AFTER_USER)) {
      for (Matcher name = pattern.matcher(text); name.find(); ) {
        found.add(Match.of(name, "name", Hidden.Kind.USER));
      }
    }
  }

  private static int nameEnd(String text, int start, String root, boolean onDrive) {
    int end = endOf(ONE_WORD, text, start);
    if (root.endsWith("/") || root.endsWith("\\5C")) {
      end = Math.max(end, endOf(ESCAPED_BYTES, text, start));
    }
    // Windows names often hold spaces; elsewhere a space more likely ends the path.
    end = Math.max(end, endOf(PROPER_NAME, text, start));
    return onDrive ? Math.max(end, endOf(ANY_WORDS, text, start)) : end;
  }

  private static int endOf(Pattern pattern, String text, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : -1;
  }
}
