package dev.inquest.text.platforms;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Lines around a stack that many tools print alike: thread and stack headings, the program counter,
 * registers.
 */
public final class StackHeadings {
  private static final String THREADS = "threads";
  private static final String PAIR = "([A-Za-z]\\w{1,5}+)(?: ?[:=] *+| ++)((?:0x)?\\h{8,16}+)";
  private static final Regex REGISTER = Regex.of(PAIR);
  private static final Regex CRASHED = Regex.of("[Cc]rashed(?::|\\)|$)|^# |^Current thread");
  private static final Regex FIRST_CRASHED = Regex.of("^(?:Stack trace of|TID|goroutine)");

  public static final List<Rule> RULES =
      List.of(
          Rule.reads(
              "^Thread (\\d[\\d.]*+)(?: \\((?:Thread|LWP|process|crashed).*| \".*| [Cc]rashed.*|"
                  + " ?::? .*|:| Queue.*| .*\\(crashed\\).*)?$|^(?:Stack trace of thread|TID|Call"
                  + " Stack for Thread) (\\d++):|^[.#]? *+(\\d++) ++Id: \\h++\\.\\h++"
                  + " Suspend|^\".*\" (?:daemon )?(?:prio=\\d++ tid|sysTid)=(\\d++)|^goroutine"
                  + " (\\d++) .*\\]:$|^(?:Current t|T)hread (0x\\h++) .*\\(most recent call"
                  + " first\\):",
              StackHeadings::thread),
          Rule.follows(
              LineCursor.CRASH,
              Reach.NEAR,
              "^(?:PC: (?=@)|[RE]?IP: (?:\\h{4}:)?|PC is at |pc : |NIP \\S++ )(.*[a-zA-Z(].*)",
              StackHeadings::programCounter),
          Rule.follows(
              LineCursor.CRASH,
              Reach.NEAR,
              "(?i)^\\W*+(?:[\\w'-]++ ){0,4}?(?:back ?trace|stack ?trace|call"
                  + " (?:trace|stack)|stack)\\b[^:]{0,50}+:?\\W*+$",
              (cursor, _, event) ->
                  !event.hasStack()
                          && event.kind() == Kind.CRASH
                          && cursor.stackFollows(Reach.ADJACENT)
                      ? Fragment.continuation().claimsStack("", true)
                      : null),
          Rule.follows(
              LineCursor.CRASH,
              Reach.CLOSE,
              "^(?:" + PAIR + "(?:,? ++|$)){2,6}+$",
              (cursor, _, _) -> isRowOfStack(cursor) ? null : registers(cursor.text())));

  private StackHeadings() {}

  private static @Nullable Fragment thread(LineCursor cursor, MatchResult heading) {
    if (!cursor.stackFollows(Reach.ADJACENT) && !cursor.isFrame(1)) {
      return null;
    }
    int group = 1;
    while (heading.group(group) == null) {
      group++;
    }
    String thread = heading.group(group);
    String text = cursor.text();
    Event event = cursor.crash(Reach.FAR);
    event =
        event == null || event.has("thread " + thread) || !continues(cursor, event) ? null : event;
    boolean crashed =
        CRASHED.isIn(text)
            || (event != null && thread.equals(event.crashedThread()))
            || (FIRST_CRASHED.isIn(text) && (event == null || !event.hasStack()));
    return Fragment.start(Kind.CRASH, THREADS)
        .into(event)
        .part("thread " + thread)
        .claimsStack(text.replaceFirst(":++$", ""), crashed);
  }

  private static boolean continues(LineCursor cursor, Event event) {
    if (!event.hasStack()) {
      return event.kind() != Kind.SANITIZER;
    }
    for (int at = -cursor.linesSince(event); at < 0; at++) {
      if (cursor.text(at).startsWith("$ ") || cursor.text(at).startsWith("PID ")) {
        return false;
      }
    }
    return event.has(THREADS)
        || event.crashedThread() != null
        || cursor.isWithin(event, Reach.CLOSE);
  }

  private static @Nullable Fragment programCounter(LineCursor cursor, MatchResult m, Event event) {
    FrameLine stop = event.hasStack() ? null : FrameReader.read(m.group(1));
    if (stop == null || stop.frame().function() == null || stop.isWeak()) {
      return null;
    }
    return event.has("pc")
        ? Fragment.continuation()
        : Fragment.continuation()
            .part("pc")
            .programCounter(stop.frame().toBuilder().span(cursor.span(0)).build());
  }

  /**
   * libunwind's {@code ip = …, sp = …} comes once for each frame; a register dump names each
   * register once.
   */
  private static boolean isRowOfStack(LineCursor cursor) {
    return cursor.isFrame(0)
        && cursor.isFrame(1)
        && cursor.text().regionMatches(0, cursor.text(1), 0, "ip =".length());
  }

  private static Fragment registers(String row) {
    Fragment registers = Fragment.continuation();
    REGISTER
        .all(row)
        .forEach(
            m -> registers.register(m.group(1).toLowerCase(Locale.ROOT), Numbers.hex(m.group(2))));
    return registers;
  }
}
