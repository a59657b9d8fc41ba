package dev.inquest.text.compilers;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Tool;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Remarks;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import dev.inquest.text.programs.RustPanic;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** rustc's internal errors and delayed bugs, its signal handler, and the notes after a panic. */
public final class Rustc implements Dialect {
  private static final String NOTES = "rustc notes";
  private static final String QUERIES = "query stack";

  private static final Shape ERROR =
      Shape.of(
          "(?:^|[:\\d] )error: internal compiler error(?:\\[\\w++\\])?:"
              + " (?:(\\S+\\.rs):(\\d++)(?::(\\d++))?: )?(.*)");
  private static final Shape PREAMBLE =
      Shape.of("^no (?:warnings or )?errors encountered even though");
  private static final Shape DELAYED =
      Shape.of("^(?:= )?note: delayed at ?(?:(\\S+\\.rs):(\\d++)(?::(\\d++))?)?(.*)");
  private static final Shape SIGNAL = Shape.of("error: (rustc interrupted by SIG\\w++)");
  private static final Shape NOTE =
      Shape.of(
          "^(?:error|note): (?:the compiler unexpectedly panicked|we would appreciate a (?:bug"
              + " )?report|please (?:make sure that you have updated|attach the file at)|compiler"
              + " flags: (.*)|some of the compiler flags|using internal features is not|rustc"
              + " unexpectedly overflowed)");
  private static final Shape VERSION =
      Shape.of(
          "^(?:note: rustc|rustc version:|rustc) (\\d++\\.\\d++\\.\\d++[\\w.-]*+)(?: \\((\\h++)"
              + " [\\d-]++\\))?(?:.* running on (\\S++))?");
  private static final Shape PLATFORM = Shape.of("^(?:platform|host): (\\w++-\\S++)$");
  private static final Shape QUERY = Shape.of("^#?\\d++ (\\[([a-z_0-9]++)\\] .*)");
  private static final Shape AFTER_QUERIES =
      Shape.of(
          "^(?:end of query stack|\\.\\.\\. and \\d++ other queries|we're just showing a limited)");

  @Override
  public List<String> anchors() {
    return List.of("compiler error", "rustc interrupted", "query stack");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = ERROR.in(text)) != null) {
      internalError(cursor, m);
    } else if ((m = DELAYED.in(text)) != null) {
      delayedAt(cursor, m);
    } else if ((m = SIGNAL.in(text)) != null) {
      Event event = cursor.cause(Kind.COMPILER_CRASH, m.group(1));
      event.inCompiler("rustc");
      event.signal(Signals.in(text));
      cursor.announce(event, "", true);
    } else if ((m = NOTE.in(text)) != null) {
      Event event = noted(cursor);
      if (event != null) {
        event.detail("Compiler flags", m.group(1));
        if (text.contains("overflowed its stack")) {
          event.explain(Remarks.RUSTC_OVERFLOW);
        }
      }
    } else if ((m = VERSION.in(text)) != null) {
      version(cursor, m);
    } else if (text.startsWith("query stack during panic")) {
      queries(cursor);
    }
  }

  /** One compilation can report many before it stops. The first is the failure. */
  private static void internalError(Cursor cursor, MatchResult error) {
    String message = error.group(4);
    if (message.equals("unexpected panic") || message.equals("unexpected failure")) {
      noted(cursor);
      return;
    }
    if (PREAMBLE.isIn(message) && (ERROR.isIn(cursor.text(1)) || ERROR.isIn(cursor.text(2)))) {
      return;
    }
    Event event = cursor.recent(RustPanic.ANNOUNCED, Cursor.FAR);
    if (event != null
        && !event.has(RustPanic.PART)
        && !event.has(NOTES)
        && !event.has(QUERIES)
        && !message.equals(event.message)) {
      cursor.take(event);
      event.context.add(new Excerpt("Also: " + message, cursor.span(0)));
      return;
    }
    event = cursor.begin(Kind.COMPILER_CRASH, RustPanic.ANNOUNCED);
    event.inCompiler("rustc");
    event.message = message.isEmpty() && cursor.isFree(1) ? cursor.text(1) : message;
    if (message.endsWith(":") && cursor.isFree(1) && !cursor.text(1).startsWith("-->")) {
      event.explain(cursor.text(1));
      cursor.take(event, 1);
    }
    if (error.group(1) != null) {
      event.location = Numbers.location(error.group(1), error.group(2), error.group(3));
    }
  }

  private static void delayedAt(Cursor cursor, MatchResult note) {
    Event event = cursor.recent(RustPanic.ANNOUNCED, Cursor.FAR);
    if (event == null) {
      return;
    }
    if (event.location == null && note.group(1) != null) {
      event.location = Numbers.location(note.group(1), note.group(2), note.group(3));
    }
    cursor.take(event, RustPanic.DELAYED);
    if (!note.group(4).contains("disabled backtrace")) {
      cursor.announce(event, event.hasStack() ? "Another delayed bug" : "", !event.hasStack());
    }
  }

  /** Takes the line as a note on the last crash, which is then known to be rustc's. */
  private static @Nullable Event noted(Cursor cursor) {
    Event event = cursor.crash(Cursor.FAR);
    if (event == null || event.kind == Kind.SANITIZER) {
      return null;
    }
    if (event.tool == null ? cursor.linesSince(event) > 6 : !event.tool.equals("rustc")) {
      return null;
    }
    cursor.take(event, NOTES).inCompiler("rustc");
    return event;
  }

  private static void version(Cursor cursor, MatchResult version) {
    Event event = cursor.text().startsWith("rustc " + version.group(1)) ? null : noted(cursor);
    String target = version.group(3);
    for (int below = 1; target == null && below <= 4; below++) {
      target = PLATFORM.group(cursor.text(below));
    }
    if (event == null) {
      cursor.mention(new Tool("rustc", version.group(1), version.group(2), target));
    } else if (event.version == null) {
      event.version = version.group(1);
      event.commit = version.group(2);
      event.target = target;
    }
  }

  /** rustc lists the innermost query first. */
  private static void queries(Cursor cursor) {
    Event event = noted(cursor);
    if (event == null || event.has(QUERIES)) {
      event = cursor.begin(Kind.COMPILER_CRASH, QUERIES);
      event.inCompiler("rustc");
    }
    cursor.take(event, QUERIES);
    int first = event.context.size();
    for (int below = 1, misses = 0; misses < 4; below++) {
      MatchResult query = QUERY.in(cursor.text(below));
      if (query == null && AFTER_QUERIES.isIn(cursor.text(below))) {
        cursor.take(event, below);
        break;
      }
      misses = query == null ? misses + 1 : 0;
      if (query != null) {
        event.pass = event.pass == null ? query.group(2) : event.pass;
        event.context.add(first, new Excerpt(query.group(1), cursor.span(below)));
        cursor.take(event, below);
      }
    }
  }
}
