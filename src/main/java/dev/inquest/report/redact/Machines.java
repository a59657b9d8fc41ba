package dev.inquest.report.redact;

import java.util.List;
import java.util.Locale;

/** User and host names where a log says that they are such: variables, headers, prompts, shares. */
final class Machines {
  private static final String NAME = "([\\p{L}_][\\p{L}\\p{N}_.-]{0,62}(?<![.-]))";
  private static final String HOST = "([A-Za-z0-9][A-Za-z0-9_.-]{0,252}(?<![.-]))";
  private static final String IS = "[\"']?(?:=| = |: {1,16})(?:\\\\?[\"']){0,2}";
  private static final String OCTET = "\\.(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";

  /** What a variable such as {@code DB_USER} or {@code KBUILD_BUILD_HOST} starts with. */
  private static final String WHOSE =
      "(?:BUILD|COMPILE|DB|DATABASE|MYSQL|POSTGRES|PG|SSH|REMOTE|PROXY|DEPLOY|REGISTRY)_?";

  private static final String NO_SWITCH = "(?!(?i:on|off|true|false|yes|no|[yn01])\\b)";

  /** A compiler's "host" is more often a target triple. */
  private static final String NO_TRIPLE =
      "(?!(?i:x86|x64|amd|i\\d86|arm|aarch|powerpc|ppc|riscv|mips|s390|wasm|loong))";

  private static final List<Rule> RULES =
      List.of(
          user(
              "\\b(?:USER|USERNAME|LOGNAME|SUDO_USER|GITHUB_ACTOR|user\\.name)" + IS + NAME,
              "user",
              "logname",
              "github_actor"),
          user(WHOSE + "USER(?:NAME)?" + IS + NO_SWITCH + NAME, "user"),
          user(
              "\\b(?i:user ?name|user id|login)" + IS + NAME + "(?=[\\s\"',;&]|$)",
              "user",
              "login"),
          user("(?m)^ {0,16}User: {1,16}" + NAME + "\\r?$", "user:"),
          user("--user(?:name)?[= \\x00]" + NAME, "--user"),
          user("\\b(?:e?[ug]id=|[UG]ID: )\\d{1,10} ?\\(" + NAME + "\\)", "id=", "id: "),
          user("(?m)^(?:[$%>] )?whoami\\r?\\n(?:[\\w-]{1,30}\\\\)?" + NAME + "$", "whoami"),
          user(
              "\\bHOME" + IS + "(?:/[\\w.-]{1,60}){1,8}/" + NAME,
              "home=",
              "home ",
              "home:",
              "home\"",
              "home'"),
          // The owner in the output of ls -l.
          user(
              "(?<!\\S)[-dl]r[-rwxsStT]{8}[.+@]? {1,8}\\d{1,6} " + NAME, "-r", "drw", "dr-", "lrw"),
          // Prompts: bash on macOS (host:folder user$), Alpine's, Kali's, and themes of zsh.
          user("(?m)^[\\w-]{1,63}:[^\\s:]{1,80} " + NAME + "\\$ ", "$ "),
          host("(?m)^" + HOST + ":(?:[^\\s:]{1,80} [a-z][\\w.-]{0,31}|~[^\\s:]{0,200})\\$ ", "$ "),
          host("(?m)^" + HOST + ":~[^\\s:]{0,200}# ", ":~"),
          user("\\(" + NAME + "㉿", "㉿"),
          host("㉿" + HOST, "㉿"),
          user("(?m)^(?:# )?" + NAME + " (?:at|@) [\\w.-]{1,63} in ~", " in ~"),
          host("(?m)^(?:# )?[\\w.-]{1,63} (?:at|@) " + HOST + " in ~", " in ~"),
          host(
              "\\b(?:_?HOSTNAME|COMPUTERNAME|USERDOMAIN(?:_ROAMINGPROFILE)?|RUNNER_NAME|NODE_NAME"
                  + ("|(?i:host ?name|(?:machine|computer|runner) name))" + IS + HOST),
              "name",
              "userdomain"),
          host(WHOSE + "HOST(?:NAME)?" + IS + NO_SWITCH + NO_TRIPLE + HOST, "host"),
          host(
              ("\\b(?:Linux|Darwin|FreeBSD|NetBSD|OpenBSD) " + HOST)
                  + " \\d{1,2}\\.\\d{1,3}\\S{0,60} (?:#\\d|Darwin|\\w{3,4}BSD)",
              "linux ",
              "darwin ",
              "bsd "),
          host(
              "(?m)(?:^ {0,16}(?:Host|Machine|Node|Worker): {1,16}(?=\\S++\\r?$)|\\bHOST=)"
                  + (NO_TRIPLE + HOST),
              "host",
              "machine: ",
              "node: ",
              "worker: "),
          // syslog and the journal: a time, the host, then the program.
          host(
              ("(?:\\b[A-Z][a-z]{2} [ \\d]\\d |\\dT)\\d\\d:\\d\\d:\\d\\d\\S{0,14} " + HOST)
                  + " (?:kernel|[\\w.-]{1,40}\\[\\d{1,8}\\]):",
              "kernel:",
              "]:"),
          // A network share, also with doubled backslashes or in the long form.
          host(
              "(?:(?<![\\w\\\\:.)}%$~-])(?:-[A-Za-z]{1,10})?\\\\{2}(?:\\\\{2})?|\\\\UNC\\\\{1,2})"
                  + ("(?!wsl\\b)" + HOST + "\\\\{1,2}[\\w$]{2}"),
              "\\\\",
              "\\unc\\"),
          host("ssh-remote(?:\\+|%2[Bb])" + HOST, "ssh-remote"),
          host("\\b((?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{7,11})\\b", "desktop-", "laptop-", "win-"),
          host(
              "\\b([A-Za-z0-9]{1,30}-(?:MacBook|MBP|iMac|Mac-(?:mini|Studio|Pro))[\\w-]{0,20})",
              "-mac",
              "-mbp",
              "-imac"),
          host(
              "(?<=://|\\w@)((?:[A-Za-z0-9-]{1,63}\\.){1,6}"
                  + "(?:local|localdomain|lan|internal|intranet|corp|home\\.arpa)"
                  + "(?:\\.[A-Za-z0-9-]{1,63}){0,3})\\b",
              "://",
              "@"),
          host("(?<![\\w.])(192\\.168(?:" + OCTET + "){2})(?!\\.?\\d)", "192.168"),
          // A version can look like an address in 10.0.0.0/8.
          host(
              "(?<=://|@)((?:10" + OCTET + "|172\\.(?:1[6-9]|2\\d|3[01]))(?:" + OCTET + "){2})",
              "://1",
              "@1"));

  private Machines() {}

  private static Rule user(String regex, String... clues) {
    return Rule.of(Hidden.Kind.USER, regex, clues);
  }

  private static Rule host(String regex, String... clues) {
    return Rule.of(Hidden.Kind.HOST, regex, clues);
  }

  static void find(String text, List<Match> found) {
    String lower = text.toLowerCase(Locale.ROOT);
    for (Rule rule : RULES) {
      found.addAll(rule.find(text, lower));
    }
  }
}
