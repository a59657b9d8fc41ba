package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.frames.Layout;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** GLib's failed checks. A program usually lives on after one, and logs are full of them. */
public final class Glib implements Dialect {
  private static final Shape CHECK =
      Shape.of(
          "(?:^\"?|: )(?:\\(++([^\\s:()]++):(\\d++)\\)++: ?)?(?:(\\w++): )?(assertion [`'].*'"
              + " failed|assertion failed: \\(.*\\)|runtime check failed: \\(.*\\))\\.?\"?$");
  private static final Shape REACHED =
      Shape.of("\\bfile (\\S+): line (\\d++) \\((\\w++)\\): (should not be reached)");

  @Override
  public List<String> anchors() {
    return List.of();
  }

  @Override
  public void read(Cursor cursor) {
    MatchResult m = CHECK.in(cursor.text());
    m = m != null ? m : REACHED.in(cursor.text());
    if (m == null || (m.group(1) == null && m.group(3) == null)) {
      return;
    }
    Event event = cursor.stackFollows(4) ? cursor.cause(Kind.CRASH, m.group(4)) : cursor.minor();
    event.message = m.group(4);
    event.minor = true;
    event.location = m.group(1) == null ? null : Numbers.location(m.group(1), m.group(2), null);
    if (m.group(3) != null) {
      Frame frame =
          FrameReader.named(m.group(3)).location(event.location).span(cursor.span(0)).build();
      event.addStack("", true, Layout.LOOSE, List.of(frame));
    }
  }
}
