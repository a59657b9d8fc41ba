package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Location;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Remarks;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Rust's panics, as worded before 1.73 and since, and its runtime's other ways to stop. */
public final class RustPanic implements Dialect {
  public static final String PART = "panic";

  /** The part in which rustc reports an internal error, which it then raises as a panic. */
  public static final String ANNOUNCED = "internal error";

  /** The part that says where a delayed bug was made. The panic after it tells nothing. */
  public static final String DELAYED = "delayed bug";

  private static final String PLACE = "((?:[A-Za-z]:)?[^:'\\s][^:']*+):(\\d++)(?::(\\d++))?";
  private static final String THREAD =
      "(?:(?:[Tt]hread|task) ['\"]([^'\"]*+)['\"] (?:\\(\\d++\\) )?|^|: )";
  private static final Shape NEW = Shape.of(THREAD + "panicked at " + PLACE + "(?::\\s*+(.*)|$)");
  private static final Shape OLD = Shape.of(THREAD + "(?:panicked|(?<=' )failed) at '(.*)");
  private static final Shape OLD_END =
      Shape.of("'[,:] " + PLACE + "(?: note: .*| stack backtrace:)?$");
  private static final Shape AFTER_MESSAGE =
      Shape.of(
          "^(?:stack backtrace:|note: |thread '|error(?:\\[\\w++\\])?: |warning: |fatal"
              + " runtime|query stack|test \\S++ \\.\\.\\.|---- |FAILED|\\d++: |Aborted|==)");
  private static final Shape TRAILING_NOTE =
      Shape.of(" (?:note: run with `?RUST_BACKTRACE.*|stack backtrace:)$");
  private static final Shape IN_RUSTC =
      Shape.of("compiler[/\\\\]rustc_|\\blibrustc|src[/\\\\]lib(?:syntax|rustdoc)");
  private static final Shape NO_NEWS =
      Shape.of(
          "^(?:Box<(?:dyn )?Any>|Box$|no (?:warnings or )?errors encountered even though|explicit"
              + " panic$)");
  private static final Shape SECOND =
      Shape.of("^panic in a (?:function that cannot unwind|destructor during cleanup)");
  private static final Shape OVERFLOW =
      Shape.of("(thread '([^']*+)' (?:\\(\\d++\\) )?has overflowed its stack)");
  private static final Shape ALLOCATION = Shape.of("^memory allocation of \\d++ bytes failed");
  private static final Shape NOTE =
      Shape.of(
          "^(?:note: (?:[Rr]un with `?RUST_BACKTRACE|Some details are omitted)|fatal runtime error:"
              + " |thread (?:caused non-unwinding|panicked while))");
  private static final Shape PRETTY_PLACE = Shape.of("^Location: ++" + PLACE);
  private static final int MOST_MESSAGE_LINES = 12;

  @Override
  public List<String> anchors() {
    return List.of(
        "panicked at ",
        "panicked (crashed",
        "stack backtrace:",
        "overflowed its",
        "memory allocation of ");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = OLD.in(text)) != null) {
      readOld(cursor, m);
    } else if ((m = NEW.in(text)) != null) {
      readNew(cursor, m);
    } else if (text.startsWith("The application panicked")
        && cursor.text(1).startsWith("Message:")) {
      MatchResult place = PRETTY_PLACE.in(cursor.text(2));
      String message = cursor.text(1).substring("Message:".length()).strip();
      panic(cursor, null, message, place == null ? null : place(place, 1), place == null ? 1 : 2);
    } else if ((m = OVERFLOW.in(text)) != null) {
      Event event =
          cursor.cause(Kind.CRASH, "thread '" + m.group(2) + "' has overflowed its stack");
      if (m.group(2).equals("rustc")) {
        event.inCompiler("rustc");
      }
    } else if (ALLOCATION.isIn(text)) {
      cursor.cause(Kind.CRASH, text);
    } else if (text.equals("stack backtrace:") || NOTE.isIn(text)) {
      Event event = cursor.crash(Cursor.NEAR);
      if (event != null
          && (text.startsWith("stack") ? !event.hasStack() : cursor.linesSince(event) < 5)) {
        cursor.take(event);
        if (text.startsWith("stack") && cursor.startsStack(1)) {
          cursor.announce(event, "", true);
        }
      }
    }
  }

  /** The message is on the lines below. */
  private static void readNew(Cursor cursor, MatchResult header) {
    var message =
        new StringBuilder(header.group(5) == null ? "" : TRAILING_NOTE.remove(header.group(5)));
    int first =
        message.isEmpty()
                && cursor.line(1).isBlank()
                && header.group(5) != null
                && isMessage(cursor, 2)
            ? 2
            : 1;
    int end = first;
    while (end <= MOST_MESSAGE_LINES && isMessage(cursor, end)) {
      end++;
    }
    // Without a note or a stack after it, nothing shows where the message stops and a log goes on.
    boolean closed = AFTER_MESSAGE.isIn(cursor.text(end)) || cursor.line(end).isBlank();
    end = closed ? end : Math.min(end, message.isEmpty() ? first + 1 : first);
    for (int at = first; at < end; at++) {
      message.append(message.isEmpty() ? "" : "\n").append(TRAILING_NOTE.remove(cursor.text(at)));
    }
    panic(cursor, header.group(1), message.toString(), place(header, 2), end - 1);
  }

  private static boolean isMessage(Cursor cursor, int distance) {
    String text = cursor.text(distance);
    boolean first = distance == 1 && (text.startsWith("error") || text.startsWith("warning"));
    return cursor.isFree(distance)
        && (first || !AFTER_MESSAGE.isIn(text))
        && !Remarks.isBoundary(text);
  }

  /** The message is in quotes, maybe over many lines, and the place comes after it. */
  private static void readOld(Cursor cursor, MatchResult header) {
    var message = new StringBuilder();
    for (int at = 0;
        at < Cursor.FAR && (at == 0 || !cursor.text(at).contains("panicked at"));
        at++) {
      String text = at == 0 ? header.group(2) : cursor.text(at);
      MatchResult end = OLD_END.in(text);
      if (at < MOST_MESSAGE_LINES) {
        message
            .append(at == 0 ? "" : "\n")
            .append(end == null ? text : text.substring(0, end.start()));
      }
      if (end != null) {
        panic(cursor, header.group(1), message.toString().strip(), place(end, 1), at);
        return;
      }
    }
    if (header.group(1) != null) {
      int quote = header.group(2).lastIndexOf(header.group(2).endsWith("'") ? "'" : "', ");
      String cut = quote < 0 ? header.group(2) : header.group(2).substring(0, quote);
      panic(cursor, header.group(1), cut, null, 0);
    }
  }

  /** rustc explains a stale incremental cache with an error, and then panics over it. */
  private static boolean isUnstable(Event announced, String panic) {
    return panic.contains("ound unstable fingerprints")
        && String.valueOf(announced.message).contains("incremental compilation error");
  }

  private static Location place(MatchResult match, int group) {
    return Numbers.location(match.group(group), match.group(group + 1), match.group(group + 2));
  }

  private static void panic(
      Cursor cursor,
      @Nullable String thread,
      String message,
      @Nullable Location place,
      int lastLine) {
    Event announced = cursor.recent(ANNOUNCED, Cursor.FAR);
    Event first = cursor.recent(PART, Cursor.NEAR);
    Event event;
    if (first != null && SECOND.isIn(message)) {
      event = first;
      cursor.announce(event, event.hasStack() ? message : "", !event.hasStack());
    } else if (announced != null
        && (!announced.has(PART) || (!announced.hasStack() && NO_NEWS.isIn(message)))
        && (NO_NEWS.isIn(message)
            || message.startsWith("aborting ")
            || isUnstable(announced, message))) {
      event = cursor.take(announced, PART);
      if (isUnstable(announced, message)) {
        event.explain(message);
      }
      if (message.startsWith("aborting ")) {
        event.detail("Error", event.message);
        event.message = message;
      }
      event.location = event.location == null ? place : event.location;
      cursor.announce(event, event.hasStack() ? "Panic" : "", !event.hasStack());
    } else {
      event = cursor.begin(Kind.PANIC, PART);
      // With no message of its own, it becomes one with the error that had the same stack.
      boolean mute = message.isEmpty() || (announced != null && NO_NEWS.isIn(message));
      event.message = mute ? null : message;
      event.outcome = message.isEmpty() ? "panicked" : message;
      event.location = mute && announced != null ? null : place;
      event.detail(Remarks.THREAD, thread);
      if ("rustc".equals(thread) || (place != null && IN_RUSTC.isIn(place.file()))) {
        event.inCompiler("rustc");
      }
    }
    for (int at = 0; at <= lastLine; at++) {
      cursor.take(event, at);
    }
  }
}
