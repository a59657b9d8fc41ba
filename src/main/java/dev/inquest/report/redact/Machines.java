package dev.inquest.report.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** User and host names where a log says that they are such: variables, headers, prompts, shares. */
final class Machines {
  private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_.-]{0,62}(?<![.-])";
  private static final String HOST = "[A-Za-z0-9][A-Za-z0-9_.-]{0,252}(?<![.-])";
  private static final String IS = "[\"']?(?:=| = |: {1,16})[\"']?";
  private static final String OCTET = "\\.(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
  private static final String ADDRESS_END = "(?!\\.?\\d)";

  private static final Pattern USERS =
      anyOf(
          "\\b(?:USER|USERNAME|LOGNAME|SUDO_USER|GITHUB_ACTOR|user\\.name)" + IS + "(%s)",
          "\\b(?i:user ?name|login)" + IS + "(%s)(?=[\\s\"',;&]|$)",
          "(?m:^ {0,16}User: {1,16}(%s)\\r?$)",
          "--user(?:name)?[= \\x00](%s)",
          "\\b(?:e?[ug]id=|[UG]ID: )\\d{1,10} ?\\((%s)\\)",
          "(?m:^(?:[$%%>] )?whoami\\r?\\n(?:[\\w-]{1,30}\\\\)?(%s)$)",
          // The prompt of bash on macOS: host:folder user$
          "(?m:^[\\w-]{1,63}:[^\\s:]{1,80} (%s)\\$ )");

  private static final Pattern HOSTS =
      Pattern.compile(
          String.join(
                  "|",
                  "\\b(?:_?HOSTNAME|COMPUTERNAME|USERDOMAIN(?:_ROAMINGPROFILE)?|RUNNER_NAME|NODE_NAME|(?i:host"
                      + " ?name|(?:machine|computer|runner) name))"
                      + (IS + "(@)"),
                  "\\b(?:Linux|Darwin|FreeBSD|NetBSD|OpenBSD) (@) \\d{1,2}\\.\\d{1,3}"
                      + "\\S{0,60} (?:#\\d|Darwin|\\w{3,4}BSD)",
                  // A compiler's "host" is more often a target triple.
                  "(?:(?m:^ {0,16}(?:Host|Machine|Node|Worker):"
                      + " {1,16})(?=\\S++(?m:\\r?$))|\\bHOST=)"
                      + "(?!(?i:x86|x64|amd|i\\d86|arm|aarch|powerpc|ppc|riscv|mips|s390|wasm|loong))(@)",
                  // syslog and the journal: a time, the host, then the program.
                  "(?:\\b[A-Z][a-z]{2} [ \\d]\\d |\\dT)\\d\\d:\\d\\d:\\d\\d\\S{0,14} (@) "
                      + "(?:kernel|[\\w.-]{1,40}\\[\\d{1,8}\\]):",
                  // A network share, also with doubled backslashes or in the long form.
                  "(?:(?<![\\w\\\\:.)}%$~-])(?:-[A-Za-z]{1,10})?\\\\{2}(?:\\\\{2})?|\\\\UNC\\\\{1,2})"
                      + "(?!wsl\\b)(@)\\\\{1,2}[\\w$]{2}",
                  "\\b((?:DESKTOP|LAPTOP|WIN)-[A-Z0-9]{7,11})\\b",
                  "\\b([A-Za-z0-9]{1,30}-(?:MacBook|MBP|iMac|Mac-(?:mini|Studio|Pro))[\\w-]{0,20})",
                  "(?m:^(@):[^\\s:]{1,80} [a-z][\\w.-]{0,31}\\$ )",
                  "(?<=://|\\w[@])((?:[A-Za-z0-9-]{1,63}\\.){1,6}"
                      + "(?:local|localdomain|lan|internal|intranet|corp|home\\.arpa)"
                      + "(?:\\.[A-Za-z0-9-]{1,63}){0,3})\\b",
                  // A version can look like an address in 10.0.0.0/8.
                  "(?<![\\w.])(192\\.168(?:" + OCTET + "){2})" + ADDRESS_END,
                  "(?<=://|[@])((?:10"
                      + OCTET
                      + "|172\\.(?:1[6-9]|2\\d|3[01]))(?:"
                      + OCTET
                      + "){2})")
              .replace("(@)", "(" + HOST + ")"));

  private static final Pattern HOME =
      Pattern.compile("\\bHOME" + IS + "(?:/[\\w.-]{1,60}){1,8}/(" + NAME + ")");

  private Machines() {}

  private static Pattern anyOf(String... forms) {
    return Pattern.compile(
        String.join("|", List.of(forms).stream().map(form -> form.formatted(NAME)).toList()));
  }

  static void find(String text, List<Match> found) {
    find(USERS, text, Hidden.Kind.USER, found);
    find(HOME, text, Hidden.Kind.USER, found);
    find(HOSTS, text, Hidden.Kind.HOST, found);
  }

  /** Each alternative of the pattern has one group, which is the name. */
  private static void find(Pattern pattern, String text, Hidden.Kind kind, List<Match> found) {
    for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
      for (int group = 1; group <= matcher.groupCount(); group++) {
        if (matcher.start(group) >= 0 && !matcher.group(group).equals("localhost")) {
          found.add(new Match(matcher.start(group), matcher.end(group), kind));
        }
      }
    }
  }
}
