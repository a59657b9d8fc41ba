package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;

/** Valgrind's errors. Each is a line of its own above a stack, and more stacks may explain it. */
public final class Valgrind implements Dialect {
  private static final String PART = "valgrind";
  private static final Shape FIRST_FRAME = Shape.of("^(?:at|by) 0x\\h++: ");
  private static final Shape EXPLANATION =
      Shape.of(
          "^(?:Address 0x|Block was alloc'd|Uninitialised value was (?:created|stored)|This"
              + " conflicts with|Lock at 0x|Other segment (?:start|end)|Locks held: |Thread #\\d++"
              + " was created)");
  private static final Shape START = Shape.of("^(?:[A-Z][a-z]|[\\d,]++ (?:\\(.*\\) )?bytes in)");
  private static final Shape TERMINATING =
      Shape.of("^Process terminating with default action of (signal .*)");
  private static final Shape SIGNAL_DETAIL =
      Shape.of(
          "^(?:Access not within|Bad permissions|General Protection|Illegal opcode|Integer"
              + " divide)");
  private static final Shape LEAK_RECORD = Shape.of(" in loss record [\\d,]++ of [\\d,]++$");
  private static final Shape ADDRESS = Shape.of("(?:^A| at a)ddress (0x\\h++)");

  @Override
  public List<String> anchors() {
    return List.of("   at 0x");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    boolean heads = FIRST_FRAME.isIn(cursor.text(1));
    Event last = cursor.recent(PART, 3);
    String signal = TERMINATING.group(text);
    if (signal != null) {
      // It has no message, so it becomes one with an error that had the same stack.
      Event event = cursor.notice(Kind.SANITIZER, PART);
      event.outcome = "Process terminating with " + signal;
      event.signal(Signals.in(signal));
      cursor.announce(event, "", true);
    } else if (last != null && (EXPLANATION.isIn(text) || SIGNAL_DETAIL.isIn(text))) {
      cursor.take(last);
      last.faultAddress(Numbers.hex(ADDRESS.group(text)));
      if (heads && last.hasStack()) {
        cursor.announce(last, text, false);
      }
    } else if (text.contains("still reachable in loss record")
        || (heads && EXPLANATION.isIn(text) && text.startsWith("Thread"))) {
      cursor.announce(cursor.aside(), text, false);
    } else if ((heads && (last == null || !cursor.text(1).startsWith("by")))
        || (cursor.text(1).startsWith("Locks held: ") && FIRST_FRAME.isIn(cursor.text(2)))) {
      Event event = cursor.begin(Kind.SANITIZER, PART);
      event.message = LEAK_RECORD.remove(whole(cursor, event));
      event.detail("Sanitizer", "Valgrind");
      cursor.announce(event, "", true);
    }
  }

  /** The line, with its start if it was wrapped by hand. */
  private static String whole(Cursor cursor, Event event) {
    if (START.isIn(cursor.text()) || !cursor.isFree(-1) || !START.isIn(cursor.text(-1))) {
      return cursor.text();
    }
    cursor.take(event, -1);
    return cursor.text(-1) + " " + cursor.text();
  }
}
