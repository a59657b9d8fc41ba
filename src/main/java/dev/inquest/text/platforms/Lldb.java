package dev.inquest.text.platforms;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** An lldb session, and the one line of it that Xcode shows beside the source. */
public final class Lldb {
  private static final String PART = "lldb";
  private static final String THREAD = "^(\\* )?(thread #(\\d++)\\b.*?)";
  private static final Regex ADDRESS = Regex.of("address(?:=|: )(0x\\h++)");
  private static final Regex HARMLESS =
      Regex.of("^(?:breakpoint|step|instruction step|trace|exec|signal SIG(?:STOP|INT)|$)");
  private static final Regex EXCEPTION = Regex.of("^(EXC_[A-Z_]++)");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(THREAD + ",? stop reason = (.+)", Lldb::thread),
          Rule.reads(THREAD + "()$", Lldb::thread),
          Rule.opens(
              "(?:^|\\s)Thread \\d++: (EXC_[A-Z_]++ \\(code=.*|signal SIG\\w++|Fatal error: .*)",
              (_, m) -> stopped(Fragment.notice(Kind.CRASH, "xcode"), m.group(1))));

  private Lldb() {}

  private static @Nullable Fragment thread(LineCursor cursor, MatchResult thread) {
    String reason = thread.group(4);
    boolean current = thread.group(1) != null;
    boolean fatal = !HARMLESS.isIn(reason);
    if (!fatal && !cursor.startsStack(1)) {
      return null;
    }
    String part = "lldb thread " + thread.group(3);
    Event event = cursor.recent(PART, Reach.FAR);
    boolean continues =
        event != null
            && event == cursor.crash(Reach.FAR)
            && !(fatal && current && event.outcome() != null && !reason.equals(event.outcome()))
            && !(event.has(part)
                && event.hasStack()
                && cursor.linesSince(event) > Reach.ADJACENT.lines);
    Fragment line =
        Fragment.notice(Kind.CRASH, PART)
            .into(continues ? event : null)
            .part(cursor.startsStack(1) && cursor.isFrame(2) ? part : PART)
            .claimsStack(thread.group(2), current);
    return !fatal ? line : stopped(current ? line.overriding() : line, reason);
  }

  private static Fragment stopped(Fragment line, String reason) {
    return line.outcome(reason).signal(EXCEPTION.group(reason)).faultAddress(ADDRESS.group(reason));
  }
}
