package dev.inquest.issue;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the names that a report gives to its files. */
final class Captions {
  private static final String PATH = "((?:[\\w.+-]++[/\\\\])*+[\\w+-]++(?:\\.[\\w+-]++)++)";
  private static final Pattern NAME = Pattern.compile("(?<![\\w.+/:\\\\-])" + PATH);

  /** split-file's marks, and a comment that holds only a name. */
  private static final Pattern MARK =
      Pattern.compile(
          "(?://|;|#|/\\*)[-=\\h]*+(?i:file(?:name)?:?\\h++|in )?`?"
              + PATH
              + "`?:?[-=\\h]*+(?:\\*/|\\(.{0,40}\\))?\\h*+");

  private static final Pattern BARE_MARK = Pattern.compile("(?:==> )?" + PATH + "(?::| <==)\\h*+");

  private Captions() {}

  /**
   * True for a line such as {@code a.c:}, which names a file and, unlike a comment, must not stay
   * in its code.
   */
  static boolean isBare(String line) {
    return line.length() < 200 && BARE_MARK.matcher(line).matches();
  }

  /**
   * The name in a marker such as {@code //--- a.c}, which starts a new file within a block of code.
   */
  static Optional<String> ofMark(String line) {
    Matcher mark = (isBare(line) ? BARE_MARK : MARK).matcher(line);
    return line.length() < 200 && mark.matches()
        ? Optional.of(mark.group(1)).filter(Captions::isSource)
        : Optional.empty();
  }

  /** The one file that the words before some code name, as in "This is all of src/main.rs:". */
  static Optional<String> ofLead(String lead) {
    var names =
        NAME.matcher(lead)
            .results()
            .map(match -> match.group(1))
            .filter(Captions::isSource)
            .distinct()
            .toList();
    return names.size() == 1 && !lead.contains("://")
        ? Optional.of(names.getFirst())
        : Optional.empty();
  }

  private static boolean isSource(String name) {
    return FileType.ofFile(name).isPresent() && !name.matches("[\\d.]++\\w?");
  }
}
