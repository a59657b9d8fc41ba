package dev.inquest.text.inquest;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.clean.Line;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** The failures and stacks of {@code inquest report} and {@code inquest analyze}. */
public final class InquestReports implements Dialect {
  /** The line above a list of failures that a report only names. */
  public static final String OTHER_FAILURES = "The same log holds other failures:";

  private static final Shape HEADLINE =
      Shape.of(" {2}\\[(compiler-crash|panic|sanitizer|crash|link-error|hang)\\]$");
  private static final Shape FACT = Shape.of("^([A-Z][\\w -]{0,30}?) {2,}+(\\S.*)$");

  /** The first line of the summary, in Markdown, Jira's markup, plain text and HTML. */
  private static final List<String> SUMMARY_STARTS =
      List.of("- **Failure:** `", "* *Failure:* {{", "* Failure: ", "<dt>Failure</dt>");

  /** From the title to the summary there is a blank line, and perhaps a heading. */
  private static final int TITLE_DISTANCE = 4;

  @Override
  public List<String> anchors() {
    return List.of(
        "[compiler-crash]", "[panic]", "[sanitizer]", "[crash]", "[link-error]", "[hang]");
  }

  @Override
  public void read(Cursor cursor) {
    MatchResult headline = cursor.text().endsWith("]") ? HEADLINE.in(cursor.text()) : null;
    if (headline != null) {
      facts(cursor, cursor.begin(kind(headline.group(1)), "inquest"));
    } else if (!InquestStacks.read(cursor)) {
      passOverSummary(cursor);
    }
  }

  private static Kind kind(String id) {
    for (Kind kind : Kind.values()) {
      if (kind.id().equals(id)) {
        return kind;
      }
    }
    throw new IllegalArgumentException(id);
  }

  /** The title and the summary repeat the message, and would be read as a second failure. */
  private static void passOverSummary(Cursor cursor) {
    for (int start = 0; start <= TITLE_DISTANCE; start += 2) {
      boolean others = start == 2 && cursor.text().contains(OTHER_FAILURES);
      if (others
          || (startsSummary(cursor.text(start)) && (start == 0 || cursor.line(1).isBlank()))) {
        cursor.passOver(0);
        for (int line = start; isListed(cursor.line(line)); line++) {
          cursor.passOver(line);
        }
        return;
      }
    }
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

  private static void facts(Cursor cursor, Event event) {
    var message = new StringBuilder();
    MatchResult fact;
    for (int line = 1; (fact = FACT.in(cursor.text(line))) != null; line++) {
      cursor.take(event, line);
      String value = fact.group(2);
      switch (fact.group(1)) {
        case "Message" -> message.append(message.isEmpty() ? "" : "\n").append(value);
        case "Location" -> event.location = InquestStacks.location(value);
        case "Pass" -> event.pass = value;
        case "Compiling" -> event.symbol(value, Role.SUBJECT, cursor.span(line));
        case "Undefined" -> event.symbol(value, Role.UNDEFINED, cursor.span(line));
        case "Duplicate" -> event.symbol(value, Role.DUPLICATE, cursor.span(line));
        case "IR" -> event.ir.add(new Excerpt(value, cursor.span(line)));
        case "Context" -> event.context.add(new Excerpt(value, cursor.span(line)));
        case "Tool" -> {
          String[] words = value.split(" ", 2);
          event.tool = words[0];
          event.version = words.length > 1 ? words[1] : null;
        }
        case "Commit" -> event.commit = value;
        case "Target" -> event.target = value;
        case "Command", "Signature", "Diagnosis" -> {}
        default -> event.detail(fact.group(1), value);
      }
    }
    event.message = message.isEmpty() ? null : message.toString();
  }
}
