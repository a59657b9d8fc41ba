package dev.inquest.text.event;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Span;
import dev.inquest.model.Tool;
import dev.inquest.text.clean.Line;
import dev.inquest.text.frames.FrameLine.Certainty;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A dialect's view of the text: the line being read, those around it, and the events so far.
 * Distances are in lines, and negative ones look back.
 *
 * <p>A crash is told in parts, often by several programs: the cause, notices that it is dying, the
 * stack, and the word of whoever ran it. Each part joins the event before it if that still lacks
 * it.
 */
public final class Cursor {
  /** How far apart the parts of one crash may be, with other output between them. */
  public static final int NEAR = 30;

  /** How far apart they may be when someone has pasted them one by one. */
  public static final int FAR = 200;

  final List<Line> lines;
  final BitSet taken = new BitSet();
  final List<Event> events = new ArrayList<>();
  final Map<String, List<Tool>> mentioned = new HashMap<>();
  int at;
  @Nullable Announcement announced;

  private final String input;
  private final Map<String, Event> latest = new HashMap<>();
  private final Map<String, Integer> lineOfPart = new HashMap<>();
  private @Nullable Event lastCrash;

  record Announcement(Event event, String title, boolean crashed, int line) {}

  Cursor(String input, List<Line> lines) {
    this.input = input;
    this.lines = lines;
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

  /** Whether that line has something on it and is no event's yet. */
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

  /** Keeps everything else from reading a line that is part of no event. */
  public void passOver(int distance) {
    taken.set(at + distance);
  }

  public void take(Event event) {
    take(event, 0);
  }

  /** Makes a line part of an event, so that nothing else reads it. */
  public void take(Event event, int distance) {
    taken.set(at + distance);
    event.span = event.span.union(span(distance));
    event.firstLine = Math.min(event.firstLine, at + distance);
    event.lastLine = Math.max(event.lastLine, at + distance);
  }

  /** Takes the line as the given part of the event. */
  public Event take(Event event, String part) {
    take(event, 0);
    event.parts.add(part);
    latest.put(part, event);
    lineOfPart.put(part, at);
    return event;
  }

  /** Takes the line as the start of a new event. */
  public Event begin(Kind kind, String part) {
    var event = new Event(kind, span(0), at);
    events.add(event);
    if (!event.isLink()) {
      lastCrash = event;
      announced = null;
    }
    return take(event, part);
  }

  /** Takes a line that says why a program is stopping. Only a notice can have come before it. */
  public Event cause(Kind kind, String message) {
    Event event = crash(3);
    if (event == null || event.message != null || event.hasStack() || event.has(Remarks.SHELL)) {
      event = begin(kind, "cause");
    }
    event.message = message;
    return joined(event, kind, "cause");
  }

  /** Takes a line that comes between a cause, if there was one, and the stack. */
  public Event notice(Kind kind, String part) {
    Event event = crash(NEAR);
    if (event == null
        || event.has(part)
        || event.hasStack()
        || event.has(Remarks.SHELL)
        || event.kind == Kind.SANITIZER) {
      event = begin(kind, part);
    }
    return joined(event, kind, part);
  }

  /**
   * Takes a line that tells of a signal. A program that has given its reason for stopping, and
   * maybe its stack, then raises one; the handler's stack is a second view of that same event.
   */
  public Event signalled(Kind kind, String part, @Nullable String signal) {
    Event event = crash(10);
    boolean raised =
        event != null
            && (event.message != null || event.kind == Kind.COMPILER_CRASH)
            && event.kind != Kind.SANITIZER
            && !event.has(part)
            && !event.has(Remarks.SHELL)
            && (linesSince(event) <= 4 || (signal != null && Signals.isRaised(signal)));
    event = event != null && raised ? take(event, part) : notice(kind, part);
    event.signal(signal);
    announce(event, event.hasStack() ? "After the signal" : "", !event.hasStack());
    return event;
  }

  private Event joined(Event event, Kind kind, String part) {
    event.kind = event.kind == Kind.CRASH ? kind : event.kind;
    event.hearsay = false;
    return take(event, part);
  }

  /** Takes a line in which a driver, shell or build tool says that a program died. */
  public Event aftermath(Kind kind, String part, @Nullable String signal) {
    Event event = crash(NEAR);
    String known = event == null ? null : event.detail(Failure.SIGNAL);
    boolean other = signal != null && known != null && !signal.equals(known);
    // A handler often ends the program with another signal than the one that it caught.
    if (event == null || event.has(part) || (other && linesSince(event) > 3)) {
      event = begin(kind, part);
      event.hearsay = true;
    }
    event.signal(signal);
    return take(event, part);
  }

  /** The last event that is not a failed link, if its last line is that close. */
  public @Nullable Event crash(int distance) {
    return within(lastCrash, distance);
  }

  /** The last event with the part, if its last line is that close. */
  public @Nullable Event recent(String part, int distance) {
    return within(latest.get(part), distance);
  }

  private @Nullable Event within(@Nullable Event event, int distance) {
    return event != null && at - event.lastLine <= distance ? event : null;
  }

  /** How many lines lie between the event's last and this one. */
  public int linesSince(Event event) {
    return at - event.lastLine - 1;
  }

  /** How many lines lie between the last that was such a part and this one. */
  public int linesSince(String part) {
    return at - lineOfPart.getOrDefault(part, Integer.MIN_VALUE / 2) - 1;
  }

  /** Says that the next stack is the event's. */
  public void announce(Event event, String title, boolean crashed) {
    announced = new Announcement(event, title, crashed, at);
  }

  public void announceNothing() {
    announced = null;
  }

  /** Takes the line into an event that is not reported, for a stack that is no failure. */
  public Event aside() {
    var event = new Event(Kind.CRASH, span(0), at);
    take(event);
    return event;
  }

  /** Takes the line as an event that stands alone, and is reported only if there is no other. */
  public Event minor() {
    Event event = aside();
    event.minor = true;
    events.add(event);
    return event;
  }

  public boolean isFrame(int distance) {
    return FrameText.at(this, distance) != null;
  }

  /** Whether that line, or the next if it is blank, can be the first frame of a stack. */
  public boolean startsStack(int distance) {
    FrameText frame = FrameText.at(this, line(distance).isBlank() ? distance + 1 : distance);
    return frame != null && frame.line().number() <= 0;
  }

  /** Whether a frame comes within so many lines, blank ones aside. */
  public boolean stackFollows(int within) {
    for (int distance = 1, left = within; left > 0 && distance <= 2 * within; distance++) {
      FrameText frame = FrameText.at(this, distance);
      if (frame != null && (frame.line().certainty() != Certainty.FAINT || isFrame(distance + 1))) {
        return true;
      }
      left -= line(distance).isBlank() ? 0 : 1;
    }
    return false;
  }

  /** Notes a version that is given apart from any crash. The line is left for others to read. */
  public void mention(Tool tool) {
    List<Tool> known = mentioned.computeIfAbsent(tool.name(), _ -> new ArrayList<>());
    if (known.isEmpty() || (known.size() == 1 && !tool.equals(known.getFirst()))) {
      known.add(tool);
    }
  }
}
