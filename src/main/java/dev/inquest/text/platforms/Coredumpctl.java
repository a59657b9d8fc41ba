package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** systemd-coredump's journal entry, and the fields that coredumpctl prints above it. */
public final class Coredumpctl implements Dialect {
  private static final String PART = "coredump";
  private static final Shape DUMPED =
      Shape.of("Process \\d++ \\((.*)\\) of user \\d++ (?:dumped core|terminated abnormally)(.*)");
  private static final Shape SIGNAL = Shape.of("^Signal: \\d++ \\(([A-Z]++)\\)$");
  private static final Shape MODULE =
      Shape.of("^(?:Found m|M)odule (\\S++) (?:with build-id:? (\\h++)|from |without build-id)");

  @Override
  public List<String> anchors() {
    return List.of("dumped core", "trace of thread ");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = SIGNAL.in(text)) != null) {
      Event event = cursor.notice(Kind.CRASH, "coredump signal");
      event.outcome = "SIG" + m.group(1);
      event.signal(event.outcome);
    } else if ((m = DUMPED.in(text)) != null) {
      // Newer versions say first that it died, and then that it dumped core.
      Event event =
          cursor.notice(Kind.CRASH, text.contains("dumped core") ? PART : "coredump notice");
      event.detail(Failure.PROGRAM, m.group(1));
      event.signal(Signals.in(m.group(2)));
      event.outcome = event.outcome == null ? m.group(1) + " dumped core" : event.outcome;
    } else {
      Event event = cursor.recent(PART, Cursor.NEAR);
      if (event != null && (m = MODULE.in(text)) != null) {
        cursor.take(event);
        if (m.group(2) != null) {
          event.module(new LoadedModule(m.group(1), null, null, m.group(2), null, null));
        }
      }
    }
  }
}
