package dev.inquest.text.event;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Tool;
import dev.inquest.text.event.Fragment.Heading;
import dev.inquest.text.event.Fragment.Role;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.frames.FrameLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins fragments and stacks into events.
 *
 * <p>A crash is printed in parts, often by several programs: the cause, notices such as "Stack
 * dump:", the stack, and the shell's or driver's message. Each part joins the event before it, if
 * that has no such part yet.
 */
final class Assembler {
  /** Part: the event began with a stack, under no header that a dialect knows. */
  static final String HEADLESS = "headless";

  /**
   * Caps the context of a link with thousands of errors, or a stack dump with thousands of entries.
   */
  private static final int MOST_CONTEXT = 200;

  private record Announcement(Event event, Heading heading, int line) {}

  final List<Event> events = new ArrayList<>();
  final Map<String, List<Tool>> toolVersions = new HashMap<>();
  private final LineCursor cursor;
  private final Map<String, Fragment> preambles = new HashMap<>();
  private @Nullable Announcement announced;

  /**
   * The end of the last block that was rejected as a stack, so that its rows are not tried again.
   */
  private int rejectedTo;

  Assembler(LineCursor cursor) {
    this.cursor = cursor;
  }

  /**
   * If {@code mayBegin} is false, a fragment that joins no event starts one only when a stack
   * follows.
   */
  void add(Fragment fragment, boolean mayBegin) {
    if (fragment.role == Role.PREAMBLE) {
      preambles.put(fragment.part, fragment);
    } else if (fragment.role == Role.TOOL_VERSION) {
      addToolVersion(fragment);
    } else {
      Event event = owner(fragment);
      if (event != null) {
        join(event, fragment);
      } else if (fragment.role == Role.IGNORED
          || (fragment.role != Role.CONTINUATION
              && (mayBegin || cursor.stackFollows(Reach.CLOSE)))) {
        join(begin(fragment), fragment);
      }
    }
  }

  private void addToolVersion(Fragment facts) {
    var tool = new Tool(String.valueOf(facts.tool), facts.version, facts.commit, facts.target);
    List<Tool> known = toolVersions.computeIfAbsent(tool.name(), _ -> new ArrayList<>());
    if (known.isEmpty() || (known.size() == 1 && !tool.equals(known.getFirst()))) {
      known.add(tool);
    }
  }

  private @Nullable Event owner(Fragment fragment) {
    Event last = cursor.crash(Reach.NEAR);
    if (fragment.role == Role.CONTINUATION || last == null) {
      return fragment.event;
    }
    String signal = fragment.details.get(Failure.SIGNAL);
    boolean adjacent = cursor.isWithin(last, Reach.ADJACENT);
    boolean open = !last.hasStack() && !last.has(CommonLines.SHELL);
    boolean lacks = open && !last.has(fragment.part) && last.kind != Kind.SANITIZER;
    // A handler often ends the program with another signal than the one that it caught.
    boolean agrees =
        adjacent
            || signal == null
            || signal.equals(last.details.getOrDefault(Failure.SIGNAL, signal));
    boolean joins =
        switch (fragment.role) {
          case CAUSE -> last.message == null && ((adjacent && open) || explains(last));
          case NOTICE -> lacks;
          case SIGNAL -> lacks || raised(last, fragment.part, signal);
          case DEATH ->
              (agrees && (open || !cursor.stackFollows(Reach.CLOSE)))
                  || raised(last, fragment.part, signal);
          case EXIT -> agrees && !last.has(fragment.part);
          default -> false;
        };
    return joins ? last : null;
  }

  /**
   * True if the line at the cursor is the message of the stack just above it, as some programs
   * print the stack first.
   */
  private boolean explains(Event above) {
    return above.has(HEADLESS)
        && above.headline() == null
        && cursor.linesSince(above) <= Reach.ADJACENT.lines
        && !cursor.stackFollows(Reach.CLOSE);
  }

  /**
   * True if the signal is the event's own abort: the program printed its message, perhaps with a
   * stack, and then raised a signal whose handler prints another.
   */
  private boolean raised(Event event, String part, @Nullable String signal) {
    return (event.message != null || event.kind == Kind.COMPILER_CRASH)
        && event.kind != Kind.SANITIZER
        && !event.has(part)
        && !event.has(CommonLines.SHELL)
        && cursor.isWithin(event, Reach.CLOSE)
        && (cursor.linesSince(event) <= Reach.ADJACENT.lines + 1
            || (signal != null && Signals.isRaised(signal)));
  }

  private Event begin(Fragment first) {
    var event = new Event(first.kind, cursor.span(0), cursor.at);
    event.secondHand = first.secondHand || first.role == Role.EXIT;
    event.minor = first.role == Role.MINOR || (event.isLink() && cursor.text().startsWith("# "));
    event.inTitle = first.message != null && cursor.text().startsWith("# ");
    if (first.role != Role.IGNORED) {
      events.add(event);
    }
    if (first.role != Role.IGNORED && !event.minor && !event.isLink()) {
      cursor.latest.put(LineCursor.CRASH, event);
      announced = null;
    }
    return event;
  }

  private void join(Event event, Fragment fragment) {
    Role role = fragment.role;
    boolean secondView = role == Role.SIGNAL && (event.message != null || event.hasStack());
    if (role == Role.EXIT && !event.secondHand) {
      fragment.outcome =
          event.has(HEADLESS) && event.kind == Kind.CRASH && event.outcome == null
              ? fragment.outcome
              : null;
    } else if (role == Role.EXIT) {
      fragment.outcome = event.outcome == null ? fragment.outcome : null;
    } else if (event.secondHand
        && (role == Role.CAUSE || role == Role.NOTICE || role == Role.SIGNAL)) {
      event.secondHand = false;
      event.outcome = null;
    }
    if (fragment.inCompiler || (event.kind == Kind.CRASH && role != Role.EXIT && !secondView)) {
      event.kind = fragment.inCompiler ? Kind.COMPILER_CRASH : fragment.kind;
    }
    if (role == Role.SIGNAL || (role == Role.DEATH && cursor.stackFollows(Reach.CLOSE))) {
      fragment.claimsStack(event, "After the signal");
    }
    merge(event, fragment);
    take(event, 0);
    fragment.lines.forEach(distance -> take(event, distance));
    if (fragment.heading != null || fragment.cancelsStack) {
      announced =
          fragment.heading == null ? null : new Announcement(event, fragment.heading, cursor.at);
    }
  }

  private void merge(Event event, Fragment fragment) {
    event.addFacts(fragment, fragment.overrides);
    event.minor = fragment.minor == null ? event.minor : fragment.minor;
    event.secondHand &= fragment.stacks.isEmpty();
    // Several complaints can be about one instruction.
    boolean again =
        fragment.ir.size() == 1
            && !event.ir.isEmpty()
            && event.ir.getLast().text().equals(fragment.ir.getFirst().text());
    event.ir.addAll(again ? List.of() : fragment.ir);
    event.context.addAll(event.context.size() < MOST_CONTEXT ? fragment.context : List.of());
    event.stacks.addAll(fragment.stacks);
    for (String line : fragment.explanation) {
      event.message =
          event.message == null || event.message.contains(line)
              ? event.message
              : event.message + "\n" + line;
    }
    for (String part : fragment.parts) {
      cursor.latest.put(part, event);
      cursor.lineOfPart.put(part, cursor.at);
      if (preambles.containsKey(part)) {
        event.addFacts(preambles.remove(part), false);
      }
    }
  }

  void take(Event event, int distance) {
    if (!cursor.line(distance).isBlank()) {
      cursor.taken.set(cursor.at + distance);
      event.span = event.span.union(cursor.span(distance));
      event.firstLine = Math.min(event.firstLine, cursor.at + distance);
      event.lastLine = Math.max(event.lastLine, cursor.at + distance);
    }
  }

  /** Reads the stack that starts at the cursor, if one does. */
  void addStack() {
    FrameText first = cursor.frame(0);
    Announcement heading = announced;
    int wait = heading == null ? 0 : cursor.at - Math.max(heading.line(), heading.event().lastLine);
    heading = wait > Reach.NEAR.lines ? null : heading;
    if (first == null
        || (cursor.at < rejectedTo
            && first.line().certainty() != FrameLine.Certainty.SURE
            && (heading == null || wait > 1))) {
      return;
    }
    var block = new StackLines(cursor, first);
    if (!isStack(block, heading, wait)) {
      rejectedTo =
          block.size() < Reach.CLOSE.lines && !block.isOfScriptLanguage()
              ? 0
              : cursor.at + block.lines.getLast();
      return;
    }
    announced = null;
    WorkingStack stack =
        heading == null
            ? block.stack("", false)
            : block.stack(heading.heading().title(), heading.heading().crashed());
    Event event = heading != null ? heading.event() : owner(stack.format);
    if (event == null) {
      event = begin(Fragment.start(Kind.CRASH, HEADLESS));
      event.parts.add(HEADLESS);
    }
    merge(event, block.facts);
    if (!event.stacks.isEmpty() && event.stacks.getLast().isProgramCounter) {
      stack.startAt(event.stacks.removeLast().frames.getFirst());
    }
    event.stacks.add(stack);
    event.secondHand = false;
    event.minor = false;
    for (int distance : block.lines) {
      take(event, distance);
    }
  }

  /**
   * True if the block is a stack. The less it looks like native frames, the clearer the sign of a
   * crash above it must be.
   */
  private boolean isStack(StackLines block, @Nullable Announcement heading, int wait) {
    Event above = heading != null ? heading.event() : cursor.crash(Reach.CLOSE);
    boolean awaited = above != null && !above.secondHand && (heading != null || !above.hasStack());
    if (block.isOfScriptLanguage()) {
      return above != null
          && awaited
          && above.headline() != null
          && (heading != null || block.size() > 1);
    }
    boolean next =
        heading != null && (wait <= Reach.ADJACENT.lines || block.format() == FrameFormat.GCC);
    return block.isClearlyAStack()
        || (next && block.isAtTop())
        || (block.size() > 1
            && block.hasAddresses()
            && (awaited || MessageGuess.hasCrashAbove(cursor)));
  }

  /** The last event, if it has no stack yet and its tool prints stacks in this format. */
  private @Nullable Event owner(FrameFormat format) {
    Event event = cursor.crash(Reach.FAR);
    if (event == null || event.hasStack() || event.has(HEADLESS)) {
      return null;
    }
    boolean rust = event.has(CommonLines.PANIC) || "rustc".equals(event.tool);
    boolean fits =
        event.kind == Kind.SANITIZER
            ? format == FrameFormat.SANITIZER || format == FrameFormat.VALGRIND
            : format != FrameFormat.VALGRIND
                && format != (rust ? FrameFormat.SANITIZER : FrameFormat.RUST);
    return fits || cursor.linesSince(event) <= Reach.ADJACENT.lines ? event : null;
  }
}
