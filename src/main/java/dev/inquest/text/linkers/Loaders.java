package dev.inquest.text.linkers;

import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** What the dynamic loaders of Linux and macOS cannot find when a program starts. */
public final class Loaders {
  private static final Regex DETAIL = Regex.of("^(?:Referenced from|Expected in|Reason): ");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "\\bsymbol:? ([\\w.$]++),? version \\S++ not defined in file",
              (cursor, m) -> undefined(cursor, m.group(1))),
          Rule.opens(
              "error while loading shared libraries: \\S++ cannot open shared object file|version"
                  + " [`'][\\w.]++' not found(?= \\(required by)",
              Loaders::library),
          Rule.opens(
              "(?:^|: )(Symbol not found: \\(?([^\\s)]++)\\)?|Library not loaded: .+)$",
              Loaders::dyld));

  private Loaders() {}

  /** Minor, as build logs are full of these from tools that a script only probes for. */
  private static Fragment library(LineCursor cursor, MatchResult m) {
    Event link = FailedLinks.open(cursor, CommonLines.LOADER);
    return FailedLinks.error(cursor, CommonLines.LOADER, null, m.group())
        .minor(link == null || !link.hasSymbols())
        .context(cursor.excerpt(0));
  }

  private static @Nullable Fragment dyld(LineCursor cursor, MatchResult m) {
    Event report = cursor.crash(Reach.NEAR);
    if (!DETAIL.isIn(cursor.text(1))) {
      return null;
    } else if (report != null && report.crashedThread() != null && report.message() == null) {
      // A crash report gives it as the reason for the abort.
      return Fragment.continuation().into(report).message(m.group(1));
    }
    Fragment error =
        m.group(2) == null
            ? FailedLinks.error(cursor, CommonLines.LOADER, null, m.group(1))
            : undefined(cursor, m.group(2));
    for (int below = 1; DETAIL.isIn(cursor.text(below)); below++) {
      error.line(below).context(cursor.excerpt(below));
    }
    return error;
  }

  private static Fragment undefined(LineCursor cursor, String name) {
    return FailedLinks.error(cursor, CommonLines.LOADER, null, "undefined symbol: " + name)
        .minor(false)
        .symbol(name, Role.UNDEFINED, cursor.span(0));
  }
}
