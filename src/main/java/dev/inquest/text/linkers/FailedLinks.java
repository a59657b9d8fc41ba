package dev.inquest.text.linkers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells where one failed link ends and the next begins, whichever linker it is. */
public final class FailedLinks {
  private static final String ENDED =
      "ld returned \\d++ exit status|linker command failed with exit"
          + " code|LNK1(?:120|169)\\b|symbol\\(s\\) not found|^ld: \\d++ duplicate symbol|link"
          + " command failed with exit code";
  static final Regex END = Regex.of(ENDED);
  private static final Regex NEXT =
      Regex.of("^error: linking with `|^error: could not compile|\\*\\*\\* \\[.*\\] Error \\d");

  /** A cut, a diagnostic, or a row of Visual Studio's Error List. */
  private static final Regex OUTPUT = Regex.of("\\.\\.\\.|: |\t");

  /** A link's errors can have warnings between them, but not a discussion. */
  private static final Reach BETWEEN = Reach.CLOSE;

  public static final List<Rule> RULES =
      List.of(
          Rule.follows(
              CommonLines.LINK,
              BETWEEN,
              ENDED,
              (_, _, _) -> Fragment.continuation().part(CommonLines.LINK_ENDED)),
          Rule.opens(
              "(?:^ld: |LNK1120:?\\s++)(\\d++ (?:duplicate symbol|unresolved"
                  + " external)s?|symbol\\(s\\) not found)",
              (_, m) -> Fragment.minor(Kind.LINK_ERROR, m.group(1))));

  private FailedLinks() {}

  /** An error of the link that is failing, or the first of a new one. */
  static Fragment error(
      LineCursor cursor, @Nullable String linkerFamily, @Nullable String tool, String message) {
    Event link = open(cursor, linkerFamily);
    Fragment error =
        Fragment.start(Kind.LINK_ERROR, CommonLines.LINK)
            .into(link)
            .message(message)
            .linkerFamily(linkerFamily)
            .tool(link == null || link.tool() == null ? tool : null);
    // An undefined or duplicate symbol replaces any other error as the link's message.
    return link != null && link.linkerFamily() == null && linkerFamily != null
        ? error.overriding().minor(false)
        : error;
  }

  /** A line that says where a symbol is used or defined. */
  static Rule reference(String linkerFamily, String regex) {
    return Rule.follows(
        CommonLines.LINK,
        BETWEEN,
        regex,
        (cursor, _, _) ->
            open(cursor, linkerFamily) == null
                ? null
                : Fragment.continuation().context(cursor.excerpt(0)));
  }

  /** Whether the linker or its driver gives up within the next lines. */
  static boolean endsSoon(LineCursor cursor) {
    return END.isIn(cursor.text(1)) || END.isIn(cursor.text(2));
  }

  /** The failed link that this line would continue, if any. A null family matches any linker. */
  static @Nullable Event open(LineCursor cursor, @Nullable String linkerFamily) {
    Event link = cursor.recent(CommonLines.LINK, BETWEEN);
    if (link == null
        || link.has(CommonLines.LINK_ENDED)
        || (linkerFamily != null
            && link.linkerFamily() != null
            && !linkerFamily.equals(link.linkerFamily()))) {
      return null;
    }
    boolean blank = false;
    boolean other = false;
    for (int at = -cursor.linesSince(link); at < 0; at++) {
      String text = cursor.text(at);
      if (NEXT.isIn(text) || (CommonLines.isBoundary(text) && !text.contains("..."))) {
        return null;
      }
      blank |= text.isEmpty();
      other |= !text.isEmpty() && !OUTPUT.isIn(text);
    }
    return blank && other ? null : link;
  }
}
