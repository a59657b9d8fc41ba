package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import dev.inquest.model.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Empties the strings that a debugger shows as arguments and locals, which are the users' data
 * whatever they are called. Give it a log's lines in order.
 */
final class DebuggerStrings {

  private static final String EMPTIED = "\"...\"";

  /** A call with named arguments, or the answer to gdb's or lldb's {@code print}. */
  private static final Pattern VALUES =
      Pattern.compile("\\([\\w$]{1,100}+=|^\\$\\d++ = |^\\([^=]{1,300}\\) [\\w$*]{1,100}+ = ");

  /** The line of source that gdb or lldb shows on stopping. */
  private static final Pattern SOURCE_LINE = Pattern.compile("(?:-> )?\\d++ *+\\t");

  /** In double quotes, or in the single ones of a character, Python, Fortran or Pascal. */
  private static final Pattern LITERAL =
      Pattern.compile(
          "\"((?:[^\"\\\\]++|\\\\.?)*+)(?:\"|$)|(?<=[=\\s{(\\[][bu]?)'(?!\\\\0++')(?:[^'\\\\]++|\\\\.)++'");

  /**
   * The failures' own messages. A string from them, such as the argument of {@code __assert_fail},
   * is kept.
   */
  private final String messages;

  private boolean belowFrame;
  private boolean inValue;

  DebuggerStrings(List<Failure> failures) {
    var said = new ArrayList<>();
    for (Failure failure : failures) {
      var details = new HashMap<>(failure.details());
      details.remove(Failure.SOURCE_LINE);
      said.add(
          failure.toBuilder()
              .stacks(List.of())
              .modules(List.of())
              .command(null)
              .details(details)
              .build());
    }
    messages = String.join("\n", ModelTree.all(said, String.class).stream().distinct().toList());
  }

  String next(String line, boolean indented, boolean frame) {
    if (SOURCE_LINE.matcher(line).lookingAt()) {
      return emptied(line);
    }
    boolean starts = frame || VALUES.matcher(line).find();
    belowFrame = starts || (belowFrame && indented);
    // A long value goes on over indented lines.
    int from = !starts && belowFrame && inValue ? 0 : belowFrame ? line.indexOf('=') : -1;
    inValue = from >= 0;
    return from < 0 ? line : line.substring(0, from) + emptied(line.substring(from));
  }

  /** Some debuggers' frames leave their arguments in the function's name. */
  String inFunction(String name) {
    int from = name.indexOf('=');
    return from < 0 ? name : name.substring(0, from) + emptied(name.substring(from));
  }

  String emptied(String values) {
    return LITERAL
        .matcher(values)
        .replaceAll(
            literal -> {
              String content = literal.group(1);
              return content == null
                  ? "'...'"
                  : messages.contains(content.replaceAll("\\\\([\"\\\\])|\\\\n$", "$1"))
                      ? Matcher.quoteReplacement(literal.group())
                      : EMPTIED;
            });
  }
}
