package dev.inquest.text.clean;

import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;

/** Strips the prefixes of well-known loggers, however they are stacked. */
final class Prefixes {
  private static final String TIME = "\\d\\d?:\\d\\d:\\d\\d(?:[.,:]\\d++)?";
  private static final String LOGCAT_TAG = "[VDIWEFA]/[\\w.@-]++ *+(?:\\( *+\\d++\\))?:";

  /** Prefixes that say which of several parallel jobs printed the line. */
  private static final String JOB =
      String.join(
          "|",
          "#\\d++(?= \\d++\\.\\d++(?: |$))", // BuildKit
          "\\d{1,3}(?::\\d++)?>(?! (?:\\S.*\\(\\d+\\): )?[\\w.-]++(?:!\\S|\\+0x))", // MSBuild
          "[A-Za-z][\\w.-]*+(?: \\d++)? ++\\|(?= |$)", // compose
          "\\([\\w.:-]++ pid=\\d++[^)]*+\\)", // Ray and vLLM workers
          "\\[(?:rank\\d++\\]:|[\\w.-]++:\\d++\\](?= ))", // torchrun and MPI
          "==(?:[\\d:.]++ )?\\d++==(?= |$)"); // valgrind

  private static final String OTHER =
      String.join(
          "|",
          "\\[?\\d{4}[-/]\\d\\d[-/]\\d\\d[T _]" + TIME + "(?:Z| ?[+-]\\d\\d:?\\d\\d| UTC)?\\]?:?",
          "\\d\\d-\\d\\d " + TIME + ":?",
          "\\[?" + TIME + "\\]?(?=\\s|$)",
          "\\d++[ -]++\\d++ [VDIWEF] [^:]{1,40}+:", // logcat, after its time
          "(?:\\d++-\\d++/\\S++ )?" + LOGCAT_TAG,
          "\\d++-\\d++ ++\\S++ ++\\S++ ++[VDIWEFA] ",
          "(?:\\p{L}{3,4}\\.? [ \\d]\\d " + TIME + " )?(?:[\\w.-]++ )?[\\w.@/()-]++\\[\\d++\\]:",
          "\\p{L}{3,4}\\.? [ \\d]\\d " + TIME + " [\\w.-]++ [\\w.@/-]++:", // syslog with no pid
          "\\[ *+\\+?\\d++(?:\\.\\d++s?|s| ms)\\]", // elapsed times
          "(?:\\d++:\\d\\d\\.\\d\\d|\\d\\.\\d{3}|\\d\\d\\.\\d\\d|\\d{3,}+\\.\\d++|\\d++\\.\\d++s)(?="
              + " |$)",
          "\\[(?!Inline|Frames|External|Switching|Current|FATAL)[A-Za-z][\\w .:/-]{0,40}+\\]:?(?="
              + " )",
          "==\\d++==",
          "kernel:(?= )",
          "\\[ *+\\d++%\\](?= +(?:#\\d++ 0x|/\\S+\\+0x))", // make's count, cut in on a frame
          "##\\[\\w++\\]|# \\||remote:|cargo:warning=|npm (?:ERR!|error)|\\(EE\\)",
          "Step #\\d++(?: - \"[^\"]*+\")?:",
          "[a-z][\\w.+-]*+>(?= )", // Nix
          ">(?!>> (?:ref|def|did|the | ))");

  private static final Regex PREFIX = Regex.of("^\\s{0,12}+(?:(" + JOB + ")|" + OTHER + ") ?");
  private static final int MOST_STACKED = 12;

  private Prefixes() {}

  static void strip(List<WorkingLine> rows) {
    String previous = "";
    for (WorkingLine row : rows) {
      strip(row);
      // A line that holds only the prefix has lost the trailing space that the pattern needs.
      if (!previous.isEmpty() && previous.equals((row.prefix + row.text).strip())) {
        row.dropPrefix(row.text.length());
      }
      previous = row.prefix.strip();
    }
  }

  static void strip(WorkingLine row) {
    for (int count = 0; count < MOST_STACKED; count++) {
      MatchResult prefix = PREFIX.in(row.text);
      if (prefix == null) {
        return;
      }
      if (row.job == null && prefix.group(1) != null) {
        row.job = prefix.group(1);
      }
      row.dropPrefix(prefix.end());
    }
  }
}
