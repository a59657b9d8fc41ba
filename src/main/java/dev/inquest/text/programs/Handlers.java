package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Shape;
import java.util.List;

/**
 * A program's own crash handler, in whatever words it chose. As those could be anything, a line
 * counts only when frames follow it.
 */
public final class Handlers implements Dialect {
  private static final String PART = "handler";
  private static final Shape SIGNAL =
      Shape.of(
          "[Ss]ignal\\b|SIG[A-Z]{3}|[Ss]egmentation [Ff]ault|[Aa]ccess [Vv]iolation|EXCEPTION_");
  private static final Shape ANNOUNCING =
      Shape.of(
          "(?i)^\\W*+(?:\\S++"
              + " ){0,4}?(?:caught|received|got|fatal|handling|crashed|signal|sig[a-z]{3,4}\\b|segmentation|unhandled|exception|error)");
  private static final Shape FATAL =
      Shape.of(
          "ssert(?:ion)?\\b.*(?:failed(?:[:.]|$| [(\"'`])|failure:|FAIL)|ASSERT|FATAL|Fatal"
              + " error|-CRITICAL \\*\\*|-ERROR \\*\\*|PANIC|\\d: \\w*abort\\w*+\\(|FAILED"
              + " \\w*assert");
  private static final int LONGEST = 300;

  @Override
  public List<String> anchors() {
    return List.of("aught signal", "eceived signal");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    if (text.length() > LONGEST) {
      return;
    }
    Event before = cursor.crash(5);
    if (FATAL.isIn(text) && (before == null || before.hasStack()) && cursor.stackFollows(4)) {
      cursor.cause(Kind.CRASH, text).signal(SIGNAL.isIn(text) ? Signals.in(text) : null);
    } else if (SIGNAL.isIn(text)
        && ANNOUNCING.isIn(text)
        && Signals.in(text) != null
        && cursor.stackFollows(12)) {
      if (before != null && !before.hasStack() && before.has(PART)) {
        cursor.take(before);
        return;
      }
      Event event = cursor.signalled(Kind.CRASH, PART, Signals.in(text));
      event.outcome = event.outcome == null ? text : event.outcome;
    }
  }
}
