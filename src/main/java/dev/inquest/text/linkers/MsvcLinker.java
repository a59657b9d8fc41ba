package dev.inquest.text.linkers;

import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** link.exe, in any language, from a log or from the columns of Visual Studio's Error List. */
public final class MsvcLinker {

  /** The translations of "unresolved external symbol", up to the name. */
  private static final Regex LEAD =
      Regex.of(
          "^[^\"_?]*?(?:[Ss]ymbol(?: zewnętrzny)?|non résolu|[sS]ímbolo externo(?: não resolvido|"
              + " indefinido)?|simbolo esterno|token \\(\\h++\\)|dış sembol)\\s++");

  private static final Regex QUOTED =
      Regex.of("^[^\\w?\"]*+\"++(.+?)\"++(?: ?\\((\\S+?)\\))?(?=$|[\\s\".,，、]|[^\\x00-\\x7f])");
  private static final Regex PLAIN = Regex.of("^[^\\w?\"]*+([\\w?@$.]++)");
  private static final Regex PLAIN_WORDS = Regex.of("^[\\w ,.]++$");

  /** Prose names these codes too, but with no colon or column after them. */
  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "\\bLNK20(01|19|05|28|20)(?: ?: ?|\\t|  ++| (?=unresolved ex|.* already defined"
                  + " in))(\\S[^\\t]*+)",
              MsvcLinker::error));

  private MsvcLinker() {}

  private static @Nullable Fragment error(LineCursor cursor, MatchResult error) {
    boolean duplicate = error.group(1).equals("05");
    String text = error.group(2);
    String rest = duplicate ? text : LEAD.remove(text);
    MatchResult quoted = QUOTED.in(rest);
    String name = quoted != null ? quoted.group(1) : PLAIN.group(rest);
    if (name == null || (!duplicate && rest.equals(text) && PLAIN_WORDS.isIn(text))) {
      return null;
    }
    String message =
        duplicate
            ? "LNK2005: " + name + " already defined"
            : "LNK20" + error.group(1) + ": unresolved external symbol " + name;
    Fragment line = FailedLinks.error(cursor, "msvc", "link", message).context(cursor.excerpt(0));
    Role role = duplicate ? Role.DUPLICATE : Role.UNDEFINED;
    return quoted != null && quoted.group(2) != null
        ? line.symbol(quoted.group(2), name, role, cursor.span(0))
        : line.symbol(name, role, cursor.span(0));
  }
}
