package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;

/** The reports of ASan, LSan, MSan, TSan, UBSan and libFuzzer. Each is one failure. */
public final class Sanitizers implements Dialect {
  private static final String PART = "sanitizer";
  private static final String SUMMED_UP = "summary";
  private static final Shape ERROR =
      Shape.of("(?:ERROR|FATAL|WARNING(?=: ?\\w++:)): ?(\\w+Sanitizer|libFuzzer):? (.+)");
  private static final Shape BARE_ERROR =
      Shape.of("^(AddressSanitizer): ([\\w-]++ on (?:unknown )?address 0x.+)");
  private static final Shape OWN_CHECK =
      Shape.of("(\\w+Sanitizer):? CHECK failed: (\\S+):(\\d++) \"(.*)\"");
  private static final Shape GLOBAL = Shape.of("^\\[1\\] size=\\d++ ('.*') ");

  /** The titles of a report's further stacks, by which one is known when its head was cut off. */
  private static final Shape FURTHER =
      Shape.of(
          "^(?:Mutex M\\d++ .*(?:acquired|created)|Thread T\\d++ .*created by|Previous (?:atomic"
              + " )?(?:read|write) of size|(?:freed|(?:previously )?allocated) by thread T).*:$");

  private static final Shape SIGNAL =
      Shape.of("^(SEGV|ABRT|BUS|ILL|FPE|TRAP|breakpoint|access-violation|deadly signal)\\b");
  private static final Shape PROCESS_STATE =
      Shape.of(" (?:at pc 0x|\\(pc\\b|\\(pid=|in thread T).*");
  private static final Shape UNDEFINED =
      Shape.of("(?:^|\\s)((?:[A-Za-z]:)?[^\\s:]++):(\\d++)(?::(\\d++))?: runtime error: (.+)");
  private static final Shape SUMMARY =
      Shape.of(
          "^SUMMARY: (\\w+Sanitizer|libFuzzer): (.+?)(?: (\\S+?):(\\d++)(?::(\\d++))?(?: in .*)?|"
              + " \\((?:[/A-Z]|\\S+\\+0x).*| in \\S++)?$");
  private static final Shape ACCESS =
      Shape.of(
          "^(?:(?:Atomic )?(READ|WRITE|[Rr]ead|[Ww]rite) of size \\d++ at |The signal is caused by"
              + " a (READ|WRITE))");
  private static final Shape LEAK = Shape.of("^(?:Direct|Indirect) leak of \\d++ byte");
  private static final Shape ADDRESS = Shape.of(" on (?:unknown )?address (0x\\h++)");
  private static final Shape WHERE =
      Shape.of("^(?:Address )?0x\\h++ is located .*|^Location is .*");
  private static final Shape FOOTER =
      Shape.of(
          "^(?:Shadow byte|(?:=>)?0x\\h++:(?:[ \\[\\]]\\h\\h){8}|[A-Z][\\w ]++: ++(?:\\h\\h"
              + " ?)++$|ABORTING|Hint: |HINT: |\\w+Sanitizer can not)");

  private static final Shape TITLE =
      Shape.of(
          "(?:here|:\\s*+$|by thread .*|by main thread.*|created .*|from|sleep|at|in"
              + " frame|:\\d++|allocation.*|deallocation|function '.*'):?$");

  @Override
  public List<String> anchors() {
    return List.of("nitizer:", "runtime error: ", "libFuzzer: ");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = SUMMARY.in(text)) != null) {
      summary(cursor, m);
    } else if ((m = ERROR.in(text)) != null || (m = BARE_ERROR.in(text)) != null) {
      error(cursor, m.group(1), m.group(2));
    } else if ((m = OWN_CHECK.in(text)) != null) {
      Event event = begin(cursor, m.group(1), m.group(1) + ": CHECK failed: " + m.group(4));
      event.location = Numbers.location(m.group(2), m.group(3), null);
      cursor.announce(event, "", true);
    } else if ((m = UNDEFINED.in(text)) != null) {
      Event event = begin(cursor, "UndefinedBehaviorSanitizer", m.group(4));
      event.location = Numbers.location(m.group(1), m.group(2), m.group(3));
    } else {
      readInside(cursor);
    }
  }

  private static Event begin(Cursor cursor, String sanitizer, String message) {
    Event event = cursor.begin(Kind.SANITIZER, PART);
    event.message = message;
    event.detail("Sanitizer", sanitizer);
    return event;
  }

  private static void error(Cursor cursor, String sanitizer, String description) {
    String message = sanitizer + ": " + PROCESS_STATE.remove(description);
    String global = description.startsWith("odr-violation") ? GLOBAL.group(cursor.text(1)) : null;
    message = global == null ? message : sanitizer + ": odr-violation: global " + global;
    String name = SIGNAL.group(description);
    Event event;
    if (name == null) {
      event = begin(cursor, sanitizer, message);
      cursor.announce(event, "", true);
    } else {
      event = cursor.signalled(Kind.SANITIZER, PART, Signals.in(name + " SIG" + name));
      event.message = event.message == null ? message : event.message;
      event.detail("Sanitizer", sanitizer);
    }
    if (name == null || name.equals("SEGV") || name.equals("access-violation")) {
      event.faultAddress(Numbers.hex(ADDRESS.group(description)));
    }
  }

  private static void summary(Cursor cursor, MatchResult summary) {
    Event event = cursor.crash(Cursor.FAR);
    boolean fragment =
        event != null && event.message == null && event.hasStack() && cursor.linesSince(event) < 10;
    if (event == null || event.has(SUMMED_UP) || !(event.has(PART) || fragment)) {
      event = cursor.begin(Kind.SANITIZER, PART);
      event.hearsay = true;
      if (summary.group(3) != null) {
        event.location = Numbers.location(summary.group(3), summary.group(4), summary.group(5));
      }
    }
    event.kind = event.kind == Kind.CRASH && event.message == null ? Kind.SANITIZER : event.kind;
    event.outcome = summary.group(1) + ": " + summary.group(2);
    cursor.take(event, SUMMED_UP).detail("Sanitizer", summary.group(1));
  }

  /** The report whose first lines are missing. Its first frames may have been read already. */
  private static Event headless(Cursor cursor) {
    Event above = cursor.crash(4);
    if (above == null
        || above.kind != Kind.CRASH
        || above.message != null
        || above.outcome != null) {
      return cursor.begin(Kind.SANITIZER, PART);
    }
    above.kind = Kind.SANITIZER;
    return cursor.take(above, PART);
  }

  private static void readInside(Cursor cursor) {
    String text = cursor.text();
    Event event = cursor.recent(PART, Cursor.NEAR * 2);
    boolean open = event != null && !event.has(SUMMED_UP) && cursor.crash(Cursor.FAR) == event;
    MatchResult access = ACCESS.in(text);
    if (!open && (access != null || LEAK.isIn(text)) && cursor.startsStack(1)) {
      event = cursor.begin(Kind.SANITIZER, PART);
      event.outcome = access == null ? "LeakSanitizer: detected memory leaks" : text;
      open = true;
    }
    if (!open
        && (event == null || cursor.linesSince(event) > 1)
        && FURTHER.isIn(text)
        && cursor.startsStack(1)) {
      event = headless(cursor);
      open = true;
    }
    if (event == null) {
      return;
    }
    if (open && access != null) {
      event.detail(
          "Access", access.group(access.group(1) != null ? 1 : 2).toLowerCase(Locale.ROOT));
    }
    boolean creation = text.endsWith(" here:") && cursor.linesSince(event) <= 1;
    if ((open || creation) && cursor.startsStack(1) && (access != null || TITLE.isIn(text))) {
      cursor.announce(
          event,
          text.endsWith(":") ? text.substring(0, text.length() - 1) : text,
          !event.hasStack());
    } else if (open && WHERE.isIn(text)) {
      event.detail("Memory", text);
    } else if (access == null && !FOOTER.isIn(text)) {
      return;
    }
    cursor.take(event);
  }
}
