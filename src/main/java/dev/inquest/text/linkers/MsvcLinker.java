package dev.inquest.text.linkers;

import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** link.exe, in any language, from a log or from the columns of Visual Studio's Error List. */
public final class MsvcLinker implements Dialect {
  /** Prose names these codes too, but with no colon or column after them. */
  private static final Shape ERROR =
      Shape.of(
          "\\bLNK20(01|19|05|28|20)(?: ?: ?|\\t|  ++| (?=unresolved ex|.* already defined"
              + " in))(\\S[^\\t]*+)");

  /** Where a language puts Latin words before the name, they end in one of these. */
  private static final Shape LEAD =
      Shape.of(
          "^[^\"_?]*?(?:[Ss]ymbol(?: zewnętrzny)?|non résolu|[sS]ímbolo externo(?: não resolvido|"
              + " indefinido)?|simbolo esterno|token \\(\\h++\\)|dış sembol)\\s++");

  private static final Shape QUOTED =
      Shape.of("^[^\\w?\"]*+\"++(.+?)\"++(?: ?\\((\\S+?)\\))?(?=$|[\\s\".,，、]|[^\\x00-\\x7f])");
  private static final Shape PLAIN = Shape.of("^[^\\w?\"]*+([\\w?@$.]++)");
  private static final Shape PLAIN_WORDS = Shape.of("^[\\w ,.]++$");

  @Override
  public List<String> anchors() {
    return List.of("LNK2019", "LNK2001", "LNK2005");
  }

  @Override
  public void read(Cursor cursor) {
    MatchResult error = ERROR.in(cursor.text());
    if (error == null) {
      return;
    }
    boolean duplicate = error.group(1).equals("05");
    String text = error.group(2);
    String rest = duplicate ? text : LEAD.remove(text);
    MatchResult quoted = QUOTED.in(rest);
    String name = quoted != null ? quoted.group(1) : PLAIN.group(rest);
    if (name == null || (!duplicate && rest.equals(text) && PLAIN_WORDS.isIn(text))) {
      return;
    }
    String message =
        duplicate
            ? "LNK2005: " + name + " already defined"
            : "LNK20" + error.group(1) + ": unresolved external symbol " + name;
    Event link = Links.event(cursor, "msvc", "link", message);
    Role role = duplicate ? Role.DUPLICATE : Role.UNDEFINED;
    if (quoted != null && quoted.group(2) != null) {
      link.symbol(quoted.group(2), name, role, cursor.span(0));
    } else {
      link.symbol(name, role, cursor.span(0));
    }
    Links.reference(cursor, link, 0);
  }
}
