package dev.inquest.text.event;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.text.match.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps one event for each thing that happened, however often it was printed or quoted. */
public final class Echoes {
  /** How many earlier events one is compared with. */
  private static final int MOST_COMPARED = 30;

  /** How many bytes away a bare word that a program died is still about the same crash. */
  private static final int HEARSAY_REACH = 50_000;

  private static final int SHORTEST_QUOTE = 10;
  private static final Shape QUOTE_END = Shape.of("(?:\\.\\.\\.|…).*|\\W++$");

  private final List<Event> kept = new ArrayList<>();
  private final Map<String, List<Event>> byMessage = new HashMap<>();

  private long frameCount;

  /** Events must come in the order of the text. */
  public void add(Event event) {
    List<Event> namesakes =
        event.message == null
            ? List.of()
            : byMessage.computeIfAbsent(gist(event), _ -> new ArrayList<>());
    if (absorbed(event, namesakes) || absorbed(event, kept)) {
      return;
    }
    if (!kept.isEmpty() && (explains(kept.getLast(), event) || explains(event, kept.getLast()))) {
      absorb(kept.getLast(), event);
    } else {
      kept.add(event);
      frameCount += event.stacks.stream().mapToLong(stack -> stack.frames.size()).sum();
      if (event.message != null) {
        namesakes.add(event);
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
    List<Event> told = kept.stream().filter(Echoes::saysAnything).toList();
    List<Event> major = told.stream().filter(event -> !isMinor(event)).toList();
    return (major.isEmpty() ? told : major).stream().map(Event::toFailure).toList();
  }

  /** A stray frame in a discussion is no failure, unless it is all that there is. */
  private static boolean isMinor(Event event) {
    return event.minor
        || (event.has(StackReader.HEADLESS)
            && event.headline() == null
            && frames(event).size() == 1);
  }

  private static boolean saysAnything(Event event) {
    return event.headline() != null
        || !event.stacks.isEmpty()
        || event.command != null
        || event.pass != null
        || event.detail(Failure.SIGNAL) != null;
  }

  private static boolean absorbed(Event event, List<Event> earlier) {
    for (int at = earlier.size() - 1; at >= 0 && at >= earlier.size() - MOST_COMPARED; at--) {
      Event first = earlier.get(at);
      if (first.isLink() == event.isLink()
          && (event.isLink() ? isSameLink(first, event) : isSameCrash(first, event))) {
        absorb(first, event);
        return true;
      }
    }
    return false;
  }

  private static boolean isSameLink(Event first, Event again) {
    return !again.symbols.isEmpty()
        && Objects.equals(first.wording, again.wording)
        && agree(words(first), words(again))
        && (first.symbols.keySet().containsAll(again.symbols.keySet())
            || (!first.has(Remarks.LINK_ENDED)
                && again.symbols.keySet().containsAll(first.symbols.keySet())));
  }

  private static boolean isSameCrash(Event first, Event again) {
    if (!agree(first.detail(Failure.SIGNAL), again.detail(Failure.SIGNAL))
        || !agree(first.tool, again.tool)) {
      return false;
    }
    if (first.isBare() || again.isBare()) {
      return again.span.start() - first.span.end() <= HEARSAY_REACH
          && agree(words(first), words(again))
          && (first.kind == Kind.SANITIZER) == (again.kind == Kind.SANITIZER);
    }
    if (quotes(first, again) || quotes(again, first)) {
      return true;
    }
    boolean bothSay = first.message != null && again.message != null;
    if (!agree(first.version, again.version)
        || !agree(first.pass, again.pass)
        || !agree(first.detail(Remarks.THREAD), again.detail(Remarks.THREAD))
        || !agree(words(first), words(again))
        || (bothSay && !gist(first).equals(gist(again)))
        || !(first.symbols.isEmpty()
            || again.symbols.isEmpty()
            || first.symbols.keySet().equals(again.symbols.keySet()))
        || !agree(
            first.location == null ? null : first.location.brief(),
            again.location == null ? null : again.location.brief())) {
      return false;
    }
    List<Frame> a = frames(first);
    List<Frame> b = frames(again);
    if (a.isEmpty() || b.isEmpty()) {
      return bothSay
          || (b.isEmpty()
              && again.message == null
              && (again.pass != null || again.command != null)
              && first.kind == again.kind
              && (again.pass == null || first.pass != null));
    }
    boolean otherTool = first.stacks.getFirst().layout != again.stacks.getFirst().layout;
    return Likeness.holds(a, b)
        || Likeness.holds(b, a)
        || (bothSay && first.location != null && (otherTool || "rustc".equals(first.tool)));
  }

  /** A message was pasted by itself, and elsewhere the stack of the abort that it led to. */
  private static boolean explains(Event cause, Event abort) {
    return cause.message != null
        && cause.stacks.isEmpty()
        && !cause.isLink()
        && cause.kind != Kind.SANITIZER
        && abort.message == null
        && agree(cause.tool, abort.tool)
        && Math.abs(abort.span.start() - cause.span.start()) <= HEARSAY_REACH
        && !abort.stacks.isEmpty()
        && abort.stacks.getFirst().isDying();
  }

  /** A title or a reply gives just the start of a message, or the place, and nothing else. */
  private static boolean quotes(Event quote, Event full) {
    if (quote.message == null || full.message == null || !isOnlyMessage(quote)) {
      return false;
    }
    if (quote.location != null) {
      return quote.kind == Kind.COMPILER_CRASH
          && !isOnlyMessage(full)
          && full.location != null
          && quote.location.brief().equals(full.location.brief());
    }
    if (isOnlyMessage(full) && full.location == null) {
      return false;
    }
    String start = QUOTE_END.remove(gist(quote));
    String fatal = Objects.requireNonNullElse(full.detail(Remarks.FATAL_ERROR), "");
    return start.length() >= SHORTEST_QUOTE
        && (full.message.startsWith(start) || fatal.startsWith(start));
  }

  private static boolean isOnlyMessage(Event event) {
    return event.stacks.isEmpty()
        && event.pass == null
        && event.command == null
        && event.symbols.isEmpty();
  }

  private static void absorb(Event first, Event again) {
    if (!first.isLink() && quotes(first, again)) {
      first.message = again.message;
      first.span = again.span;
    }
    if (first.isBare() && !again.isBare()) {
      first.span = again.span;
      first.outcome = first.hearsay ? again.outcome : either(again.outcome, first.outcome);
    }
    if (named(again) > named(first)
        || (named(again) == named(first) && frames(again).size() > frames(first).size())) {
      first.stacks.clear();
      first.stacks.addAll(again.stacks);
    }
    first.hearsay &= again.hearsay;
    first.minor &= again.minor;
    first.parts.addAll(again.parts);
    first.kind =
        first.kind == Kind.CRASH || again.kind == Kind.COMPILER_CRASH ? again.kind : first.kind;
    first.tool = either(first.tool, again.tool);
    first.version = either(first.version, again.version);
    first.commit = either(first.commit, again.commit);
    first.target = either(first.target, again.target);
    first.message = either(first.message, again.message);
    first.outcome = again.hearsay ? first.outcome : either(first.outcome, again.outcome);
    first.location = either(first.location, again.location);
    first.pass = either(first.pass, again.pass);
    first.command = either(first.command, again.command);
    if (first.ir.isEmpty()) {
      first.ir.addAll(again.ir);
    }
    if (first.context.isEmpty()) {
      first.context.addAll(again.context);
    }
    again.symbols.forEach(first.symbols::putIfAbsent);
    again.modules.forEach(first.modules::putIfAbsent);
    again.details.forEach(first.details::putIfAbsent);
    again.registers.forEach(first.registers::putIfAbsent);
  }

  private static List<Frame> frames(Event event) {
    return event.stacks.isEmpty() ? List.of() : event.stacks.getFirst().frames;
  }

  private static long named(Event event) {
    return frames(event).stream().filter(frame -> frame.function() != null).count();
  }

  private static String gist(Event event) {
    return Objects.requireNonNullElse(event.message, "").lines().findFirst().orElse("");
  }

  private static @Nullable List<String> words(Event event) {
    return event.command == null ? null : event.command.arguments();
  }

  private static boolean agree(@Nullable Object a, @Nullable Object b) {
    return a == null || b == null || a.equals(b);
  }

  private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
    return first != null ? first : second;
  }
}
