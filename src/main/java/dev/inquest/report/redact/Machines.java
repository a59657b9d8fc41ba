package dev.inquest.report.redact;

import static dev.inquest.report.redact.Rule.host;
import static dev.inquest.report.redact.Rule.user;

import java.util.List;

/** User and host names where a log says that they are such: variables, headers, prompts, shares. */
final class Machines {
  private static final String NAME = "([\\p{L}_][\\p{L}\\p{N}_.-]{0,62}(?<![.-]))";
  private static final String HOST = "([A-Za-z0-9][A-Za-z0-9_.-]{0,252}(?<![.-]))";
  private static final String IS =
      "[\"']?(?:=| = |(?: \\.){0,20} ?: {1,24}|:(?=\\\\?\"))(?:\\\\?[\"']){0,2}";
  private static final String OCTET = "\\.(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";

  /** What a variable such as {@code DB_USER} or {@code KBUILD_BUILD_HOST} starts with. */
  private static final String WHOSE =
      "(?:BUILD|COMPILE|DB|DATABASE|MYSQL|POSTGRES|PG|SSH|REMOTE|PROXY|DEPLOY|REGISTRY"
          + "|SLURM_JOB|SLURM_SUBMIT|PBS_O|ANALYSIS_SESSION|SMTP|FTP|LDAP|DOCKER|P4)_?";

  private static final String NO_SWITCH = "(?!(?i:on|off|true|false|yes|no|[yn01])\\b)";

  /** A compiler's "host" is more often a target triple. */
  private static final String NO_TRIPLE =
      "(?!(?i:x86|x64|amd|i\\d86|arm|aarch|powerpc|ppc|riscv|mips|s390|wasm|loong))";

  /** After a colon, a value that further words follow is more likely the start of a message. */
  private static final String NO_MESSAGE = "(?!(?<=: )[A-Za-z]{1,30} [a-z])";

  /** A network share, also with doubled backslashes or in the long form. */
  static final Rule SHARE =
      host(
          "(?:(?<![\\w\\\\:.)}%$~-])(?:-[A-Za-z]{1,10})?\\\\{2}(?:\\\\{2})?|\\\\UNC\\\\{1,2})"
              + ("(?!wsl\\b)" + HOST + "\\\\{1,2}[\\w$]{2}"),
          "\\\\",
          "\\unc\\");

  /** In source, a pair of backslashes is an escape, and a share's string starts with four. */
  static final Rule SHARE_IN_SOURCE =
      host("\"(?:\\\\{4}|\\\\5C\\\\5C)(?!wsl\\b)" + HOST + "\\\\[\\\\5][\\w$]{2}", "\"\\");

  static final List<Rule> RULES =
      List.of(
          user(
              "(?:\\b|-D)(?:USER|USERNAME|LOGNAME|SUDO_USER|GITHUB_ACTOR|user\\.name)" + IS + NAME,
              "user",
              "logname",
              "github_actor"),
          user(WHOSE + "USER(?:NAME)?" + IS + NO_SWITCH + NAME, "user"),
          user(
              "\\b(?i:user ?name|user id|(?<!last )login|user(?=\"))"
                  + IS
                  + NO_MESSAGE
                  + NAME
                  + "(?=[\\s\"',;&]|$)",
              "user",
              "login"),
          user("^ {0,16}User: {1,24}(?!N/A)(?:" + HOST + "\\\\)?" + NAME + "\\r?$", "user:"),
          user("\\bbuilt on .{8,40} by \"" + NAME + "\"", "built on"),
          user("^" + NAME + ":[x*]:\\d{1,10}:\\d{1,10}:", ":x:", ":*:"),
          // The output of ps aux.
          user(
                  "^"
                      + NAME
                      + "\\+? {1,12}\\d{1,8} {1,4}\\d{1,4}\\.\\d {1,3}\\d{1,3}\\.\\d {1,8}\\d",
                  ".0 ",
                  " 0.")
              .asSpelled(),
          user("\\buser '" + NAME + "'@'", "'@'"),
          host("\\buser '[\\w.-]{1,32}'@'" + HOST, "'@'"),
          user(
              "(?:\\bsudo(?:\\[\\d{1,8}])?: {1,12}(?=\\S{1,32} : )|\\) of user )" + NAME,
              "sudo",
              "of user"),
          user("\\b(?:Compiled|Built) by " + NAME + " on (?:" + HOST + " at )?", " by ")
              .asSpelled(),
          user("--user(?:name)?[= \\x00]" + NAME, "--user"),
          user("\\b(?:e?[ug]id=|[UG]ID: )\\d{1,10} ?\\(" + NAME + "\\)", "id=", "id: "),
          user("(?:^|[$%>#] ?)whoami(?=\\r?\\n(?:" + HOST + "\\\\)?" + NAME + "\\r?$)", "whoami"),
          user(
              "\\bHOME" + IS + "(?:/[\\w.-]{1,60}){1,8}/" + NAME,
              "home=",
              "home ",
              "home:",
              "home\"",
              "home'"),
          // The owner in the output of ls -l.
          user(
              "(?<!\\S)[-dl]r[-rwxsStT]{8}[.+@]? {1,8}\\d{1,6} {1,8}" + NAME,
              "-r",
              "drw",
              "dr-",
              "lrw"),
          // Prompts: bash on macOS (host:folder user$), Alpine's, Kali's, and themes of zsh.
          user("^[\\w-]{1,63}:[^\\s:]{1,80} " + NAME + "\\$ ", "$ "),
          host("^" + HOST + ":(?:[^\\s:]{1,80} [a-z][\\w.-]{0,31}|~[^\\s:]{0,200})\\$ ", "$ "),
          host("(?<!\\S)" + HOST + ":~[^\\s:]{0,200}[#$](?!\\S)", ":~"),
          user("\\(" + NAME + "㉿", "㉿"),
          host("㉿" + HOST, "㉿"),
          user("^(?:# )?" + NAME + " (?:at|@) [\\w.-]{1,63} in ~", " in ~"),
          host("^(?:# )?[\\w.-]{1,63} (?:at|@) " + HOST + " in ~", " in ~"),
          host(
              "\\b(?:_?HOSTNAME|COMPUTERNAME|USERDOMAIN(?:_ROAMINGPROFILE)?|RUNNER_NAME|NODE_NAME"
                  + "|USERDNSDOMAIN|SLURMD_NODENAME|SLURM_(?:JOB_)?NODELIST|AGENT_MACHINENAME"
                  + ("|DISTCC_HOSTS|Build Machine|host(?=\")"
                      + "|(?i:host ?name|(?:machine|computer|runner) name))"
                      + IS
                      + NO_MESSAGE
                      + NO_TRIPLE
                      + HOST),
              "name",
              "domain",
              "host",
              "build machine",
              "nodelist"),
          host(
                  "(?:\\bconnect to host |resolve host(?:name)?:? |^ {0,8}Hostname"
                      + " {1,16}(?=\\S++\\r"
                      + "?$)|Host: (?=\\S{1,80} Kernel:)"
                      + ("|^distcc\\[.{1,300} on (?=\\S{1,80}"
                          + " (?:failed|completed))|\\b(?:smb|nfs|afp|cifs)://)"
                          + HOST),
                  "host",
                  "distcc[",
                  "smb:",
                  "nfs:",
                  "afp:",
                  "cifs:")
              .asSpelled(),
          // A share as compilers spell it, and a mount.
          host(
                  "(?:^|(?<=[\\s\"'=]|-I))//(?!wsl\\b)"
                      + HOST
                      + "(?:/[\\w$.-]{1,80}){2,30}\\.\\w{1,4}(?::\\d|\\(\\d|\")",
                  "//")
              .onlyHere(),
          host("^" + HOST + ":/\\S{0,200} (?:on /\\S{0,200} type|/\\S{0,200}) nfs", " nfs"),
          host(
                  "\\b(fe80::[\\p{XDigit}:]{4,24}|f[cd]\\p{XDigit}{2}(?::\\p{XDigit}{0,4}){3,7})\\b",
                  "fe80:", " fd", "[fd")
              .onlyHere(),
          host("(?:^|[$%>#] ?)hostname(?=\\r?\\n" + HOST + "\\r?$)", "hostname"),
          host(
              "(?:LOGONSERVER=\\\\{2,4}|SESSION_MANAGER=local/)" + HOST,
              "logonserver",
              "session_m"),
          host(
              "\\bSSH_(?:CLIENT|CONNECTION)=\"?([\\w.:]{7,45})(?: \\d{1,5} ([\\w.:]{7,45}))?",
              "ssh_c"),
          // Open MPI starts each line of a backtrace with the node; MPICH and Slurm name it too.
          host(
              "^\\["
                  + HOST
                  + ":\\d{2,8}(?::\\d{1,4}:\\d{1,8})?] (?:\\*\\*\\* |\\[ ?\\d{1,3}]"
                  + " (?=\\S{0,300}0x|\\d)|Signal(?: code)?: |Caught signal)",
              "] *** ",
              "] [",
              "] signal",
              "] caught"),
          host(
              "(?:PID \\d{1,8} (?:on node|RUNNING AT) |srun: error: (?=\\S{1,80}: tasks? )"
                  + "|(?:JOB|STEP) [\\d.]{1,20} ON |Running on machine: |Building remotely on "
                  + ("|Running on (?=\\S{1,80} in [/A-Z])|Running on runner-\\S{1,80} via )"
                      + HOST),
              "pid ",
              "srun: ",
              "cancelled",
              "running on",
              "remotely"),
          // glog's files: program.host.user.log.INFO.
          user(
                  "\\w\\.([\\w-]{1,63})\\.([a-z][\\w-]{0,31})\\.log\\.(?:INFO|WARNING|ERROR|FATAL)\\b",
                  ".log.")
              .asSpelled(),
          host(WHOSE + "HOST(?:NAME)?" + IS + NO_SWITCH + NO_TRIPLE + HOST, "host"),
          host(
              ("\\b(?:Linux|Darwin|FreeBSD|NetBSD|OpenBSD|\\w{4,9}_NT-[\\w.-]{1,30}) " + HOST)
                  + " \\d{1,2}\\.\\d{1,3}\\S{0,60} (?:#\\d|Darwin|\\w{3,4}BSD|\\d{4}-\\d\\d-)",
              "_nt-",
              "linux ",
              "darwin ",
              "bsd "),
          host(
              "(?:^ {0,16}(?:Host|Machine|Node|Worker|Computer): {1,24}(?=\\S++\\r?$)|\\bHOST=)"
                  + (NO_TRIPLE + HOST),
              "host",
              "machine: ",
              "node: ",
              "worker: ",
              "computer: "),
          // syslog and the journal: a time, the host, then the program.
          host(
              ("(?:\\b[A-Z][a-z]{2} [ \\d]\\d |\\dT)\\d\\d:\\d\\d:\\d\\d\\S{0,14} " + HOST)
                  + " (?:kernel|[\\w.-]{1,40}(?:\\([\\w.]{1,60}\\))?\\[\\d{1,8}\\](?:"
                  + " <\\w{1,9}>)?):",
              "kernel:",
              "]:",
              "] <"),
          host("ssh-remote(?:\\+|%2[Bb])" + HOST, "ssh-remote"),
          host(
              "(?<=://|\\w@)((?:[A-Za-z0-9-]{1,63}\\.){1,6}"
                  + "(?:local|localdomain|lan|internal|intranet|corp|home\\.arpa)"
                  + "(?:\\.[A-Za-z0-9-]{1,63}){0,3})\\b",
              "://",
              "@"),
          // Without a scheme, "internal" and "local" are as likely a package's or a label's.
          host(
                  "(?<![\\w.@%$/-])((?:[a-z][a-z0-9-]{0,62}\\.){1,6}(?:(?:localdomain|lan|intranet|home\\.arpa)|internal(?=:\\d{2,5}|["
                      + " ,]|\\r"
                      + "?$)|corp(?:\\.[a-z0-9-]{1,63}){0,2}\\.(?:com|net|org)))(?![\\w(-]|\\.\\w)",
                  ".localdomain", ".lan", ".intranet", ".arpa", ".internal", ".corp.")
              .onlyHere(),
          host("(?<![\\w.])(192\\.168(?:" + OCTET + "){2})(?!\\.?\\d)", "192.168"),
          // A version can look like an address in 10.0.0.0/8.
          host(
              "(?<=://|@)((?:10" + OCTET + "|172\\.(?:1[6-9]|2\\d|3[01]))(?:" + OCTET + "){2})",
              "://1",
              "@1"),
          host(
              "\\b(?i:from|to|at|on|host|server|inet|addr(?:ess)?|ip|peer)[:=]? ?(10"
                  + OCTET
                  + OCTET
                  + OCTET
                  + "(?=:\\d|/\\d| port )|172\\.(?:1[6-9]|2\\d|3[01])"
                  + OCTET
                  + OCTET
                  + ")(?!\\.?\\d)",
              "10.",
              "172."));

  private Machines() {}
}
