package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Location;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Rust's panics, as worded before 1.73 and since, and its runtime's other ways to stop. */
public final class RustPanic {

  /** Part: rustc's "error: internal compiler error", which it follows with a panic. */
  public static final String ANNOUNCED = "internal error";

  private static final String PLACE = "((?:[A-Za-z]:)?[^:'\\s][^:']*+):(\\d++)(?::(\\d++))?";
  private static final String THREAD =
      "(?:(?:[Tt]hread|task) ['\"]([^'\"]*+)['\"] (?:\\(\\d++\\) )?|^|: )";
  private static final Regex OLD_END =
      Regex.of("'[,:] " + PLACE + "(?: note: .*| stack backtrace:)?$");
  private static final Regex AFTER_MESSAGE =
      Regex.of(
          "^(?:stack backtrace:|note: |thread '|error(?:\\[\\w++\\])?: |warning: |fatal"
              + " runtime|query stack|test \\S++ \\.\\.\\.|---- |FAILED|\\d++: |Aborted|==)");
  private static final Regex TRAILING_NOTE =
      Regex.of(" (?:note: run with `?RUST_BACKTRACE.*|stack backtrace:)$");
  private static final Regex IN_RUSTC =
      Regex.of("compiler[/\\\\]rustc_|\\blibrustc|src[/\\\\]lib(?:syntax|rustdoc)");
  private static final Regex EMPTY_PAYLOAD =
      Regex.of(
          "^(?:Box<(?:dyn )?Any>|Box$|no (?:warnings or )?errors encountered even though|explicit"
              + " panic$)");
  private static final Regex NESTED_PANIC =
      Regex.of("^panic in a (?:function that cannot unwind|destructor during cleanup)");
  private static final Regex PRETTY_PLACE = Regex.of("^Location: ++" + PLACE);
  private static final int MOST_MESSAGE_LINES = 12;

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(THREAD + "(?:panicked|(?<=' )failed) at '(.*)", RustPanic::readOld),
          Rule.opens(THREAD + "panicked at " + PLACE + "(?::\\s*+(.*)|$)", RustPanic::readNew),
          Rule.opens("^The application panicked", (cursor, _) -> readPretty(cursor)),
          Rule.opens(
              "thread '([^']*+)' (?:\\(\\d++\\) )?has overflowed its stack",
              (_, m) -> {
                Fragment cause =
                    Fragment.cause(
                        Kind.CRASH, "thread '" + m.group(1) + "' has overflowed its stack");
                return m.group(1).equals("rustc") ? cause.inCompiler("rustc") : cause;
              }),
          Rule.follows(
              LineCursor.CRASH,
              Reach.NEAR,
              "^stack backtrace:$",
              (cursor, _, event) ->
                  event.hasStack()
                      ? null
                      : cursor.startsStack(1)
                          ? Fragment.continuation().claimsStack("", true)
                          : Fragment.continuation()),
          Rule.follows(
              LineCursor.CRASH,
              Reach.CLOSE,
              "^(?:note: (?:[Rr]un with `?RUST_BACKTRACE|Some details are omitted)|fatal runtime"
                  + " error: |thread (?:caused non-unwinding|panicked while))",
              (_, _, _) -> Fragment.continuation()));

  private RustPanic() {}

  private static @Nullable Fragment readPretty(LineCursor cursor) {
    MatchResult place = PRETTY_PLACE.in(cursor.text(2));
    return cursor.text(1).startsWith("Message:")
        ? panic(
                cursor,
                null,
                cursor.text(1).substring("Message:".length()).strip(),
                place == null ? null : place(place, 1))
            .lines(1, place == null ? 1 : 2)
        : null;
  }

  /** The message is on the lines below. */
  private static Fragment readNew(LineCursor cursor, MatchResult header) {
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
    return panic(cursor, header.group(1), message.toString(), place(header, 2)).lines(1, end - 1);
  }

  private static boolean isMessage(LineCursor cursor, int distance) {
    String text = cursor.text(distance);
    boolean first = distance == 1 && (text.startsWith("error") || text.startsWith("warning"));
    return cursor.isFree(distance)
        && (first || !AFTER_MESSAGE.isIn(text))
        && !CommonLines.isBoundary(text);
  }

  /** The message is in quotes, maybe over many lines, and the place comes after it. */
  private static @Nullable Fragment readOld(LineCursor cursor, MatchResult header) {
    var message = new StringBuilder();
    for (int at = 0;
        at < Reach.FAR.lines && (at == 0 || !cursor.text(at).contains("panicked at"));
        at++) {
      String text = at == 0 ? header.group(2) : cursor.text(at);
      MatchResult end = OLD_END.in(text);
      if (at < MOST_MESSAGE_LINES) {
        message
            .append(at == 0 ? "" : "\n")
            .append(end == null ? text : text.substring(0, end.start()));
      }
      if (end != null) {
        return panic(cursor, header.group(1), message.toString().strip(), place(end, 1))
            .lines(1, at);
      }
    }
    if (header.group(1) != null) {
      int quote = header.group(2).lastIndexOf(header.group(2).endsWith("'") ? "'" : "', ");
      String cut = quote < 0 ? header.group(2) : header.group(2).substring(0, quote);
      return panic(cursor, header.group(1), cut, null);
    }
    return null;
  }

  /** rustc explains a stale incremental cache with an error, and then panics over it. */
  private static boolean isUnstableFingerprint(Event announced, String panic) {
    return panic.contains("ound unstable fingerprints")
        && String.valueOf(announced.message()).contains("incremental compilation error");
  }

  private static Location place(MatchResult match, int group) {
    return Numbers.location(match.group(group), match.group(group + 1), match.group(group + 2));
  }

  private static Fragment panic(
      LineCursor cursor, @Nullable String thread, String message, @Nullable Location place) {
    Event announced = cursor.recent(ANNOUNCED, Reach.FAR);
    Event first = cursor.recent(CommonLines.PANIC, Reach.NEAR);
    Fragment panic = Fragment.start(Kind.PANIC, CommonLines.PANIC);
    if (first != null && NESTED_PANIC.isIn(message)) {
      return Fragment.continuation().into(first).claimsStack(first, message);
    }
    boolean noMessage = EMPTY_PAYLOAD.isIn(message);
    boolean aborting = message.startsWith("aborting ");
    if (announced != null
        && (!announced.has(CommonLines.PANIC) || (!announced.hasStack() && noMessage))
        && (noMessage || aborting || isUnstableFingerprint(announced, message))) {
      panic
          .into(announced)
          .claimsStack(announced, "Panic")
          .explain(isUnstableFingerprint(announced, message) ? message : null);
      return aborting
          ? panic
              .detail("Error", announced.message())
              .message(message)
              .overriding()
              .location(announced.location() == null ? place : null)
          : panic.location(place);
    }
    // A panic with no real message is later merged with the error that has the same stack.
    noMessage = message.isEmpty() || (announced != null && noMessage);
    panic
        .detail(CommonLines.THREAD, thread)
        .location(noMessage && announced != null ? null : place);
    panic =
        noMessage
            ? panic.outcome(message.isEmpty() ? "panicked" : message)
            : panic.message(message);
    return "rustc".equals(thread) || (place != null && IN_RUSTC.isIn(place.file()))
        ? panic.inCompiler("rustc")
        : panic;
  }
}
