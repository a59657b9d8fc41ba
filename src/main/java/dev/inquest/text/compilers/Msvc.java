package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;

/** MSVC's C1001 and LNK1000. The codes and the punctuation are the same in every language. */
public final class Msvc {
  private static final String PART = "msvc";

  private static final String PLACED =
      "\\([^'\"()]*+['\"]([^'\"]++)['\"][^\\d()]*+(\\d++)[^()]*+\\)";
  private static final Regex PLACE = Regex.of(PLACED);

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^(?:(.*?) ?: )?(?:\\S++\\s++){0,2}?(C1001|LNK1000)(?: ?: |\\t| {2,})\\s*+([^\\t]*+)",
              Msvc::error),
          Rule.opens(
              "^(?:\\S++ ){0,4}?INTERNAL COMPILER ERROR in '",
              (cursor, _) ->
                  Fragment.start(Kind.COMPILER_CRASH, PART)
                      .into(cursor.recent(PART, Reach.NEAR))
                      .inCompiler("cl")
                      .outcome("Internal compiler error.")),
          Rule.reads(
              "C/C\\+\\+ Optimizing Compiler Version ([\\d.]++) for (\\w++)",
              (_, m) -> Fragment.toolVersion("cl").version(m.group(1), null).target(m.group(2))),
          Rule.follows(
              PART,
              Reach.NEAR,
              "error MSB6006: \"(?:CL|cl|link)\\.exe\" .* (-\\d{1,10})\\b",
              (_, m, _) ->
                  Fragment.continuation()
                      .signal(Signals.ofStatus((int) Long.parseLong(m.group(1))))),
          Rule.follows(PART, Reach.ADJACENT, PLACED, Msvc::place),
          // Some languages leave out the brackets.
          Rule.follows(
              PART, Reach.ADJACENT, "^[^'\":]*+'([^']+\\.c(?:pp)?)', \\S++ (\\d++)$", Msvc::place));

  private Msvc() {}

  private static Fragment error(LineCursor cursor, MatchResult m) {
    Event event = cursor.recent(PART, Reach.NEAR);
    boolean linker = m.group(2).startsWith("LNK");
    MatchResult place = PLACE.in(cursor.text());
    // Newer versions repeat the place and the code before each line of the message.
    boolean again =
        event != null
            && (linker
                || (cursor.linesSince(event) == 0
                    && Objects.equals(m.group(1), event.detail(CommonLines.WHILE_COMPILING))));
    Fragment error =
        again
            ? Fragment.continuation().into(event)
            : Fragment.start(Kind.COMPILER_CRASH, PART)
                .inCompiler(linker ? "link" : "cl")
                .message(PLACE.remove(m.group(3)).strip())
                .detail(CommonLines.WHILE_COMPILING, linker ? null : m.group(1))
                .claimsStack("", true);
    return place == null ? error : error.location(place.group(1), place.group(2), null);
  }

  private static Fragment place(LineCursor cursor, MatchResult m, Event event) {
    return Fragment.continuation().location(m.group(1), m.group(2), null);
  }
}
