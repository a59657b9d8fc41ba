package dev.inquest.report.redact;

import static dev.inquest.report.redact.Rule.host;
import static dev.inquest.report.redact.Rule.user;

import java.util.List;

/**
 * Accounts on forges. A compiler prints the address of the fork that it was built from in its
 * version line, and writes it into all its IR.
 */
final class Accounts {
  private static final String ACCOUNT = "([A-Za-z0-9][\\w.-]{0,60}+(?<!\\.))";
  private static final String SLASH = "(?:\\\\?/|%2[Ff])";
  private static final String FORGE =
      "(?:(?:github|githubusercontent|gitlab|gitee|gitcode)\\.com|(?:bitbucket|codeberg)\\.org"
          + "|ghcr\\.io|sr\\.ht|launchpad\\.net|dev\\.azure\\.com|salsa\\.debian\\.org)";

  /** A project's tracker is where a report is meant to go, and forks seldom have one. */
  private static final String NO_TRACKER = "(?!/[\\w.-]{1,100}/(?:-/)?(?:issues|wiki|discussions))";

  private static final String PUBLIC_HOST =
      "(?:[\\w.-]{0,60}\\.)?(?:"
          + FORGE
          + "|googlesource\\.com|(?:gnu|llvm|sourceware|kernel|freebsd|debian|freedesktop|gnome"
          + "|kde|fedoraproject)\\.org)[:/]";
  private static final String SERVER = "(?!" + PUBLIC_HOST + ")([A-Za-z0-9][\\w.-]{0,200}+)";
  private static final String BEFORE_SERVER = "(?:\\bgit@|://(?:[^\\s/]{1,200}@)?+)";
  private static final String CLONED = "(?:\\.git\\b|(?= \\p{XDigit}{7,40}\\))|(?<=/llvm-project))";

  static final List<Rule> RULES =
      List.of(
          user(
                  (FORGE + "(?::\\d{1,5}/|:|" + SLASH + ")(?:(?:users|repos)/)?+~?")
                      + (ACCOUNT + NO_TRACKER),
                  "github",
                  "gitlab.",
                  "gitee.",
                  "gitcode.",
                  "bitbucket.",
                  "codeberg.",
                  "ghcr.",
                  "sr.ht",
                  "launchpad.",
                  "azure.",
                  "salsa.")
              .asSpelled(),
          user("(?<![\\w.-])([\\w-]{1,40})\\.git(?:hub|lab)\\.io\\b", "b.io").asSpelled(),
          // A repository on a company's own server.
          host(
                  BEFORE_SERVER + SERVER + "[:/][\\w~./-]{1,200}?" + CLONED,
                  ".git",
                  "version",
                  "git@",
                  "llvm-project")
              .asSpelled(),
          user(
                  (BEFORE_SERVER + "(?!" + PUBLIC_HOST + ")[\\w.-]{1,200}+(?::\\d{1,5}/|[:/])")
                      + ("(?:[\\w.-]{1,60}/){0,3}~?" + ACCOUNT + "/[\\w.-]{1,100}?" + CLONED),
                  ".git",
                  "version",
                  "git@",
                  "llvm-project")
              .asSpelled(),
          // A short name for a forge, from the user's own settings of git or ssh.
          user(
                  "\\([\\w-]{1,30}:" + ACCOUNT + "/[\\w.-]{1,100} \\p{XDigit}{7,40}\\)",
                  "version",
                  "llvm")
              .asSpelled(),
          user(
                  "\\b(?:GITHUB_(?:REPOSITORY(?:_OWNER)?|TRIGGERING_ACTOR|WORKFLOW_REF)"
                      + "|CI_PROJECT_(?:PATH|NAMESPACE)|GITLAB_USER_LOGIN|Syncing repository)"
                      + ("(?:=|: )[\"']?" + ACCOUNT),
                  "github_",
                  "ci_project",
                  "gitlab_",
                  "syncing")
              .asSpelled(),
          // The subjects of merges.
          user(
                  ("(?:Merge pull request #\\d{1,9} from |merge of #\\d{1,9} - )" + ACCOUNT)
                      + "(?:/|:\\S{1,200}, r=([\\w,-]{1,100}(?<!,))|:)",
                  "merge ")
              .asSpelled(),
          // The headers of a pasted thread.
          user(
                  ("^[#*> ]{0,6}@?" + ACCOUNT + "\\*{0,2} (?:commented|opened this issue|opened)")
                      + "(?= on \\w{3,9} \\d| \\w{1,3} \\w{3,7} ago| yesterday| last |:|\\r?$)",
                  " commented",
                  " opened")
              .asSpelled(),
          // A mention in a sentence. IR and Swift have at signs of their own.
          user(
                  "(?:\\b(?i:cc|ping|thanks|thank you|fyi|r\\?)[:,]? @([\\w-]{2,39}+)"
                      + "(?:,? @([\\w-]{2,39}+))?".repeat(4)
                      + "(?![\\w(/-]|\\.\\w)|^@([\\w-]{2,39})(?=[,:] | [A-Z][a-z]{0,20},?"
                      + " [a-z]{1,20} ))",
                  "@")
              .asSpelled());

  private Accounts() {}
}
