package dev.inquest.report.redact;

import dev.inquest.report.redact.Match.Reach;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The user's name in a home folder of any system, however its separators are escaped. */
final class HomeFolders {
  /** Slashes and backslashes: plain, doubled, and as JSON, URLs and LLVM IR escape them. */
  private static final String SEPARATOR =
      "(?:\\\\5[Cc]|\\\\{1,8}+/?|/{1,2}+|%(?:25)?(?:2[Ff]|5[Cc])|&#(?:x2[Ff]|47|92|x5[Cc]);)";

  private static final String LETTER = "[\\p{L}\\p{N}\\p{M}_\\uFFFD]";
  private static final String PIECE =
      LETTER
          + "|[.~+&@'’\\u0080-\\u009F\\u00A1-\\u00BF-]{1,2}(?="
          + LETTER
          + ")|\\\\u(?!00[0-7])\\p{XDigit}{4}|%[89A-Fa-f]\\p{XDigit}|%40";
  private static final String WORD = "(?:" + PIECE + "){1,100}+";
  private static final String SPACE = "(?: |\\\\ |%20|\\^ )";

  /** The folder of homes, as file managers show it and people copy it. */
  static final String USERS =
      "Users|Benutzer|Utilisateurs|Usu[aá]rios|Utilizadores|Utenti|Gebruikers|Användare|Bru[kg]ere"
          + "|Käyttäjät|Użytkownicy|Uživatelé|Používatelia|Felhasználók|Utilizatori|Kullanıcılar"
          + "|Korisnici|Pengguna|Χρήστες|Пользователи|Користувачі|Потребители|用户|使用者|ユーザー?|사용자";

  private static final Pattern ROOT =
      Pattern.compile(
          "(?=[/\\\\%&])"
              + SEPARATOR
              + "(?<root>(?:[rnu]|net|nfs|user|local|auto_?)?home(?:s|dirs?|[._-]?(?:\\d{1,2}|local|nfs))?"
              + ("|users\\d{1,2}|(?iu:"
                  + USERS
                  + "|DOCUME~1|DOKUME~1|(?:WINNT|Windows)"
                  + SEPARATOR
                  + "Profiles")
              + "|(?:Documents and Settings|Dokumente und Einstellungen))".replace(" ", SPACE)
              + "|run/media|var/(?:spool/)?mail|usr/people|per-user)"
              + SEPARATOR);

  /** Large sites sort homes under a letter or two, or a group: {@code /home/a/alice}. */
  private static final Pattern SHELF =
      Pattern.compile(
          "([a-z]{1,2})/(?=\\1)|(?:local|staff|students?|faculty|people|grads?|guests|ldap|nfs)/(?=\\w)");

  /** A Linux machine that has joined a Windows domain: {@code /home/CORP/alice}. */
  private static final Pattern DOMAIN =
      Pattern.compile("(?!USER)(?<name>[A-Z][A-Z\\d.-]{1,40})(?:/|\\\\{1,2})(?=[a-z])");

  private static final Pattern SOURCE_FILE = Pattern.compile(".*\\.(?:[ch]|cc|[ch]pp|rs|swift|ll)");

  private static final Pattern ONE_WORD = Pattern.compile(WORD);
  private static final Pattern ESCAPED_BYTES =
      Pattern.compile(
          "(?:"
              + PIECE
              + "|\\\\[23][0-7]{2}|\\\\x[89a-fA-F]\\p{XDigit}|\\\\[89A-F][0-9A-F]){1,100}+(?=/|\\\\5C|\\\\\\\\)");
  private static final Pattern ANY_WORDS =
      Pattern.compile(WORD + "(?:" + SPACE + WORD + "){1,3}\\.?(?=" + SEPARATOR + "|>)");
  private static final Pattern PROPER_NAME =
      Pattern.compile(
          WORD
              + ("(?:" + SPACE + "(?=\\p{Lu})" + WORD + "){1,3}")
              + ("(?=" + SEPARATOR + "|[\"'\\x00;>\\r\\n]|$)"));
  private static final Pattern FOLDER_END = Pattern.compile(SEPARATOR);

  /** What may stand before the root in a path that is certainly a home folder. */
  private static final Pattern TOP =
      Pattern.compile(
          "(?:^|[^\\w./\\\\-]|\\.\\.|\\\\[nt]|(?<![\\w.-])[-/][A-Za-z][\\w-]{0,20})"
              + "(?:[/\\\\]{1,4}[\\w.$-]{1,30}){0,3}[/\\\\]{0,2}\\z");

  private static final Pattern DRIVE = Pattern.compile("(?:[A-Za-z](?::|%3[Aa])|/[A-Za-z])\\z");
  private static final Pattern SOURCE_TREE =
      Pattern.compile(
          "(?:\\b(?:src|app|lib|pages|ui|components|features|api|include|termux/files)"
              + "|https?://[^\\s\"']{1,100})\\z");

  static final List<Rule> RULES =
      List.of(
          Rule.user("(?<![\\w~>:.])~([a-z_][\\w.-]{0,31})/", "~"),
          Rule.user(
              "(?:_bazel_|pytest-of-|hsperfdata_|org\\.llvm\\.clang\\.(?=[\\w.-]{1,40}/Module)"
                  + "|/tmp/(?:runtime|hadoop|kde|orbit|torchinductor)[-_]"
                  + "|/(?:afs/[\\w.-]{1,60}|eos)/(?:u|user|usr|work|home-\\w)/(?:\\w{1,2}/){0,2})("
                  + (WORD + ")"),
              "_bazel_",
              "pytest-of-",
              "hsperfdata_",
              "org.llvm.",
              "/tmp/",
              "/afs/",
              "/eos/"),
          Rule.user("xcuserdata/([^/\\s]{1,60})\\.xcuserdatad", "xcuserdata"),
          // These may be any word, such as a disk's label, so they are hidden in that place alone.
          Rule.user(
                  "(?:(?<![\\w./)}-])|(?<=\\W-[IL]))/(?:media|u|user|(?:\\w{1,12}/)?scratch\\d?)/"
                      + ("(?!\\d{1,9}/)(" + WORD + ")/"),
                  "/media/",
                  "/u/",
                  "/user/",
                  "/scratch")
              .onlyHere(),
          Rule.host(
                  ("OneDrive(?:" + SPACE + "-" + SPACE + "|-(?!Personal))")
                      + ("([^\\\\/\\n\\x00\"]{1,80}?)(?=" + SEPARATOR + "|>)"),
                  "onedrive")
              .onlyHere());

  private static final Set<String> NOBODY =
      Set.of(
          "user",
          "public",
          "default",
          "shared",
          "all users",
          "default user",
          "öffentlich",
          "linuxbrew");
  private static final int LOOK_BACK = 120;

  private HomeFolders() {}

  static void find(String text, List<Match> found) {
    if (StringUtils.containsNone(text, '/', '\\', '%', '&')) {
      return;
    }
    Matcher root = ROOT.matcher(text);
    for (int from = 0; root.find(from); from = root.end("root")) {
      String before = wordBefore(text, root.start());
      if (SOURCE_TREE.matcher(before).find()) {
        continue;
      }
      int start = root.end();
      Matcher shelf = SHELF.matcher(text).region(start, text.length());
      if (shelf.lookingAt()) {
        start = shelf.end();
      }
      Matcher domain = DOMAIN.matcher(text).region(start, text.length());
      if (root.group().startsWith("/home") && domain.lookingAt()) {
        found.add(new Match(start, domain.end("name"), Hidden.Kind.HOST, Reach.HERE));
        start = domain.end();
      }
      int end = nameEnd(text, start, root.group(), DRIVE.matcher(before).find());
      if (end < 0 || NOBODY.contains(text.substring(start, end).toLowerCase(Locale.ROOT))) {
        continue;
      }
      // Build systems repeat whole paths below their own folders: x.dir/home/alice/a.o.
      boolean top = TOP.matcher(before).find();
      boolean folder = endOf(FOLDER_END, text, end) > 0;
      if (folder
          ? top || !root.group("root").equals("users")
          : top && !SOURCE_FILE.matcher(text.substring(start, end)).matches()) {
        found.add(new Match(start, end, Hidden.Kind.USER, top ? Reach.EVERYWHERE : Reach.HERE));
      }
    }
  }

  private static String wordBefore(String text, int end) {
    int start = end;
    while (start > 0 && end - start < LOOK_BACK && text.charAt(start - 1) > ' ') {
      start--;
    }
    return text.substring(start, end);
  }

  private static int nameEnd(String text, int start, String root, boolean onDrive) {
    int end = endOf(ONE_WORD, text, start);
    if (root.endsWith("/") || root.endsWith("\\5C") || root.endsWith("\\\\")) {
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
