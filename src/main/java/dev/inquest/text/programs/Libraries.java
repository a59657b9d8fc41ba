package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.frames.FrameFormat;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Libraries' failure messages that {@code one-line.rules} cannot express: those of several lines,
 * and those that are not fatal.
 */
public final class Libraries {
  private static final Regex WHAT = Regex.of("^what\\(\\):\\s*+(.*)");
  private static final Regex FIELD = Regex.of("^(File|Line|Expression): (.+)");
  private static final Regex PLACE = Regex.of("^(.+?), Line (\\d++)");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^(?:libc\\+\\+abi(?:\\.dylib)?: (?=term))?(terminate called (?:after throwing an"
                  + " instance of .*|without an active exception|recursively)|(?<=: )terminating"
                  + " (?:due to|with) .*|(?<=libc\\+\\+abi: |libc\\+\\+abi\\.dylib: )terminating$)",
              Libraries::terminated),
          Rule.opens("ssertion [Ff]ailed!$", (cursor, _) -> box(cursor)),
          // glog marks a fatal line only with an "F", so it counts only if a stack follows.
          Rule.reads(
              "(?:^|\\s)F(?:\\d{4,8}+ [\\d:. ]++)? ?([\\w./\\\\-]++):(\\d++)\\] (.+)",
              (_, m) ->
                  Fragment.cause(Kind.CRASH, m.group(3)).location(m.group(1), m.group(2), null)),
          Rule.opens(
              "^# Fatal error in:? (\\S*), line (\\d++)",
              (cursor, m) ->
                  cursor.text(1).startsWith("# ")
                      ? Fragment.cause(Kind.CRASH, cursor.text(1).substring(2))
                          .location(m.group(1), m.group(2), null)
                          .line(1)
                      : null),
          Rule.follows(
              LineCursor.CRASH,
              Reach.ADJACENT,
              "^Task trace:$",
              (_, _, _) -> Fragment.continuation().claimsStack("Task trace", false)),
          Rule.opens(
              "(?:^\"?|: )(?:\\(++([^\\s:()]++):(\\d++)\\)++: ?)?(?:(\\w++): )?(assertion [`'].*'"
                  + " failed|assertion failed: \\(.*\\)|runtime check failed: \\(.*\\))\\.?\"?$",
              Libraries::glib),
          Rule.opens(
              "\\bfile (\\S+): line (\\d++) \\((\\w++)\\): (should not be reached)",
              Libraries::glib));

  private Libraries() {}

  private static Fragment terminated(LineCursor cursor, MatchResult words) {
    Event before = cursor.crash(Reach.ADJACENT);
    String what = WHAT.group(cursor.text(1));
    if (before != null && before.message() != null && !cursor.text().contains("throwing")) {
      return Fragment.continuation().into(before);
    }
    return what == null
        ? Fragment.cause(Kind.CRASH, words.group(1))
        : Fragment.cause(Kind.CRASH, words.group(1) + ": " + what).line(1);
  }

  /** The fields of the message box that Windows shows, which MinGW also prints. */
  private static @Nullable Fragment box(LineCursor cursor) {
    var fields = new HashMap<String, String>();
    int last = 0;
    for (; last < Reach.CLOSE.lines && !fields.containsKey("Expression"); last++) {
      MatchResult field = FIELD.in(cursor.text(last + 1));
      if (field != null) {
        fields.put(field.group(1), field.group(2));
      }
    }
    MatchResult place = PLACE.in(fields.get("File") + ", Line " + fields.get("Line"));
    return fields.containsKey("Expression")
        ? Fragment.cause(Kind.CRASH, "Assertion failed: " + fields.get("Expression"))
            .location(place == null ? null : Numbers.location(place.group(1), place.group(2), null))
            .lines(1, last)
        : null;
  }

  /** A program usually lives on after one of GLib's checks, and logs are full of them. */
  private static @Nullable Fragment glib(LineCursor cursor, MatchResult m) {
    if (m.group(1) == null && m.group(3) == null) {
      return null;
    }
    Location place = m.group(1) == null ? null : Numbers.location(m.group(1), m.group(2), null);
    List<Frame> frames =
        m.group(3) == null
            ? List.of()
            : List.of(FrameReader.named(m.group(3)).location(place).span(cursor.span(0)).build());
    return (cursor.stackFollows(Reach.ADJACENT)
            ? Fragment.cause(Kind.CRASH, m.group(4))
            : Fragment.minor(Kind.CRASH, m.group(4)))
        .minor(true)
        .location(place)
        .stack("", true, FrameFormat.LOOSE, frames);
  }
}
