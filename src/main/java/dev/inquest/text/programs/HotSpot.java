package dev.inquest.text.programs;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import java.util.List;
import java.util.regex.MatchResult;

/** The JVM's hs_err files, and their head as it is printed to the console. */
public final class HotSpot {
  private static final String PART = "hotspot";

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^[# ]*+((?:SIG|EXCEPTION_)\\w++) \\(0x\\h++\\) at pc=",
              (_, m) ->
                  Fragment.notice(Kind.CRASH, PART)
                      .outcome(m.group(1))
                      .detail(Failure.PROGRAM, "java")),
          Rule.opens(
              "^#?\\s*+(Internal Error|Out of Memory Error) \\((?:(\\S+):(\\d++)|\\w++)\\), pid=",
              HotSpot::error),
          Rule.opens("^(Native|Java) frames: \\(J=", HotSpot::frames),
          Rule.follows(
              PART,
              Reach.NEAR,
              "Problematic frame:$",
              (_, _, _) -> Fragment.continuation().claimsStack("", true)));

  private HotSpot() {}

  private static Fragment error(LineCursor cursor, MatchResult m) {
    String below = cursor.text(1).startsWith("# ") ? cursor.text(1).substring(1).strip() : "";
    return Fragment.start(Kind.CRASH, PART)
        .message(below.isEmpty() ? m.group(1) : m.group(1) + ": " + below)
        .location(m.group(2), m.group(3), null);
  }

  private static Fragment frames(LineCursor cursor, MatchResult m) {
    Event event = cursor.recent(PART, Reach.FAR);
    event = event != null && event.has(m.group(1)) ? null : event;
    return Fragment.start(Kind.CRASH, PART)
        .into(event)
        .part(m.group(1))
        .claimsStack(m.group(1) + " frames", event == null || !event.has("Native"));
  }
}
