package dev.inquest.text.event;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether two events are one failure reported twice. That is stricter than being the same
 * bug, which {@code triage} decides.
 */
final class Repeats {
  /** How many bytes apart a part of a report may be from the rest. */
  private static final int REACH = 50_000;

  private static final int SHORTEST_QUOTE = 10;
  private static final Regex QUOTE_END = Regex.of("(?:\\.\\.\\.|…).*|\\W++$");

  private Repeats() {}

  static boolean isRepeat(Event first, Event again) {
    if (first.isLink() || again.isLink()) {
      return first.kind == again.kind && isSameLink(first, again);
    }
    if (!agree(first.detail(Failure.SIGNAL), again.detail(Failure.SIGNAL))
        || !agree(first.tool, again.tool)) {
      return false;
    }
    if (first.isOnlyExit() || again.isOnlyExit()) {
      return isNear(first, again) && (isExitOf(first, again) || isExitOf(again, first));
    }
    return quotes(first, again)
        || quotes(again, first)
        || (agreeInAll(first, again) && shareEnough(first, again));
  }

  /**
   * True if one event is only a message, and the other is the stack of the abort that followed it.
   */
  static boolean explains(Event cause, Event abort) {
    return cause.message != null
        && cause.stacks.isEmpty()
        && !cause.isLink()
        && cause.kind != Kind.SANITIZER
        && abort.message == null
        && agree(cause.tool, abort.tool)
        && isNear(cause, abort)
        && !abort.stacks.isEmpty()
        && abort.stacks.getFirst().showsAbort();
  }

  /**
   * True if {@code quote} is only the start of the other's message, or only its location, as in a
   * title or a reply.
   */
  static boolean quotes(Event quote, Event full) {
    if (quote.message == null || full.message == null || !isOnlyMessage(quote)) {
      return false;
    }
    if (quote.location != null) {
      // Many of rustc's errors are raised from one place.
      return quote.kind == Kind.COMPILER_CRASH
          && !"rustc".equals(quote.tool)
          && !isOnlyMessage(full)
          && Objects.equals(place(quote), place(full));
    }
    String start = QUOTE_END.remove(quote.firstLineOfMessage());
    String fatal = Objects.requireNonNullElse(full.detail(CommonLines.FATAL_ERROR), "");
    return (full.location != null || !isOnlyMessage(full))
        && start.length() >= SHORTEST_QUOTE
        && (full.message.startsWith(start) || fatal.startsWith(start));
  }

  private static boolean isSameLink(Event first, Event again) {
    if (!again.hasSymbols()) {
      return !first.hasSymbols() && first.firstLineOfMessage().equals(again.firstLineOfMessage());
    }
    return Objects.equals(first.linkerFamily, again.linkerFamily)
        && agree(arguments(first), arguments(again))
        && (first.symbols.keySet().containsAll(again.symbols.keySet())
            || (!first.has(CommonLines.LINK_ENDED)
                && again.symbols.keySet().containsAll(first.symbols.keySet())));
  }

  /**
   * True if {@code notice} is only a line such as "Segmentation fault", and can belong to the other
   * event.
   */
  private static boolean isExitOf(Event notice, Event other) {
    if (!notice.isOnlyExit() || !agree(arguments(notice), arguments(other))) {
      return false;
    }
    if (notice.kind == Kind.SANITIZER || other.kind == Kind.SANITIZER) {
      return notice.kind == other.kind
          && agree(notice.outcome, other.outcome)
          && agree(place(notice), place(other));
    }
    String signal = notice.detail(Failure.SIGNAL);
    boolean aborted = other.message != null && other.detail(Failure.SIGNAL) == null;
    return !aborted || signal == null || Signals.isRaised(signal);
  }

  private static boolean agreeInAll(Event a, Event b) {
    return agree(a.version, b.version)
        && agree(a.pass, b.pass)
        && agree(a.detail(CommonLines.THREAD), b.detail(CommonLines.THREAD))
        && agree(arguments(a), arguments(b))
        && agree(place(a), place(b))
        && (a.message == null
            || b.message == null
            || a.firstLineOfMessage().equals(b.firstLineOfMessage()))
        && (!a.hasSymbols() || !b.hasSymbols() || a.symbols.keySet().equals(b.symbols.keySet()));
  }

  private static boolean shareEnough(Event first, Event again) {
    boolean bothHaveMessages = first.message != null && again.message != null;
    if (again.stacks.isEmpty() && again.message == null) {
      // Only the pass or the command was quoted.
      return first.kind == again.kind && (again.pass == null || first.pass != null);
    }
    if (first.stacks.isEmpty() || again.stacks.isEmpty()) {
      return bothHaveMessages;
    }
    // A debugger, and each of rustc's two lengths of backtrace, show one stack differently.
    boolean otherView =
        first.stacks.getFirst().format != again.stacks.getFirst().format
            || "rustc".equals(first.tool);
    return SameFrames.holds(first.frames(), again.frames())
        || SameFrames.holds(again.frames(), first.frames())
        || (bothHaveMessages && first.location != null && otherView);
  }

  private static boolean isOnlyMessage(Event event) {
    return event.stacks.isEmpty()
        && event.pass == null
        && event.command == null
        && !event.hasSymbols();
  }

  private static boolean isNear(Event a, Event b) {
    return Math.max(a.span.start() - b.span.end(), b.span.start() - a.span.end()) <= REACH;
  }

  private static @Nullable String place(Event event) {
    return event.location == null ? null : event.location.brief();
  }

  private static @Nullable List<String> arguments(Event event) {
    return event.command == null ? null : event.command.arguments();
  }

  private static boolean agree(@Nullable Object a, @Nullable Object b) {
    return a == null || b == null || a.equals(b);
  }
}
