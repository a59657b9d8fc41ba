package dev.inquest.text.event;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Span;
import dev.inquest.text.clean.Line;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A dialect's view of the text: the line being read, those around it, and the events so far.
 * Distances are in lines, and negative ones look back.
 */
public final class LineCursor {
  /** Part: every event but a failed link has it. */
  public static final String CRASH = "crash";

  final List<Line> lines;
  final BitSet taken = new BitSet();
  final Map<String, Event> latest = new HashMap<>();
  final Map<String, Integer> lineOfPart = new HashMap<>();
  int at;

  private final String input;
  private final BitSet tried = new BitSet();
  private final @Nullable FrameText[] frames;

  LineCursor(String input, List<Line> lines) {
    this.input = input;
    this.lines = lines;
    this.frames = new FrameText[lines.size()];
  }

  public String text() {
    return lines.get(at).text();
  }

  /** A blank line past either end. */
  public Line line(int distance) {
    int index = at + distance;
    return index < 0 || index >= lines.size() ? Line.BLANK : lines.get(index);
  }

  public String text(int distance) {
    return line(distance).text();
  }

  /** True if that line is not blank, and no event has consumed it. */
  public boolean isFree(int distance) {
    return !line(distance).isBlank() && !taken.get(at + distance);
  }

  public Span span(int distance) {
    return spanOf(line(distance));
  }

  Span spanOf(Line line) {
    return new Span(input, line.start(), line.end());
  }

  public Excerpt excerpt(int distance) {
    return new Excerpt(text(distance), span(distance));
  }

  /** The last event that is not a failed link, if it is within reach. */
  public @Nullable Event crash(Reach reach) {
    return recent(CRASH, reach);
  }

  /** The last event with the part, if it is within reach. */
  public @Nullable Event recent(String part, Reach reach) {
    Event event = latest.get(part);
    return event != null && isWithin(event, reach) ? event : null;
  }

  public boolean isWithin(Event event, Reach reach) {
    return at - event.lastLine <= reach.lines;
  }

  /** How many lines lie between the event's last and this one. */
  public int linesSince(Event event) {
    return at - event.lastLine - 1;
  }

  /** How many lines lie between the last line with that part and this one. */
  public int linesSince(String part) {
    return at - lineOfPart.getOrDefault(part, Integer.MIN_VALUE / 2) - 1;
  }

  @Nullable FrameText frame(int distance) {
    if (!isFree(distance)) {
      return null;
    }
    if (!tried.get(at + distance)) {
      tried.set(at + distance);
      frames[at + distance] = FrameText.at(this, distance);
    }
    return frames[at + distance];
  }

  public boolean isFrame(int distance) {
    return frame(distance) != null;
  }

  /** Whether that line, or the next if it is blank, can be the first frame of a stack. */
  public boolean startsStack(int distance) {
    FrameText frame = frame(line(distance).isBlank() ? distance + 1 : distance);
    return frame != null && frame.line().number() <= 0;
  }

  /** Whether a frame comes within reach, blank lines aside. */
  public boolean stackFollows(Reach reach) {
    for (int distance = 1, left = reach.lines;
        left > 0 && distance <= 2 * reach.lines;
        distance++) {
      FrameText frame = frame(distance);
      if (frame != null
          && (!frame.line().isWeak() || isFrame(distance + 1) || isFrame(distance + 2))) {
        return true;
      }
      left -= line(distance).isBlank() ? 0 : 1;
    }
    return false;
  }
}
