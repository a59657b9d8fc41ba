package dev.inquest.text.linkers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.OneLineRules;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Apple's ld, old and new, and Xcode's and xcpretty's summaries of it. */
public final class AppleLinker {
  private static final String LINKER_FAMILY = "apple";
  private static final String REFERENCED =
      "(?:^|: ++(?=\"))(?:\"(.+)\"|([^\\s\"].*)), referenced from:?(?:$| )";
  private static final Regex UNDEFINED = Regex.of(REFERENCED);

  public static final List<Rule> RULES =
      List.of(
          Rule.opens("^ld: Assertion failed: ", (cursor, _) -> assertion(cursor)),
          Rule.opens(
              "(?:^|[:\\W] )(Undefined symbols(?: for architecture \\w++)?):?(?:$| ++\")",
              AppleLinker::heading),
          Rule.opens(
              REFERENCED,
              (cursor, m) ->
                  m.group(1) != null || FailedLinks.open(cursor, LINKER_FAMILY) != null
                      ? add(cursor, m.group(m.group(1) != null ? 1 : 2), Role.UNDEFINED)
                      : null),
          Rule.opens(
              "^(?:\\S{1,2} ++)?(?:error: |Error \\(Xcode\\): )?Undefined symbol: (\\S.*)",
              (cursor, m) -> add(cursor, m.group(1), Role.UNDEFINED)),
          Rule.reads(
              "^Symbol: (\\S.*)",
              (cursor, m) ->
                  FailedLinks.open(cursor, LINKER_FAMILY) == null
                      ? null
                      : add(cursor, m.group(1), Role.UNDEFINED)),
          Rule.opens(
              "(?:^|: )duplicate symbol '?(.+?)'? in(?::$|:? \\S*/)",
              (cursor, m) -> add(cursor, m.group(1), Role.DUPLICATE)),
          FailedLinks.reference(
              LINKER_FAMILY,
              " in \\S.*\\.(?:o|a|dylib)\\)?$|\\.o\\)?$|^\\.\\.\\.$|^NOTE: |^\\(maybe you"
                  + " meant|^Referenced from: "));

  private AppleLinker() {}

  private static @Nullable Fragment heading(LineCursor cursor, MatchResult m) {
    MatchResult symbol = UNDEFINED.in(cursor.text());
    if (!m.group(1).contains("architecture") && !UNDEFINED.isIn(cursor.text(1))) {
      return null;
    }
    Fragment error = FailedLinks.error(cursor, LINKER_FAMILY, "ld", m.group(1));
    return symbol == null || symbol.group(1) == null
        ? error
        : error.symbol(symbol.group(1), Role.UNDEFINED, cursor.span(0));
  }

  /** This linker prints its stack first, then where it left a snapshot, and the reason last. */
  private static Fragment assertion(LineCursor cursor) {
    return OneLineRules.quoting(Fragment.cause(Kind.COMPILER_CRASH, cursor.text()), cursor.text())
        .inCompiler("ld");
  }

  private static Fragment add(LineCursor cursor, String name, Role role) {
    String problem = role == Role.UNDEFINED ? "Undefined symbol: " : "duplicate symbol ";
    return FailedLinks.error(cursor, LINKER_FAMILY, "ld", problem + name)
        .symbol(name, role, cursor.span(0));
  }
}
