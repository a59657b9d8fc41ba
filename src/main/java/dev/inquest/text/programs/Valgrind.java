package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Valgrind's errors. Each is a line of its own above a stack, and more stacks may explain it. */
public final class Valgrind {
  private static final String PART = "valgrind";
  private static final Regex FIRST_FRAME = Regex.of("^(?:at|by) 0x\\h++: ");
  private static final Regex START = Regex.of("^(?:[A-Z][a-z]|[\\d,]++ (?:\\(.*\\) )?bytes in)");
  private static final Regex LEAK_RECORD = Regex.of(" in loss record [\\d,]++ of [\\d,]++$");
  private static final Regex ADDRESS = Regex.of("(?:^A| at a)ddress (0x\\h++)");

  public static final List<Rule> RULES =
      List.of(
          // It has no message, so it is later merged with the error that has the same stack.
          Rule.opens(
              "^Process terminating with default action of (signal .*)",
              (_, m) ->
                  Fragment.notice(Kind.SANITIZER, PART)
                      .outcome("Process terminating with " + m.group(1))
                      .claimsStack("", true)),
          Rule.follows(
              PART,
              Reach.ADJACENT,
              "^(?:Address 0x|Block was alloc'd|Uninitialised value was (?:created|stored)|This"
                  + " conflicts with|Lock at 0x|Other segment (?:start|end)|Locks held: |Thread"
                  + " #\\d++ was created|Access not within|Bad permissions|General"
                  + " Protection|Illegal opcode|Integer divide)",
              (cursor, _, event) -> explanation(cursor, event)),
          Rule.reads(
              "still reachable in loss record|^Thread #\\d++ was created",
              (cursor, _) -> Fragment.ignored().claimsStack(cursor.text(), false)),
          Rule.any(Valgrind::error));

  private Valgrind() {}

  private static boolean isFrame(String text) {
    return text.startsWith(" 0x", 2) && FIRST_FRAME.isIn(text);
  }

  private static Fragment explanation(LineCursor cursor, Event event) {
    Fragment line = Fragment.continuation().faultAddress(ADDRESS.group(cursor.text()));
    return isFrame(cursor.text(1)) && event.hasStack()
        ? line.claimsStack(cursor.text(), false)
        : line;
  }

  private static @Nullable Fragment error(LineCursor cursor) {
    String below = cursor.text(cursor.text(1).startsWith("Locks held: ") ? 2 : 1);
    if (!isFrame(below)
        || (below.startsWith("by") && cursor.recent(PART, Reach.ADJACENT) != null)) {
      return null;
    }
    boolean wrapped =
        !START.isIn(cursor.text()) && cursor.isFree(-1) && START.isIn(cursor.text(-1));
    return Fragment.start(Kind.SANITIZER, PART)
        .message(
            LEAK_RECORD.remove(wrapped ? cursor.text(-1) + " " + cursor.text() : cursor.text()))
        .line(wrapped ? -1 : 0)
        .detail("Sanitizer", "Valgrind")
        .claimsStack("", true);
  }
}
