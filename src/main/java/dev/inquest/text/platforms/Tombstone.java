package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import dev.inquest.text.programs.Assertions;
import java.util.List;
import java.util.regex.MatchResult;

/** Android's tombstones, from a file, logcat or the Play Console. */
public final class Tombstone implements Dialect {
  private static final String PART = "tombstone";
  private static final String OTHER_THREADS = "other threads";
  private static final Shape FATAL =
      Shape.of(
          "Fatal (signal \\d++ \\(SIG\\w++\\))(?:, code -?\\d++(?: \\(\\w++\\))?)?(?:.*?(?:fault"
              + " addr|at) (0x\\h++))?");
  private static final Shape SIGNAL =
      Shape.of("^(signal \\d++ \\(SIG\\w++\\)), code .*?(?:fault addr (0x\\h++|\\h{8,}+).*)?$");
  private static final Shape PROCESS =
      Shape.of("^pid: \\d++, tid: (\\d++)(?:, name: (.*?))? ++>>> (.*) <<<");
  private static final Shape ABORT = Shape.of("^Abort message: '(.*?)'?$");
  private static final Shape FIELD = Shape.of("^(Build fingerprint|ABI|Cause): '?(.*?)'?$");
  private static final Shape TITLE = Shape.of("^(?:backtrace|(?:de)?allocated by thread \\d++):$");

  private String thread = "";

  @Override
  public List<String> anchors() {
    return List.of("Fatal signal ", "*** *** *** ***", "#00 pc 0", "#00  pc ");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = FATAL.in(text)) != null) {
      signal(cursor.notice(Kind.CRASH, "fatal signal"), m);
    } else if (text.startsWith("*** *** *** *** ***")) {
      cursor.notice(Kind.CRASH, PART);
    } else if ((m = SIGNAL.in(text)) != null) {
      signal(part(cursor, "tombstone signal"), m);
    } else if ((m = PROCESS.in(text)) != null) {
      Event event = part(cursor, "tombstone process");
      event.detail(Failure.PROGRAM, m.group(3));
      thread = "Thread " + m.group(1) + (m.group(2) == null ? "" : " \"" + m.group(2) + "\"");
    } else if ((m = ABORT.in(text)) != null) {
      Event event = part(cursor, "abort message");
      if (event.message == null && !Assertions.describe(event, m.group(1))) {
        event.message = m.group(1);
      }
    } else {
      Event event = cursor.recent(PART, Cursor.FAR * 10);
      if (event != null) {
        readInside(cursor, event);
      }
    }
  }

  private void readInside(Cursor cursor, Event event) {
    String text = cursor.text();
    MatchResult field = FIELD.in(text);
    if (field != null && !event.hasStack()) {
      cursor.take(event, PART).detail(field.group(1), field.group(2));
    } else if (text.startsWith("--- --- --- ---")) {
      cursor.take(event, OTHER_THREADS);
    } else if (TITLE.isIn(text)
        && (!event.hasStack() || event.has(OTHER_THREADS) || text.contains("allocated"))) {
      cursor.take(event);
      cursor.announce(
          event, text.contains("allocated") ? text.replace(":", "") : thread, !event.hasStack());
    }
  }

  /** Any line of the head may be the first that was pasted. */
  private static Event part(Cursor cursor, String part) {
    Event event = cursor.recent(OTHER_THREADS, 3);
    return cursor.take(event != null ? event : cursor.notice(Kind.CRASH, part), PART);
  }

  private static void signal(Event event, MatchResult signal) {
    event.outcome = signal.group(1);
    event.signal(Signals.in(signal.group(1)));
    event.faultAddress(Numbers.hex(signal.group(2)));
  }
}
