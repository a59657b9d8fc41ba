package dev.inquest.report.redact;

import java.util.ArrayList;
import java.util.List;

/**
 * The user's name in a path that was made into one word, as caches, coverage tools and linkers do:
 * {@code _home_alice_src}, {@code -Users-alice-src}, {@code C__Users_alice}.
 */
final class FlatPaths {
  private static final String LETTERS = "[\\p{L}\\p{N}]";

  /** What follows "home" or "users" in the names of functions, options and headers. */
  private static final String NO_NAME =
      "(?!(?i:dir|dirs|directory|folder|path|page|screen|view|button|key|tab|url|list|table|id"
          + "|count|all|assistant|manager|controller|public|shared|of|by|to|is|and)(?!"
          + (LETTERS + "))");

  private static final String PART_OF_PATH =
      "(?i:src|source|sources|build|projects?|work|workspace|dev|code|git|repos?|tmp|cache|local"
          + "|llvm|documents|desktop|downloads|library|c|cc|cpp|cxx|cu|h|hpp|rs|swift|o|bin|txt|log)";

  static final List<Rule> RULES =
      List.of(rule("_"), rule("-"), rule("#"), rule("!"), rule("%"), rule("\\+"));

  private FlatPaths() {}

  static boolean isIn(String word) {
    var found = new ArrayList<Match>();
    if (word.contains("_home_") || word.contains("_Users_")) {
      RULES.getFirst().find(word, 0, word.length(), found);
    }
    return !found.isEmpty();
  }

  /**
   * {@code _home_axis_x} can be a function, so something more must speak for a path: a drive, the
   * capital of Users, a folder before it, or a word of paths after it.
   */
  private static Rule rule(String mark) {
    String users = "(?:" + HomeFolders.USERS + ")";
    String name =
        mark + NO_NAME + "(" + LETTERS + "{1,40}+(?:\\." + LETTERS + "{1,40}+(?=" + mark + "))?)";
    String start = "(?<!" + LETTERS + ")";
    String above = "(?:(?:var|usr|export|mnt|data|nfs|private)" + mark + ")?";
    String onDrive =
        start + "[A-Za-z](?:[:$]?" + mark + "{2,3}|[:$]" + mark + ")(?iu:" + users + ")";
    String mounted = "(?:mnt|cygdrive)" + mark + "[a-z]" + mark + users;
    String pathFollows =
        ("(?=(?:"
                + mark
                + "{1,2}[\\p{L}\\p{N}.]{1,40}){1,12}[._-]"
                + PART_OF_PATH
                + "(?!"
                + LETTERS
                + ")")
            + ("|"
                + mark
                + LETTERS
                + "{1,40}"
                + mark
                + "{1,2}\\.?"
                + PART_OF_PATH
                + "(?!"
                + LETTERS
                + "))");
    String hasMore = "(?=" + mark + "[\\p{L}\\p{N}.]{1,80}" + mark + ")";
    String root =
        String.join(
            "|",
            onDrive,
            mounted,
            start + mark + users + hasMore,
            "(?<=[/\\\\])" + mark + above + "home" + hasMore,
            "(?<=[/\\\\])" + above + "(?:home|Users)" + hasMore + pathFollows,
            start + mark + above + "(?i:home|users)" + hasMore + pathFollows,
            mark
                + "(?:home|Users)(?="
                + mark
                + LETTERS
                + "{1,40}"
                + mark
                + "(?:src|projects?|work|workspace|Documents|Desktop|Downloads)"
                + mark
                + ")");
    String plain = mark.replace("\\", "");
    return Rule.user(
            "(?:" + root + ")" + name,
            "home" + plain,
            "users" + plain,
            plain + "benutzer",
            plain + "utilisateurs",
            plain + "usuarios")
        .asSpelled();
  }
}
