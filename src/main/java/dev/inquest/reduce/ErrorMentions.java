package dev.inquest.reduce;

import dev.inquest.demangle.Demangler;
import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Grammar;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines and names that a compiler's output mentions, ignoring warnings.
 *
 * @param lines those of the candidate, counted from 1
 * @param quoted what stands in quotation marks, and symbols, demangled
 * @param hasErrors whether there is an ordinary error
 */
record ErrorMentions(Set<Integer> lines, Set<String> quoted, boolean hasErrors) {
  static final ErrorMentions NONE = new ErrorMentions(Set.of(), Set.of(), false);

  private static final int LINES_READ = 2_000;
  private static final int LONGEST_LINE = 2_000;
  private static final Pattern SEVERITY =
      Pattern.compile("(?:^|: )(warning|error|note|help|internal compiler error)(?:\\[\\w++])?+:");
  private static final Pattern QUOTED =
      Pattern.compile(
          "`(\\w++)'|`([^`]++)`|(?<!\\w)['\u2018]@?+([^'\u2019]++)['\u2019]|[\" @](_[ZR]\\w++)"
              + "|(?:function:?+ \"?+|@)(\\w++)\"?+$");

  /** An excerpt of the source, a frame of the compiler's own stack, or its command line. */
  private static final Pattern NOISE =
      Pattern.compile(
          "\\s*+\\d*+ \\||.*?Program arguments|.*?0x\\p{XDigit}++]$|\\s*+(?:#\\d++ )?+0x");

  static ErrorMentions of(String output, String fileName) {
    var place = Pattern.compile("(?<![\\w.-])" + Pattern.quote(fileName) + "[:(](\\d{1,9})");
    var lines = new LinkedHashSet<Integer>();
    var quoted = new LinkedHashSet<String>();
    boolean hasErrors = false;
    boolean warning = false;
    for (String whole : output.lines().limit(LINES_READ).toList()) {
      String line = whole.substring(0, Math.min(whole.length(), LONGEST_LINE));
      Matcher severity = SEVERITY.matcher(line);
      String level = severity.find() ? severity.group(1) : "";
      boolean aside = level.equals("note") || level.equals("help");
      if (!aside && !line.startsWith(" ") && !line.startsWith("...")) {
        warning = level.equals("warning");
      }
      if (warning
          || (aside && !line.matches(".*(?:undefined|requested here).*"))
          || NOISE.matcher(line).lookingAt()) {
        continue;
      }
      hasErrors |= level.equals("error");
      place.matcher(line).results().forEach(found -> lines.add(Integer.valueOf(found.group(1))));
      for (Matcher found = QUOTED.matcher(line); found.find(); ) {
        for (int group = 1; group <= found.groupCount(); group++) {
          if (found.group(group) != null) {
            quoted.add(Demangler.full(found.group(group)));
          }
        }
      }
    }
    return new ErrorMentions(lines, quoted, hasErrors);
  }

  /** The last name of each path that is quoted. */
  Set<String> names() {
    var names = new LinkedHashSet<String>();
    quoted.stream()
        .map(ErrorMentions::path)
        .filter(p -> !p.isEmpty())
        .forEach(p -> names.add(p.getLast()));
    return names;
  }

  /** Of {@code R ns::A<T>::f(int) const}: R, ns, A and f. */
  static List<String> path(String quoted) {
    Code code = Code.of(quoted, Grammar.CPP);
    var names = new ArrayList<String>();
    for (int at = 0; at < code.size(); at = code.after(at)) {
      if (code.isName(at) || code.is(at, "operator")) {
        names.add(code.text(at));
      }
      if (code.isAny(at, "operator", "[")
          || (code.is(at, "(") && !names.isEmpty() && !code.is(at + 1, "anonymous"))) {
        break;
      }
    }
    return names;
  }
}
