package dev.inquest.report.redact;

import dev.inquest.report.redact.Match.Reach;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** People's own names: beside an e-mail address, and under a label that says what they are. */
final class People {
  private static final String STARTS_WORD = "(?<![\\p{L}\\p{N}_'’.-])";
  private static final String CAPITALIZED =
      "(?:\\p{Lu}\\.|[\\p{Lu}\\p{Lo}](?:[\\p{L}\\p{M}\\uFFFD]|['’-](?=\\p{Lu})|-(?=\\p{L})){0,30}+)";
  private static final String PARTICLE = "(?:v[ao]n|d[aeiu]|d[aeo][lnrs]|te[nr]|l[ae]|bin|al|e) ";

  /** What a sentence or a date can put right before a name. */
  private static final String LEAD =
      "(?!(?:Contact|Ask|E?[Mm]ail|Thanks|From|To|C[Cc]|By|Copyright|See|Please|Dear|Hi|Hello|On"
          + "|Maintainer|Author|[AP]M|UTC|GMT)\\b)";

  /** A proper name of one to five words. */
  static final String NAME =
      STARTS_WORD + LEAD + CAPITALIZED + "(?: (?:" + PARTICLE + "){0,2}" + CAPITALIZED + "){0,4}";

  private static final String ANY_NAME = "([\\p{L}][^<>\\r\\n\\x00\"=;(){}]{0,80}?)";
  private static final String COMPANY =
      "Inc|LLC|Ltd|GmbH|Corp(?:oration)?|Company|Foundation|Project|Authors|Developers|Team"
          + "|Software|Systems|University|Institute|Group|Labs|Limited|Contributors";
  private static final String ENDS = "(?= {0,4}(?:<|&lt;|\\(|\\r?$|\\x00))";

  private static final Pattern BEFORE_ADDRESS =
      Pattern.compile(
          ("(?:\"(\\p{L}[^\"@<>\\r\\n]{1,80})\"(?= ?[<&])|(" + NAME + "(?: [JS]r\\.)?))")
              + "(?: \\([\\w-]{1,40}\\))? {0,4}(?:<|&lt;|\\(|\\[|, |- )?(?:mailto:)?\\z");

  /** Some write their name in lower case, which only its place tells from a sentence. */
  private static final Pattern ALONE_BEFORE_ADDRESS =
      Pattern.compile(
          "(?:^|(?<=[\\n"
              + "\"'\\x00])|-- |[:,] |\\d{4} ) {0,8}((?:\\p{L}[\\p{L}.'-]{0,30}"
              + " ){0,2}\\p{L}[\\p{L}\\p{N}._'-]{0,30})(?<!\\b(?:to|at|by|or|and|from|via|is|ask))"
              + " {1,2}<\\z");

  private static final Pattern AFTER_ADDRESS = Pattern.compile(" \\((" + NAME + ")\\)");
  private static final int LOOK_BACK = 120;

  static final List<Rule> RULES =
      List.of(
          person(
              "(?<![\\w.-])(?:Authors?|Committer|Tagger|Maintainers?|Packager|Reporter|Assignee|Reviewers?|Subscribers|Registered"
                  + " Owner|Full"
                  + " [Nn]ame|[A-Z][A-Za-z-]{2,20}-[Bb]y|(?:Reviewed|Reported|Submitted|Tested|Written|Patch|Built|Created|Approved)"
                  + " [Bb]y)"
                  + (": {1,24}\"?" + ANY_NAME + "\"?" + ENDS),
              "author",
              "committer",
              "tagger",
              "maintainer",
              "packager",
              "reporter",
              "assignee",
              "reviewer",
              "subscribers",
              "owner",
              "full name",
              "by:"),
          person(
              "\\b(?:From|To|C[Cc]|Commit): {1,16}" + ANY_NAME + " (?:<|&lt;)[\\w.+-]{1,64}@",
              "from:",
              "to:",
              "cc:",
              "commit:"),
          person(
              "(?:\\b(?:GIT_(?:AUTHOR|COMMITTER)_NAME|DEBFULLNAME|GITLAB_USER_NAME|CI_COMMIT_AUTHOR|BUILD_REQUESTEDFOR|BUILDKITE_BUILD_(?:AUTHOR|CREATOR))(?:=|:"
                  + " )|\\buser\\.name(?: ?= ?| (?=[\"'])|(?<=(?:config|global) user\\.name)"
                  + " )|--author[= \\x00]|\"author\" ?: ?(?=\"))"
                  + ("[\"']?(" + NAME + "|[\\p{L}][\\w.-]{0,40})"),
              "_name",
              "fullname",
              "author",
              "requestedfor",
              "_creator",
              "user.name"),
          person(
              "\\bname\"? ?[:=] ?\"?"
                  + ANY_NAME
                  + "(?=\"?,?\\s{1,20}\"?e?mail\"? ?[:=]|\",\"e?mail\")",
              "name"),
          // Xcode's and Doxygen's headers, signing identities, and Jenkins.
          person(
              "(?:// {1,4}Created by |[@\\\\]author {1,8}|Started by user "
                  + "|(?:Apple|iPhone|Mac) (?:Development|Developer|Distribution): "
                  + ("|Developer ID \\w{1,12}: )(" + NAME + "|[a-z][\\w.-]{0,30}\\b(?!@))"),
              "created by",
              "author",
              "by user",
              "development: ",
              "developer",
              "distribution: "),
          person(
              "Copyright (?:\\([Cc]\\) |© )?[\\d, -]{4,40} (?![^.\\r\\n]{0,60}\\b(?:"
                  + COMPANY
                  + ")\\b)"
                  + ("(?=\\S{1,30} \\p{Lu})(" + NAME + ")(?=\\.? All rights|\\.?\\r?$)"),
              "copyright"),
          // git blame, Bugzilla's comments, a quoted mail, and /etc/passwd.
          person(
              "^\\^?\\p{XDigit}{7,40} (?:\\S{1,200} {1,80})?\\("
                  + ANY_NAME
                  + " {1,40}\\d{4}-\\d\\d-",
              " +0",
              " -0",
              " +1"),
          person(
              "(?:^(?:Description|Comment \\d{1,4}) |\\(In reply to )("
                  + (NAME + ")(?= \\d{4}-\\d\\d-| from comment)"),
              "description ",
              "comment "),
          person("^(?:On .{6,60}[,M\\d] )(" + NAME + ")(?: via [\\w-]{1,30})? wrote:", " wrote:"),
          person("^[\\w.-]{1,32}:[x*]:\\d{1,10}:\\d{1,10}:([^:,\\r\\n]{1,80})", ":x:", ":*:"),
          // Lists and trackers spell addresses out, against spam.
          Rule.of(
              Hidden.Kind.EMAIL,
              "(?<![\\w.+-])([\\w.+-]{1,64}(?: dot [\\w+-]{1,30}){0,3} (?:at|\\[at]|\\(at\\))"
                  + " [\\w.-]{1,60}(?: (?:dot|\\[dot]|\\(dot\\)) [a-z]{2,20}){1,3})\\b",
              " dot ",
              "[dot]",
              "(dot)"));

  private People() {}

  private static Rule person(String regex, String... clues) {
    return Rule.user(regex, clues).asSpelled();
  }

  /** Finds the name beside the e-mail address at those offsets, and says if there is one. */
  static boolean besideAddress(String text, int start, int end, List<Match> found) {
    int known = found.size();
    Matcher before = BEFORE_ADDRESS.matcher(text).useTransparentBounds(true);
    int from = Math.max(0, start - LOOK_BACK);
    if (before.region(from, start).find()) {
      add(before, before.start(1) >= 0 ? 1 : 2, Reach.AS_SPELLED, found);
    } else if (before.usePattern(ALONE_BEFORE_ADDRESS).region(from, start).find()) {
      add(before, 1, Reach.HERE, found);
    }
    Matcher after = AFTER_ADDRESS.matcher(text).region(end, text.length());
    if (after.lookingAt()) {
      add(after, 1, Reach.AS_SPELLED, found);
    }
    return found.size() > known;
  }

  private static void add(Matcher name, int group, Reach reach, List<Match> found) {
    if (!Words.isTechnical(name.group(group))) {
      found.add(new Match(name.start(group), name.end(group), Hidden.Kind.USER, reach));
    }
  }
}
