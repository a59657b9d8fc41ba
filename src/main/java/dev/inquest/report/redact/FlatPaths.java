package dev.inquest.report.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The user's name in a path that was made into one word, as caches, coverage tools and linkers do:
 * {@code _home_alice_src}, {@code -Users-alice-src}, {@code C__Users_alice}. In the patterns here,
 * a tilde stands for whichever mark took the place of the slashes.
 */
final class FlatPaths {
  private static final String PIECE = "[\\p{L}\\p{N}]{1,40}+";
  private static final String STARTS = "(?<![\\p{L}\\p{N}])";
  private static final String ENDS = "(?![\\p{L}\\p{N}])";
  private static final String USERS = "(?:" + HomeFolders.USERS + ")";
  private static final String ABOVE = "(?:(?:var|usr|export|mnt|data|nfs|private|tmp|opt)~){0,3}";

  /** What follows "home" or "users" in the names of functions, options and headers. */
  private static final String NO_NAME =
      "(?!(?i:dir|dirs|directory|folder|path|page|screen|view|button|key|tab|url|list|table|id"
          + ("|count|all|assistant|manager|controller|public|shared|of|by|to|is|and)" + ENDS + ")");

  private static final String IN_HOME =
      "(?:src|source|[Pp]rojects?|work|workspace|Documents|Desktop|Downloads|Library|AppData)~";
  private static final String OF_A_PATH =
      "(?i:src|sources?|build|projects?|work|workspace|dev|code|git|repos?|tmp|cache|local|llvm"
          + ("|documents|desktop|downloads|library|c|cc|cpp|cxx|cu|h|hpp|rs|swift|o|bin|txt|log)"
              + ENDS);
  private static final String PATH_FOLLOWS =
      "(?=~" + PIECE + "(?:(?:[._-]|~){1,2}" + PIECE + "){0,12}(?:[._-]|~){1,2}" + OF_A_PATH + ")";
  private static final String MORE_FOLLOWS = "(?=~[\\p{L}\\p{N}.]{1,80}~)";

  /**
   * {@code _home_axis_x} can be a function, so something more must speak for a path: a drive, the
   * capital of Users, a folder before it, or a word of paths after it.
   */
  private static final String ROOT =
      String.join(
          "|",
          STARTS + "[A-Za-z](?:(?:[:$]?~{2,3}|[:$]~)(?iu:" + USERS + ")|~" + USERS + ")",
          "(?:mnt|cygdrive)~[a-z]~" + USERS,
          STARTS + "~" + USERS + MORE_FOLLOWS,
          "(?<=[/\\\\])~" + ABOVE + "(?:home|Users)(?=~[\\p{L}\\p{N}.]{1,80}(?:~|[/\\\\]))",
          "(?<=[/\\\\])" + ABOVE + "(?:home|Users)" + MORE_FOLLOWS + PATH_FOLLOWS,
          STARTS + "~" + ABOVE + "(?i:home|users)" + MORE_FOLLOWS + PATH_FOLLOWS,
          "~(?:home|Users)(?=~" + PIECE + "~" + IN_HOME + ")");

  /**
   * A name's own punctuation is flattened too, so a second piece counts if a home's folder follows.
   */
  private static final String NAME =
      (PIECE + "(?:(?!~)\\." + PIECE + "(?=~)|~(?!" + IN_HOME + ")")
          + ("(?:"
              + PIECE
              + "(?=~"
              + IN_HOME
              + ")|(?<=\\p{Lu}\\p{Ll}{1,20}~)\\p{Lu}\\p{Ll}{1,20}+(?=~)))?");

  static final List<Rule> RULES =
      Stream.of("_", "-", "#", "!", "%", "+", ".").map(FlatPaths::rule).toList();

  private FlatPaths() {}

  /** Whether an identifier holds such a path. */
  static boolean isIn(String identifier) {
    var found = new ArrayList<Match>();
    if (identifier.contains("_home_") || identifier.contains("_Users_")) {
      RULES.getFirst().find(identifier, 0, identifier.length(), found);
    }
    return !found.isEmpty();
  }

  private static Rule rule(String mark) {
    String regex = "(?:" + ROOT + ")~" + NO_NAME + "(" + NAME + ")";
    String[] clues =
        Stream.of("home", "users", "benutzer", "utilisateurs", "usuarios", "utenti", "gebruikers")
            .map(root -> root + mark)
            .toArray(String[]::new);
    return Rule.user(regex.replace("~", "(?:" + Pattern.quote(mark) + ")"), clues).asSpelled();
  }
}
