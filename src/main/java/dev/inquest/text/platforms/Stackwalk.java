package dev.inquest.text.platforms;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;

/** The head of what Breakpad's {@code minidump_stackwalk} prints. */
public final class Stackwalk implements Dialect {
  private static final Shape REASON = Shape.of("^Crash reason:\\s++((?:SIG|EXC|0x).*)");
  private static final Shape ADDRESS = Shape.of("^Crash address:\\s++(0x\\h++)");

  @Override
  public List<String> anchors() {
    return List.of("Crash reason: ");
  }

  @Override
  public void read(Cursor cursor) {
    String reason = REASON.group(cursor.text());
    if (reason != null) {
      Event event = cursor.notice(Kind.CRASH, "stackwalk");
      event.outcome = reason;
      event.signal(Signals.in(reason));
      event.faultAddress(Numbers.hex(ADDRESS.group(cursor.text(1))));
    }
  }
}
