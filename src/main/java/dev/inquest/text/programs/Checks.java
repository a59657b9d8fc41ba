package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.frames.Layout;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** The fatal log lines and signal handlers of glog, absl, Chromium and V8. */
public final class Checks implements Dialect {
  private static final String PART = "check";
  private static final String FILE = "([\\w./\\\\-]++)";
  private static final Shape GLOG =
      Shape.of("(?:^|\\s)F(?:\\d{4,8}+ [\\d:. ]++)? ?" + FILE + ":(\\d++)\\] (.+)");
  private static final Shape CHROMIUM = Shape.of("FATAL:" + FILE + "[(:](\\d++)\\)?\\] (.+)");
  private static final Shape ANY = Shape.of(FILE + ":(\\d++)[\\]:]\\s++(Check failed: .+)");
  private static final Shape V8 = Shape.of("^# Fatal error in:? (\\S*), line (\\d++)");
  private static final Shape TRACE = Shape.of("^\\*\\*\\* Check failure stack trace: \\*\\*\\*");
  private static final Shape TIME = Shape.of("^\\*\\*\\* Aborted at \\d++ \\([Uu]nix time");
  private static final Shape SIGNAL =
      Shape.of(
          "^\\*\\*\\* (?:Signal \\d++ \\()?(SIG[A-Z]++)\\)? ?(?:\\(@?(0x\\h++)\\) )?(?:\\S++"
              + " ){0,5}?received ");
  private static final Shape PC = Shape.of("^PC: @ ");

  @Override
  public List<String> anchors() {
    return List.of(
        "Check failed",
        "Check failure",
        ":FATAL:",
        "*** SIGSEGV",
        "*** SIGABRT",
        "*** Aborted at",
        "@     0x");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = fatalLine(text)) != null) {
      fail(cursor, m, m.group(3));
    } else if ((m = V8.in(text)) != null && cursor.text(1).startsWith("# ")) {
      cursor.take(fail(cursor, m, cursor.text(1).substring(2)), 1);
    } else if (TRACE.isIn(text)) {
      cursor.announce(cursor.notice(Kind.CRASH, "check trace"), "", true);
    } else if (text.equals("Task trace:")) {
      Event event = cursor.crash(1);
      if (event != null) {
        cursor.announce(cursor.take(event, "tasks"), "Task trace", false);
      }
    } else if (TIME.isIn(text)) {
      handler(cursor, "abort time");
    } else if ((m = SIGNAL.in(text)) != null) {
      Event event = handler(cursor, "signal handler");
      event.outcome = m.group(1);
      event.signal(Signals.in(m.group(1)));
      event.faultAddress(m.group(1).equals("SIGABRT") ? null : Numbers.hex(m.group(2)));
      cursor.announce(event, event.hasStack() ? "Signal handler" : "", !event.hasStack());
    } else if (PC.isIn(text)) {
      Event event = cursor.crash(2);
      if (event != null) {
        cursor.take(event);
        FrameLine stop = FrameReader.read(text.substring("PC: ".length()));
        if (stop != null && stop.frame().function() != null) {
          event.detail("Stopped in", stop.frame().function());
          event.addStack(
              "",
              true,
              Layout.LOOSE,
              List.of(stop.frame().toBuilder().span(cursor.span(0)).build()));
        }
      }
    }
  }

  private static @Nullable MatchResult fatalLine(String text) {
    MatchResult m = CHROMIUM.in(text);
    m = m != null ? m : GLOG.in(text);
    return m != null ? m : ANY.in(text);
  }

  private static Event fail(Cursor cursor, MatchResult place, String message) {
    Event event = cursor.take(cursor.cause(Kind.CRASH, message.strip()), PART);
    if (!place.group(1).isEmpty()) {
      event.location = Numbers.location(place.group(1), place.group(2), null);
    }
    return event;
  }

  /** A failed check prints its stack and aborts, and then the handler prints it again. */
  private static Event handler(Cursor cursor, String part) {
    Event check = cursor.recent(PART, 4);
    return check != null && !check.has(part)
        ? cursor.take(check, part)
        : cursor.notice(Kind.CRASH, part);
  }
}
