package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** WinDbg's exceptions and {@code !analyze -v}, and Visual Studio's exception message. */
public final class WindowsDebuggers {
  private static final String PART = "windows exception";
  private static final String STOPPED = "windows stop";
  private static final String ACCESS =
      "(?:Attempt to (read|write|execute) (?:\\w++ )?address |violation (read|writ|execut)ing"
          + " location 0x)(\\h++)";
  private static final Regex ACCESSED = Regex.of(ACCESS);
  private static final Regex STOP = Regex.of("^(\\w++!.*):$");

  public static final List<Rule> RULES =
      List.of(
          // The debugger also stops at start-up, and at exceptions that the program goes on to
          // catch.
          Rule.opens(
              "^\\(\\h++\\.\\h++\\): (.+) - code (\\h{8}) \\((.*)",
              (cursor, m) ->
                  m.group(2).startsWith("c")
                          || m.group(3).contains("second")
                          || cursor.stackFollows(Reach.CLOSE)
                      ? withStop(cursor, raise(cursor, m.group(1), m.group(2)))
                      : null),
          Rule.opens(
              "^ExceptionCode: (\\h{8})(?: \\((.*)\\))?",
              (cursor, m) ->
                  raise(
                      cursor,
                      m.group(2) == null ? "Exception " + m.group(1) : m.group(2),
                      m.group(1))),
          Rule.opens(
              "^(?:ERROR|EXCEPTION)_CODE: \\(NTSTATUS\\) 0x(\\h{8}) - (.+)",
              (cursor, m) ->
                  raise(cursor, m.group(2), m.group(1)).into(cursor.recent(PART, Reach.FAR))),
          Rule.opens(
              "(Unhandled exception|Exception thrown|First-chance exception) at 0x\\h++"
                  + " (?:\\(.*?\\) )?in (.+?): (?:(0x\\h{8}): )?(.+)",
              (cursor, m) ->
                  m.group(1).startsWith("Unhandled")
                          || m.group(3) != null
                          || cursor.stackFollows(Reach.ADJACENT)
                      ? access(
                          raise(cursor, m.group(4), String.valueOf(m.group(3)))
                              .detail(Failure.PROGRAM, m.group(2)),
                          ACCESSED.in(m.group(4)))
                      : null),
          Rule.opens(
              "^(?:Exception thrown|Unhandled exception thrown): ((?:read|write) access violation)",
              (cursor, m) -> raise(cursor, m.group(1), "c0000005")),
          Rule.follows(
              PART,
              Reach.FAR,
              "^(?:PROCESS_NAME|(FAILURE_BUCKET_ID)):\\s++(.+)",
              (_, m, _) ->
                  Fragment.continuation()
                      .detail(m.group(1) == null ? Failure.PROGRAM : "Bucket", m.group(2))),
          Rule.follows(
              PART,
              Reach.FAR,
              "^(?:STACK_TEXT:|#? *+(?:Child-SP|ChildEBP) ++RetAddr.*|#? *+(?:RetAddr .*)?Call"
                  + " Site)$",
              (_, _, event) -> Fragment.continuation().claimsStack(event, "Backtrace")),
          Rule.follows(PART, Reach.FAR, ACCESS, (_, m, _) -> access(Fragment.continuation(), m)));

  private WindowsDebuggers() {}

  /** One exception is shown at its first chance, at its second, and in the analysis. */
  private static Fragment raise(LineCursor cursor, String description, String code) {
    String name = Signals.in(code);
    Event event = cursor.recent(PART, Reach.FAR);
    boolean again =
        event != null
            && !event.hasStack()
            && (name == null || name.equals(event.detail(Failure.SIGNAL)));
    return Fragment.notice(Kind.CRASH, PART)
        .into(again ? event : null)
        .signal(name)
        .outcome(description);
  }

  /** WinDbg names the place where it stopped above the instruction there. */
  private static Fragment withStop(LineCursor cursor, Fragment exception) {
    Event shown = cursor.recent(STOPPED, Reach.FAR);
    for (int below = 1;
        below <= Reach.ADJACENT.lines && (shown == null || shown.hasStack());
        below++) {
      String place = STOP.group(cursor.text(below));
      FrameLine stop = place == null ? null : FrameReader.read(place);
      if (stop != null) {
        Frame frame = stop.frame().toBuilder().span(cursor.span(below)).build();
        return exception
            .stack("", true, FrameFormat.WINDOWS, List.of(frame))
            .part(STOPPED)
            .line(below);
      }
    }
    return exception;
  }

  private static Fragment access(Fragment line, @Nullable MatchResult access) {
    String verb = access == null ? null : access.group(access.group(1) != null ? 1 : 2);
    return access == null || verb == null
        ? line
        : line.detail(Failure.ACCESS, verb.endsWith("t") ? verb + "e" : verb)
            .faultAddress(access.group(3));
  }
}
