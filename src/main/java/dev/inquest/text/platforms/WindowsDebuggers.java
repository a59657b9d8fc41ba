package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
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

/** WinDbg's exceptions and {@code !analyze -v}, and Visual Studio's exception message. */
public final class WindowsDebuggers implements Dialect {
  private static final String PART = "windows exception";
  private static final String STOPPED = "windows stop";
  private static final Shape EXCEPTION =
      Shape.of("^\\(\\h++\\.\\h++\\): (.+) - code (\\h{8}) \\((.*)");
  private static final Shape RECORD = Shape.of("^ExceptionCode: (\\h{8})(?: \\((.*)\\))?");
  private static final Shape STATUS =
      Shape.of("^(?:ERROR|EXCEPTION)_CODE: \\(NTSTATUS\\) 0x(\\h{8}) - (.+)");
  private static final Shape STUDIO =
      Shape.of(
          "(Unhandled exception|Exception thrown|First-chance exception) at 0x\\h++ (?:\\(.*?\\)"
              + " )?in (.+?): (?:(0x\\h{8}): )?(.+)");
  private static final Shape STUDIO_SHORT =
      Shape.of(
          "^(?:Exception thrown|Unhandled exception thrown): ((?:read|write) access violation)");
  private static final Shape ACCESS =
      Shape.of(
          "(?:Attempt to (read|write|execute) (?:\\w++ )?address |violation (read|writ|execut)ing"
              + " location 0x)(\\h++)");
  private static final Shape FIELD = Shape.of("^(PROCESS_NAME|FAILURE_BUCKET_ID):\\s++(.+)");
  private static final Shape STOP = Shape.of("^(\\w++!.*):$");
  private static final Shape COLUMNS =
      Shape.of(
          "^(?:STACK_TEXT:|#? *+(?:Child-SP|ChildEBP) ++RetAddr.*|#? *+(?:RetAddr .*)?Call Site)$");

  @Override
  public List<String> anchors() {
    return List.of(
        "- code c0",
        "ExceptionCode: ",
        "STACK_TEXT",
        "RetAddr ",
        "Exception thrown",
        "Unhandled exception");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = EXCEPTION.in(text)) != null) {
      // The debugger also stops at start-up, and at exceptions that the program goes on to catch.
      if (m.group(2).startsWith("c") || m.group(3).contains("second") || cursor.stackFollows(15)) {
        readStop(cursor, raise(cursor, m.group(1), m.group(2)));
      }
    } else if ((m = RECORD.in(text)) != null) {
      raise(cursor, m.group(2) == null ? "Exception " + m.group(1) : m.group(2), m.group(1));
    } else if ((m = STATUS.in(text)) != null && cursor.recent(PART, Cursor.FAR) == null) {
      raise(cursor, m.group(2), m.group(1));
    } else if ((m = STUDIO.in(text)) != null) {
      if (m.group(1).startsWith("Unhandled") || m.group(3) != null || cursor.stackFollows(5)) {
        Event event = raise(cursor, m.group(4), m.group(3) == null ? "" : m.group(3));
        event.detail(Failure.PROGRAM, m.group(2));
        readAccess(cursor, event);
      }
    } else if ((m = STUDIO_SHORT.in(text)) != null) {
      raise(cursor, m.group(1), "c0000005");
    } else {
      Event event = cursor.recent(PART, Cursor.FAR);
      if (event != null && (m = FIELD.in(text)) != null) {
        cursor
            .take(event, PART)
            .detail(m.group(1).startsWith("P") ? Failure.PROGRAM : "Bucket", m.group(2));
      } else if (event != null && COLUMNS.isIn(text)) {
        cursor.announce(
            cursor.take(event, PART), event.hasStack() ? "Backtrace" : "", !event.hasStack());
      } else if (event != null) {
        readAccess(cursor, event);
      }
    }
  }

  /** One exception is shown at its first chance, at its second, and in the analysis. */
  private static Event raise(Cursor cursor, String description, String code) {
    String name = Signals.in(code);
    Event event = cursor.recent(PART, Cursor.FAR);
    boolean again =
        event != null
            && !event.hasStack()
            && (name == null || name.equals(event.detail(Failure.SIGNAL)));
    event = event != null && again ? cursor.take(event, PART) : cursor.notice(Kind.CRASH, PART);
    event.outcome = description;
    event.signal(name);
    return event;
  }

  /** WinDbg names the place where it stopped above the instruction there. */
  private static void readStop(Cursor cursor, Event event) {
    for (int below = 1; below <= 3 && !event.has(STOPPED); below++) {
      String place = STOP.group(cursor.text(below));
      FrameLine stop = place == null ? null : FrameReader.read(place);
      if (stop != null) {
        event.addStack(
            "",
            true,
            Layout.WINDOWS,
            List.of(stop.frame().toBuilder().span(cursor.span(below)).build()));
        cursor.take(event, STOPPED);
        cursor.take(event, below);
      }
    }
  }

  private static void readAccess(Cursor cursor, Event event) {
    MatchResult access = ACCESS.in(cursor.text());
    if (access != null) {
      String verb = access.group(access.group(1) != null ? 1 : 2);
      event.detail("Access", verb.equals("writ") || verb.equals("execut") ? verb + "e" : verb);
      event.faultAddress(Numbers.hex(access.group(3)));
      cursor.take(event);
    }
  }
}
