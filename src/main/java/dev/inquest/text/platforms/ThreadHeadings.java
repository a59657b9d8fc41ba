package dev.inquest.text.platforms;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/**
 * The line above each thread's stack, from gdb, Apple, Swift, systemd, eu-stack, WinDbg and ART.
 */
public final class ThreadHeadings implements Dialect {
  private static final String PART = "threads";
  private static final Shape HEADING =
      Shape.of(
          "^Thread (\\d[\\d.]*+)(?: \\((?:Thread|LWP|process|crashed).*| \".*| [Cc]rashed.*| ?::?"
              + " .*|:| Queue.*)?$|^Stack trace of thread (\\d++):|^TID (\\d++):|^[.#]? *+(\\d++)"
              + " ++Id: \\h++\\.\\h++ Suspend"
              + "|^\".*\" (?:daemon )?(?:prio=\\d++ tid|sysTid)=(\\d++)");
  private static final Shape CRASHED = Shape.of("[Cc]rashed(?::|\\)|$)|^# ");
  private static final Shape FIRST_CRASHED = Shape.of("^(?:Stack trace of|TID)");

  @Override
  public List<String> anchors() {
    return List.of(" (Thread 0x");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult heading = HEADING.in(text);
    if (heading == null || !cursor.stackFollows(2)) {
      return;
    }
    int group = 1;
    while (heading.group(group) == null) {
      group++;
    }
    String thread = heading.group(group);
    String part = "thread " + thread;
    Event event = cursor.crash(Cursor.FAR);
    if (event == null || event.has(part) || !goesOn(cursor, event)) {
      event = cursor.begin(Kind.CRASH, PART);
    }
    boolean crashed =
        CRASHED.isIn(text)
            || thread.equals(event.crashedThread)
            || (FIRST_CRASHED.isIn(text) && !event.hasStack());
    cursor.take(event, PART);
    cursor.announce(cursor.take(event, part), text.replaceFirst(":++$", ""), crashed);
  }

  private static boolean goesOn(Cursor cursor, Event event) {
    if (!event.hasStack()) {
      return event.kind != Kind.SANITIZER;
    }
    for (int at = -cursor.linesSince(event); at < 0; at++) {
      if (cursor.text(at).startsWith("$ ") || cursor.text(at).startsWith("PID ")) {
        return false;
      }
    }
    return event.has(PART) || event.crashedThread != null || cursor.linesSince(event) <= 5;
  }
}
