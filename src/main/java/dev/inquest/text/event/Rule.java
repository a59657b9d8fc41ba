package dev.inquest.text.event;

import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of line that a dialect reads.
 *
 * @param literals one of these is on each line with which the rule can begin a failure, so a long
 *     log is parsed around them. A rule with none can begin one only above a stack.
 * @param reader gives null for a line that is not its own
 */
public record Rule(List<String> literals, Function<LineCursor, @Nullable Fragment> reader) {
  /** Reads a line that continues an event. */
  public interface Continuation {
    @Nullable Fragment read(LineCursor cursor, MatchResult match, Event event);
  }

  /** A line that can be the first of a failure. */
  public static Rule opens(
      String regex, BiFunction<LineCursor, MatchResult, @Nullable Fragment> reader) {
    return opens(Regex.of(regex), reader);
  }

  static Rule opens(
      Regex compiled, BiFunction<LineCursor, MatchResult, @Nullable Fragment> reader) {
    return new Rule(compiled.literals(), matching(compiled, reader));
  }

  /** A line that starts a failure only if a stack follows it. */
  public static Rule reads(
      String regex, BiFunction<LineCursor, MatchResult, @Nullable Fragment> reader) {
    return new Rule(List.of(), matching(Regex.of(regex), reader));
  }

  /** A rule that makes its own tests, usually of the neighbouring lines. */
  public static Rule any(Function<LineCursor, @Nullable Fragment> reader) {
    return new Rule(List.of(), reader);
  }

  /** A line of the last event that has the part, if that is within reach. */
  public static Rule follows(String part, Reach reach, String regex, Continuation reader) {
    Regex compiled = Regex.of(regex);
    return any(
        cursor -> {
          Event event = cursor.recent(part, reach);
          MatchResult match = event == null ? null : compiled.in(cursor.text());
          Fragment fragment =
              event == null || match == null ? null : reader.read(cursor, match, event);
          return fragment == null ? null : fragment.into(event);
        });
  }

  /**
   * For a rule with no literal of its own: one of these patterns matches on its line or just below.
   */
  public Rule foundBy(Regex... signs) {
    return new Rule(Stream.of(signs).flatMap(sign -> sign.literals().stream()).toList(), reader);
  }

  private static Function<LineCursor, @Nullable Fragment> matching(
      Regex compiled, BiFunction<LineCursor, MatchResult, @Nullable Fragment> reader) {
    return cursor -> {
      MatchResult match = compiled.in(cursor.text());
      return match == null ? null : reader.apply(cursor, match);
    };
  }
}
