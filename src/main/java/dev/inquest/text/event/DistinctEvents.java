package dev.inquest.text.event;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Merges the events that are one failure, printed or quoted several times. */
public final class DistinctEvents {
  /** How many earlier events one is compared with. */
  private static final int MOST_COMPARED = 30;

  private final List<Event> kept = new ArrayList<>();
  private final Map<String, List<Event>> byMessage = new HashMap<>();

  private long frameCount;

  /** Events must come in the order of the text. */
  public void add(Event event) {
    List<Event> sameMessage =
        event.message == null
            ? List.of()
            : byMessage.computeIfAbsent(event.firstLineOfMessage(), _ -> new ArrayList<>());
    if (mergedIntoEarlier(event, sameMessage) || mergedIntoEarlier(event, kept)) {
      return;
    }
    if (!kept.isEmpty()
        && (Repeats.explains(kept.getLast(), event) || Repeats.explains(event, kept.getLast()))) {
      mergeInto(kept.getLast(), event);
    } else {
      kept.add(event);
      frameCount += event.stacks.stream().mapToLong(stack -> stack.frames.size()).sum();
      if (event.message != null) {
        sameMessage.add(event);
      }
    }
  }

  public int count() {
    return kept.size();
  }

  public long frameCount() {
    return frameCount;
  }

  public List<Failure> failures() {
    List<Event> informative = kept.stream().filter(DistinctEvents::saysAnything).toList();
    List<Event> major = informative.stream().filter(event -> !isMinor(event)).toList();
    return (major.isEmpty() ? informative : major).stream().map(Event::toFailure).toList();
  }

  /** A stray frame in a discussion is no failure, unless it is all that there is. */
  private static boolean isMinor(Event event) {
    return event.minor
        || (event.inTitle && event.stacks.isEmpty() && event.location == null)
        || (event.has(Assembler.HEADLESS)
            && event.headline() == null
            && event.frames().size() == 1);
  }

  private static boolean saysAnything(Event event) {
    return event.headline() != null
        || !event.stacks.isEmpty()
        || event.command != null
        || event.pass != null
        || (event.kind == Kind.COMPILER_CRASH && !event.context.isEmpty())
        || event.detail(Failure.SIGNAL) != null;
  }

  private static boolean mergedIntoEarlier(Event event, List<Event> earlier) {
    for (int at = earlier.size() - 1; at >= 0 && at >= earlier.size() - MOST_COMPARED; at--) {
      Event first = earlier.get(at);
      if (Repeats.isRepeat(first, event)) {
        mergeInto(first, event);
        return true;
      }
    }
    return false;
  }

  private static void mergeInto(Event first, Event again) {
    if (!first.isLink() && Repeats.quotes(first, again)) {
      first.message = again.message;
      first.span = again.span;
    }
    if (first.isOnlyExit() && !again.isOnlyExit()) {
      first.span = again.span;
      first.outcome = first.secondHand || again.outcome != null ? again.outcome : first.outcome;
    }
    if (named(again) > named(first)
        || (named(again) == named(first) && again.frames().size() > first.frames().size())) {
      first.stacks.clear();
      first.stacks.addAll(again.stacks);
    }
    first.secondHand &= again.secondHand;
    first.minor &= again.minor;
    first.kind =
        first.kind == Kind.CRASH || again.kind == Kind.COMPILER_CRASH ? again.kind : first.kind;
    again.outcome = again.secondHand ? null : again.outcome;
    first.addFacts(again, false);
    if (first.ir.isEmpty()) {
      first.ir.addAll(again.ir);
    }
    if (first.context.isEmpty()) {
      first.context.addAll(again.context);
    }
  }

  private static long named(Event event) {
    return event.frames().stream().filter(frame -> frame.function() != null).count();
  }
}
