package dev.inquest.text.compilers;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Regex;
import dev.inquest.text.programs.RustPanic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** rustc's internal errors and delayed bugs, its signal handler, and the notes after a panic. */
public final class Rustc {
  private static final String NOTES = "rustc notes";
  private static final String QUERIES = "query stack";
  private static final String ERROR =
      "(?:^|[:\\d] )error: internal compiler error(?:\\[\\w++\\])?:"
          + " (?:(\\S+\\.rs):(\\d++)(?::(\\d++))?: )?(.*)";
  private static final Regex ANOTHER = Regex.of(ERROR);
  private static final Regex PREAMBLE =
      Regex.of("^no (?:warnings or )?errors encountered even though");
  private static final Regex PLATFORM = Regex.of("^(?:platform|host): (\\w++-\\S++)$");
  private static final Regex QUERY = Regex.of("^#?\\d++ (\\[([a-z_0-9]++)\\] .*)");
  private static final Regex AFTER_QUERIES =
      Regex.of(
          "^(?:end of query stack|\\.\\.\\. and \\d++ other queries|we're just showing a limited)");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(ERROR, Rustc::internalError),
          Rule.follows(
              RustPanic.ANNOUNCED,
              Reach.FAR,
              "^(?:= )?note: delayed at ?(?:(\\S+\\.rs):(\\d++)(?::(\\d++))?)?(.*)",
              (_, m, event) -> delayedAt(m, event)),
          Rule.opens(
              "error: (rustc interrupted by (SIG\\w++))",
              (_, m) ->
                  Fragment.cause(Kind.COMPILER_CRASH, m.group(1))
                      .inCompiler("rustc")
                      .signal(Signals.in(m.group(2)))
                      .claimsStack("", true)),
          Rule.opens(
              "^(?:error|note): (the compiler unexpectedly panicked)",
              (cursor, m) ->
                  noted(cursor) != null
                      ? note(cursor)
                      : Fragment.minor(Kind.COMPILER_CRASH, m.group(1)).tool("rustc")),
          Rule.reads(
              "^note: (?:Clippy version: |we would appreciate .*/rust-clippy/)",
              (cursor, _) -> note(cursor).part(CommonLines.CLIPPY)),
          Rule.reads(
              "^(?:error|note): (?:we would appreciate a (?:bug"
                  + " )?report|please (?:make sure that you have updated|attach the file"
                  + " at)|compiler flags: (.*)|some of the compiler flags|using internal features"
                  + " is not|rustc unexpectedly (overflowed))",
              (cursor, m) ->
                  note(cursor)
                      .detail("Compiler flags", m.group(1))
                      .explain(m.group(2) == null ? null : CommonLines.RUSTC_OVERFLOW)),
          Rule.reads(
              "^(?:note: rustc|rustc version:|(rustc)) (\\d++\\.\\d++\\.\\d++[\\w.-]*+)(?:"
                  + " \\((\\h++) [\\d-]++\\))?(?:.* running on (\\S++))?",
              Rustc::version),
          Rule.opens("^query stack during panic", (cursor, _) -> queries(cursor)));

  private Rustc() {}

  /** One compilation can report many before it stops. The first is the failure. */
  private static @Nullable Fragment internalError(LineCursor cursor, MatchResult error) {
    String message = error.group(4);
    if (message.equals("unexpected panic") || message.equals("unexpected failure")) {
      return noted(cursor) != null
          ? note(cursor)
          : Fragment.minor(Kind.COMPILER_CRASH, message).tool("rustc");
    }
    if (PREAMBLE.isIn(message) && (ANOTHER.isIn(cursor.text(1)) || ANOTHER.isIn(cursor.text(2)))) {
      return Fragment.ignored();
    }
    Event event = cursor.recent(RustPanic.ANNOUNCED, Reach.FAR);
    if (event != null
        && !event.has(CommonLines.PANIC)
        && !event.has(NOTES)
        && !event.has(QUERIES)
        && !message.equals(event.message())) {
      return Fragment.continuation()
          .into(event)
          .context(new Excerpt("Also: " + message, cursor.span(0)));
    }
    boolean continues =
        message.endsWith(":") && cursor.isFree(1) && !cursor.text(1).startsWith("-->");
    return Fragment.start(Kind.COMPILER_CRASH, RustPanic.ANNOUNCED)
        .inCompiler("rustc")
        .message(message.isEmpty() && cursor.isFree(1) ? cursor.text(1) : message)
        .explain(continues ? cursor.text(1) : null)
        .line(continues ? 1 : 0)
        .location(error.group(1), error.group(2), error.group(3));
  }

  private static Fragment delayedAt(MatchResult m, Event event) {
    Fragment note = Fragment.continuation().location(m.group(1), m.group(2), m.group(3));
    return m.group(4).contains("disabled backtrace")
        ? note
        : note.claimsStack(event, "Another delayed bug");
  }

  /** The last crash, if it can be rustc's, and so the one that a "note:" line belongs to. */
  private static @Nullable Event noted(LineCursor cursor) {
    Event event = cursor.crash(Reach.FAR);
    return event != null
            && event.kind() != Kind.SANITIZER
            && (event.tool() == null
                ? cursor.linesSince(event) <= 2 * Reach.ADJACENT.lines
                : "rustc".equals(event.tool()))
        ? event
        : null;
  }

  private static Fragment note(LineCursor cursor) {
    return Fragment.continuation().into(noted(cursor)).part(NOTES).inCompiler("rustc");
  }

  private static Fragment version(LineCursor cursor, MatchResult m) {
    String target = m.group(4);
    for (int below = 1; target == null && below <= 4; below++) {
      target = PLATFORM.group(cursor.text(below));
    }
    return (m.group(1) == null && noted(cursor) != null
            ? note(cursor)
            : Fragment.toolVersion("rustc"))
        .version(m.group(2), m.group(3))
        .target(target);
  }

  /** rustc lists the innermost query first. */
  private static Fragment queries(LineCursor cursor) {
    Event event = noted(cursor);
    Fragment stack =
        Fragment.start(Kind.COMPILER_CRASH, QUERIES)
            .into(event == null || event.has(QUERIES) ? null : event)
            .inCompiler("rustc");
    var queries = new ArrayList<Integer>();
    for (int below = 1, misses = 0; misses <= Reach.ADJACENT.lines; below++) {
      if (AFTER_QUERIES.isIn(cursor.text(below))) {
        stack.line(below);
        break;
      }
      misses = QUERY.isIn(cursor.text(below)) ? 0 : misses + 1;
      if (misses == 0) {
        queries.add(below);
      }
    }
    for (int below : queries.reversed()) {
      MatchResult query = Objects.requireNonNull(QUERY.in(cursor.text(below)));
      stack
          .pass(query.group(2))
          .context(new Excerpt(query.group(1), cursor.span(below)))
          .line(below);
    }
    return stack;
  }
}
