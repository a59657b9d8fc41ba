package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** The Swift runtime's backtracer. */
public final class SwiftRuntime implements Dialect {
  private static final String PART = "swift crash";
  private static final Shape SIGNAL = Shape.of("^\\*\\*\\* (Signal \\d++): Backtracing from");
  private static final Shape CRASHED =
      Shape.of(
          "^(?:\\S++ )?(?:Program crashed: |(?=Swift runtime failure: ))(.+?)(?: at (0x\\h++))?(?:"
              + " \\*\\*\\*)?$");
  private static final Shape IMAGE =
      Shape.of("^(0x\\h++)[\u2013-](0x\\h++) ++(?:(\\h++)|<no build ID>) ++\\S++ ++(.+)");

  @Override
  public List<String> anchors() {
    return List.of("Program crashed: ", "Swift runtime failure");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = SIGNAL.in(text)) != null) {
      cursor.signalled(Kind.CRASH, "swift signal", Signals.in(m.group(1)));
    } else if ((m = CRASHED.in(text)) != null) {
      Event signalled = cursor.recent("swift signal", 3);
      Event event =
          signalled != null ? cursor.take(signalled, PART) : cursor.notice(Kind.CRASH, PART);
      event.outcome = m.group(1);
      event.faultAddress(m.group(1).contains("pointer") ? Numbers.hex(m.group(2)) : null);
    } else {
      Event event = cursor.recent(PART, Cursor.FAR);
      if (event != null && (m = IMAGE.in(text)) != null) {
        Long base = Numbers.hex(m.group(1));
        Long end = Numbers.hex(m.group(2));
        Long size = base == null || end == null ? null : end - base;
        event.module(new LoadedModule(m.group(4), base, size, m.group(3), null, null));
        cursor.take(event);
      }
    }
  }
}
