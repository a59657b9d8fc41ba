package dev.inquest.text.platforms;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** An lldb session, and the one line of it that Xcode shows beside the source. */
public final class Lldb implements Dialect {
  private static final String PART = "lldb";
  private static final Shape THREAD =
      Shape.of("^(\\* )?(thread #(\\d++)\\b.*?)(?:,? stop reason = (.+))?$");
  private static final Shape XCODE =
      Shape.of("(?:^|\\s)Thread \\d++: (EXC_[A-Z_]++ \\(code=.*|signal SIG\\w++|Fatal error: .*)");
  private static final Shape ADDRESS = Shape.of("address(?:=|: )(0x\\h++)");
  private static final Shape HARMLESS =
      Shape.of("^(?:breakpoint|step|instruction step|trace|exec|signal SIG(?:STOP|INT))");
  private static final Shape EXCEPTION = Shape.of("^(EXC_[A-Z_]++)");

  @Override
  public List<String> anchors() {
    return List.of("stop reason = ", "frame #0");
  }

  @Override
  public void read(Cursor cursor) {
    MatchResult m;
    if ((m = THREAD.in(cursor.text())) != null) {
      thread(cursor, m);
    } else if ((m = XCODE.in(cursor.text())) != null) {
      stopped(cursor.notice(Kind.CRASH, "xcode"), m.group(1));
    }
  }

  private static void thread(Cursor cursor, MatchResult thread) {
    String reason = thread.group(4);
    boolean current = thread.group(1) != null;
    boolean fatal = reason != null && !HARMLESS.isIn(reason);
    if (!fatal && !cursor.startsStack(1)) {
      return;
    }
    String part = "lldb thread " + thread.group(3);
    Event event = cursor.recent(PART, Cursor.FAR);
    boolean other =
        event != null && fatal && current && event.outcome != null && !event.outcome.equals(reason);
    if (event == null
        || other
        || event != cursor.crash(Cursor.FAR)
        || (event.has(part) && event.hasStack() && cursor.linesSince(event) > 3)) {
      event = cursor.notice(Kind.CRASH, PART);
    }
    cursor.take(event, cursor.startsStack(1) && cursor.isFrame(2) ? part : PART);
    if (reason != null && fatal && (current || event.outcome == null)) {
      stopped(event, reason);
    }
    cursor.announce(event, thread.group(2), current);
  }

  private static void stopped(Event event, String reason) {
    event.outcome = reason;
    event.signal(Signals.in(reason));
    event.signal(EXCEPTION.group(reason));
    event.faultAddress(Numbers.hex(ADDRESS.group(reason)));
  }
}
