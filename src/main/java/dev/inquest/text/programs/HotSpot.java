package dev.inquest.text.programs;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** The JVM's hs_err files, and their head as it is printed to the console. */
public final class HotSpot implements Dialect {
  private static final String PART = "hotspot";
  private static final Shape SIGNAL =
      Shape.of("^[# ]*+((?:SIG|EXCEPTION_)\\w++) \\(0x\\h++\\) at pc=");
  private static final Shape INTERNAL =
      Shape.of("^#?\\s*+(Internal Error|Out of Memory Error) \\((?:(\\S+):(\\d++)|\\w++)\\), pid=");
  private static final Shape RUNTIME = Shape.of("^#? ?JRE version: (.+)");
  private static final Shape FRAMES = Shape.of("^(Native|Java) frames: \\(J=");
  private static final Shape ADDRESS =
      Shape.of("^siginfo:.*(?:si_addr[:=] ?|(?:reading|writing) address )(0x\\h++)");

  @Override
  public List<String> anchors() {
    return List.of("Problematic frame", "Native frames: ", "Internal Error (");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = SIGNAL.in(text)) != null) {
      Event event = cursor.notice(Kind.CRASH, PART);
      event.outcome = m.group(1);
      event.signal(Signals.in(m.group(1)));
      event.detail(Failure.PROGRAM, "java");
    } else if ((m = INTERNAL.in(text)) != null) {
      Event event = cursor.begin(Kind.CRASH, PART);
      String below = cursor.text(1).startsWith("# ") ? cursor.text(1).substring(1).strip() : "";
      event.message = below.isEmpty() ? m.group(1) : m.group(1) + ": " + below;
      event.location = m.group(2) == null ? null : Numbers.location(m.group(2), m.group(3), null);
    } else if ((m = FRAMES.in(text)) != null) {
      Event event = cursor.recent(PART, Cursor.FAR);
      if (event == null || event.has(m.group(1))) {
        event = cursor.begin(Kind.CRASH, PART);
      }
      boolean first = !event.has("Native");
      cursor.announce(cursor.take(event, m.group(1)), m.group(1) + " frames", first);
    } else {
      Event event = cursor.recent(PART, Cursor.NEAR);
      if (event != null && (m = RUNTIME.in(text)) != null) {
        cursor.take(event, "runtime").detail("Runtime", m.group(1));
      } else if (event != null && (m = ADDRESS.in(text)) != null) {
        cursor.take(event, "siginfo").faultAddress(Numbers.hex(m.group(1)));
      } else if (event != null && text.endsWith("Problematic frame:")) {
        cursor.announce(cursor.take(event, "problematic frame"), "", true);
      }
    }
  }
}
