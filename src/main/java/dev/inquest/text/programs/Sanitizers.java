package dev.inquest.text.programs;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** The reports of ASan, LSan, MSan, TSan, UBSan and libFuzzer. Each is one failure. */
public final class Sanitizers {
  private static final String PART = "sanitizer";
  private static final String SUMMED_UP = "summary";
  private static final Regex GLOBAL = Regex.of("^\\[1\\] size=\\d++ ('.*') ");
  private static final Regex SIGNAL =
      Regex.of("^(SEGV|ABRT|BUS|ILL|FPE|TRAP|breakpoint|access-violation|deadly signal)\\b");
  private static final Regex PROCESS_STATE =
      Regex.of(" (?:at pc 0x|\\(pc\\b|\\(pid=|in thread T).*");
  private static final Regex ADDRESS = Regex.of(" on (?:unknown )?address (0x\\h++)");

  private static final Regex TITLE_END =
      Regex.of(
          "(?:here|:\\s*+$|by thread .*|by main thread.*|created .*|from|sleep|at|in"
              + " frame|:\\d++|allocation.*|function '.*'):?$");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^SUMMARY: (\\w+Sanitizer|libFuzzer): (.+?)(?: (\\S+?):(\\d++)(?::(\\d++))?(?: in"
                  + " .*)?| \\((?:[/A-Z]|\\S+\\+0x).*| in \\S++)?$",
              Sanitizers::summary),
          Rule.opens(
              "(?:ERROR|FATAL|WARNING(?=: ?\\w++:)): ?(\\w+Sanitizer|libFuzzer):? (.+)",
              Sanitizers::error),
          Rule.opens(
              "^(AddressSanitizer): ([\\w-]++ on (?:unknown )?address 0x.+)", Sanitizers::error),
          Rule.opens(
              "(\\w+Sanitizer):? CHECK failed: (\\S+):(\\d++) \"(.*)\"",
              (_, m) ->
                  start(m.group(1), m.group(1) + ": CHECK failed: " + m.group(4))
                      .location(m.group(2), m.group(3), null)
                      .claimsStack("", true)),
          Rule.opens(
              "(?:^|\\s)((?:[A-Za-z]:)?[^\\s:]++):(\\d++)(?::(\\d++))?: runtime error: (.+)",
              (_, m) ->
                  start("UndefinedBehaviorSanitizer", m.group(4))
                      .location(m.group(1), m.group(2), m.group(3))),
          Rule.reads(
              "^(?:(?:Atomic )?(READ|WRITE|[Rr]ead|[Ww]rite) of size \\d++ at |The signal is caused"
                  + " by a (READ|WRITE)|(?:Direct|Indirect) leak of \\d++ byte)",
              Sanitizers::access),
          Rule.any(Sanitizers::stackTitle),
          Rule.reads(
              "^(?:Mutex M\\d++ .*(?:acquired|created)|Thread T\\d++ .*created by|Previous"
                  + " (?:atomic )?(?:read|write) of size|(?:freed|(?:previously )?allocated) by"
                  + " thread T).*:$",
              (cursor, _) -> further(cursor)),
          Rule.follows(
              PART,
              Reach.NEAR,
              "^(?:Address )?0x\\h++ is located |^Location is ",
              (cursor, _, event) ->
                  isOpen(cursor, event)
                      ? Fragment.continuation().detail("Memory", cursor.text())
                      : null),
          Rule.follows(
              PART,
              Reach.NEAR,
              "^(?:Shadow byte|(?:=>)?0x\\h++:(?:[ \\[\\]]\\h\\h){8}|[A-Z][\\w ]++: ++(?:\\h\\h"
                  + " ?)++$|ABORTING|Hint: |HINT: |\\w+Sanitizer can not)",
              (_, _, _) -> Fragment.continuation()));

  private Sanitizers() {}

  private static Fragment start(String sanitizer, String message) {
    return Fragment.start(Kind.SANITIZER, PART).message(message).detail("Sanitizer", sanitizer);
  }

  private static Fragment error(LineCursor cursor, MatchResult m) {
    String description = m.group(2);
    String global = description.startsWith("odr-violation") ? GLOBAL.group(cursor.text(1)) : null;
    String message =
        m.group(1)
            + ": "
            + (global == null
                ? PROCESS_STATE.remove(description)
                : "odr-violation: global " + global);
    String name = SIGNAL.group(description);
    boolean faulted = name == null || name.equals("SEGV") || name.equals("access-violation");
    return (name == null
            ? start(m.group(1), message).claimsStack("", true)
            : Fragment.signalled(Kind.SANITIZER, PART, Signals.in(name + " SIG" + name))
                .message(message)
                .detail("Sanitizer", m.group(1)))
        .faultAddress(faulted ? ADDRESS.group(description) : null);
  }

  private static Fragment summary(LineCursor cursor, MatchResult m) {
    Event event = cursor.crash(Reach.FAR);
    boolean ends =
        event != null
            && !event.has(SUMMED_UP)
            && (event.has(PART)
                || (event.message() == null
                    && event.hasStack()
                    && cursor.isWithin(event, Reach.CLOSE)));
    Fragment summary =
        event != null && ends
            ? Fragment.start(event.message() == null ? Kind.SANITIZER : Kind.CRASH, SUMMED_UP)
                .into(event)
            : Fragment.start(Kind.SANITIZER, PART)
                .part(SUMMED_UP)
                .secondHand()
                .location(m.group(3), m.group(4), m.group(5));
    return summary.outcome(m.group(1) + ": " + m.group(2)).detail("Sanitizer", m.group(1));
  }

  private static boolean isOpen(LineCursor cursor, @Nullable Event event) {
    return event != null && !event.has(SUMMED_UP) && cursor.crash(Reach.FAR) == event;
  }

  /** The title of another stack of the open report, such as "freed by thread T0 here:". */
  private static @Nullable Fragment stackTitle(LineCursor cursor) {
    Event event = cursor.recent(PART, Reach.FAR);
    return event != null
            && (isOpen(cursor, event)
                || (cursor.text().endsWith(" here:") && cursor.linesSince(event) <= 1))
            && cursor.startsStack(1)
            && TITLE_END.isIn(cursor.text())
        ? title(cursor, Fragment.continuation(), event)
        : null;
  }

  private static Fragment title(LineCursor cursor, Fragment line, @Nullable Event event) {
    return line.into(event)
        .claimsStack(cursor.text().replaceFirst(":$", ""), event == null || !event.hasStack());
  }

  /** An access or a leak, which is the first line of a report whose head was cut off. */
  private static @Nullable Fragment access(LineCursor cursor, MatchResult m) {
    Event event = cursor.recent(PART, Reach.FAR);
    String verb = m.group(m.group(1) != null ? 1 : 2);
    Fragment line =
        isOpen(cursor, event)
            ? Fragment.continuation().into(event)
            : Fragment.start(Kind.SANITIZER, PART)
                .outcome(verb == null ? "LeakSanitizer: detected memory leaks" : cursor.text());
    line.detail(Failure.ACCESS, verb == null ? null : verb.toLowerCase(Locale.ROOT));
    return cursor.startsStack(1)
        ? title(cursor, line, isOpen(cursor, event) ? event : null)
        : isOpen(cursor, event) ? line : null;
  }

  /** The title of a further stack of a report whose head was cut off. */
  private static @Nullable Fragment further(LineCursor cursor) {
    Event above = cursor.crash(Reach.ADJACENT);
    boolean headless =
        above != null
            && above.kind() == Kind.CRASH
            && above.message() == null
            && above.outcome() == null;
    return cursor.startsStack(1)
        ? title(cursor, Fragment.start(Kind.SANITIZER, PART), headless ? above : null)
        : null;
  }
}
