package dev.inquest.text.linkers;

import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** lld in all its flavours, mold, and the dynamic loader, whose messages are alike. */
public final class Lld {
  private static final String LINKER_FAMILY = "lld";
  private static final Regex AFTER_NAME =
      Regex.of(" \\(referenced by .*$|(?: in \\S++ and in \\S++)$|\\. Required by .*$");
  private static final Regex MOLD_FILES = Regex.of("^(?:\\S++(?<=:) ){2}");

  public static final List<Rule> RULES =
      List.of(
          FailedLinks.reference(LINKER_FAMILY, "^>>> |^(?:referenced by|defined (?:at|in)) "),
          Rule.opens(
              "(?:symbol lookup error: .*|\\.so[.\\d]*+): ((undefined) symbol): ([\\w.$@]++)",
              (cursor, m) -> error(cursor, m, null)),
          Rule.opens(
              "(?:^|\\b)error ?: ?(?:\\S.*?: )?((undefined|duplicate) (?:(?:hidden |protected"
                  + " |internal )?symbol(?: for arch \\w++)?|reference(?: due to"
                  + " --no-allow-shlib-undefined)?)): (.+)",
              (cursor, m) -> error(cursor, m, cursor.text().contains("mold: ") ? "mold" : "lld")),
          Rule.opens(
              "^((undefined|duplicate) symbol): (\\S++|.+\\)(?: const)?)$",
              (cursor, m) -> error(cursor, m, "lld")));

  private Lld() {}

  private static Fragment error(LineCursor cursor, MatchResult m, @Nullable String tool) {
    String name =
        AFTER_NAME.remove("mold".equals(tool) ? MOLD_FILES.remove(m.group(3)) : m.group(3));
    Role role = m.group(2).equals("undefined") ? Role.UNDEFINED : Role.DUPLICATE;
    return FailedLinks.error(cursor, LINKER_FAMILY, tool, m.group(1) + ": " + name)
        .symbol(name, role, cursor.span(0));
  }
}
