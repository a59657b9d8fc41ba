package dev.inquest.text.inquest;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.clean.Line;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Reads back the failures and stacks that {@code inquest report} and {@code inquest analyze} print.
 */
public final class InquestReports {
  /** The line above a list of failures that a report only names. */
  public static final String OTHER_FAILURES = "The same log holds other failures:";

  private static final Regex FACT = Regex.of("^([A-Z][\\w -]{0,30}?) {2,}+(\\S.*)$");

  /** The first line of the summary, in Markdown, Jira's markup, plain text and HTML. */
  private static final List<String> SUMMARY_STARTS =
      List.of("- **Failure:** `", "* *Failure:* {{", "* Failure: ", "<dt>Failure</dt>");

  /** From the title to the summary there is a blank line, and perhaps a heading. */
  private static final int TITLE_DISTANCE = 4;

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              " {2}\\[(compiler-crash|panic|sanitizer|crash|link-error|hang)\\]$",
              (cursor, m) -> facts(cursor, Fragment.start(kind(m.group(1)), "inquest"))),
          Rule.opens("^(Stack|Backtrace) of \\d++ frames?: ?(.*)$", InquestStacks::read),
          Rule.any(InquestReports::summary));

  private InquestReports() {}

  private static Kind kind(String id) {
    for (Kind kind : Kind.values()) {
      if (kind.id().equals(id)) {
        return kind;
      }
    }
    throw new IllegalArgumentException(id);
  }

  /** The title and the summary repeat the message, and would be read as a second failure. */
  private static @Nullable Fragment summary(LineCursor cursor) {
    for (int start = 0; start <= TITLE_DISTANCE; start += 2) {
      boolean others = start == 2 && cursor.text().contains(OTHER_FAILURES);
      if (others
          || (startsSummary(cursor.text(start)) && (start == 0 || cursor.line(1).isBlank()))) {
        Fragment summary = Fragment.ignored();
        for (int line = start; isListed(cursor.line(line)); line++) {
          summary.line(line);
        }
        return summary;
      }
    }
    return null;
  }

  /** An item of a list, or the wrapped rest of one. */
  private static boolean isListed(Line line) {
    return !line.isBlank() && (line.indent() == 2 || "-*<".indexOf(line.text().charAt(0)) >= 0);
  }

  private static boolean startsSummary(String text) {
    for (String start : SUMMARY_STARTS) {
      if (text.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  private static Fragment facts(LineCursor cursor, Fragment failure) {
    var message = new ArrayList<String>();
    var tool = new HashMap<String, String>();
    MatchResult fact;
    for (int line = 1; (fact = FACT.in(cursor.text(line))) != null; line++) {
      failure.line(line);
      String value = fact.group(2);
      switch (fact.group(1)) {
        case "Message" -> message.add(value);
        case "Location" -> failure.location(InquestStacks.location(value));
        case "Pass" -> failure.pass(value);
        case "Compiling" -> failure.symbol(value, Role.SUBJECT, cursor.span(line));
        case "Undefined" -> failure.symbol(value, Role.UNDEFINED, cursor.span(line));
        case "Duplicate" -> failure.symbol(value, Role.DUPLICATE, cursor.span(line));
        case "IR" -> failure.ir(new Excerpt(value, cursor.span(line)));
        case "Context" -> failure.context(new Excerpt(value, cursor.span(line)));
        case "Tool", "Commit" -> tool.put(fact.group(1), value);
        case "Target" -> failure.target(value);
        case "Command", "Signature", "Diagnosis" -> {}
        default -> failure.detail(fact.group(1), value);
      }
    }
    String[] words = tool.getOrDefault("Tool", "").split(" ", 2);
    return failure
        .tool(words[0].isEmpty() ? null : words[0])
        .version(words.length > 1 ? words[1] : null, tool.get("Commit"))
        .message(message.isEmpty() ? null : String.join("\n", message));
  }
}
