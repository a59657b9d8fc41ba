package dev.inquest.text.linkers;

import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** lld in all its flavours, mold, and the dynamic loader, which word it alike. */
public final class Lld implements Dialect {
  private static final String WORDING = "lld";
  private static final Shape ERROR =
      Shape.of(
          "(?:^|\\b)error ?: ?(?:\\S.*?: )?((undefined|duplicate) (?:(?:hidden |protected |internal"
              + " )?symbol(?: for arch \\w++)?|reference(?: due to --no-allow-shlib-undefined)?)):"
              + " (.+)");
  private static final Shape BARE =
      Shape.of("^((undefined|duplicate) symbol): (\\S++|.+\\)(?: const)?)$");
  private static final Shape LOADER =
      Shape.of("(?:symbol lookup error: .*|\\.so[.\\d]*+): ((undefined) symbol): ([\\w.$@]++)");
  private static final Shape AFTER_NAME =
      Shape.of(" \\(referenced by .*$|(?: in \\S++ and in \\S++)$|\\. Required by .*$");
  private static final Shape MOLD_FILES = Shape.of("^(?:\\S++(?<=:) ){2}");
  private static final Shape REFERENCE = Shape.of("^>>> |^(?:referenced by|defined (?:at|in)) ");

  @Override
  public List<String> anchors() {
    return List.of("ined symbol", "hidden symbol: ", "icate symbol");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    if (REFERENCE.isIn(text)) {
      Event link = Links.open(cursor, WORDING);
      if (link != null) {
        Links.reference(cursor, link, 0);
      }
      return;
    }
    MatchResult m = LOADER.in(text);
    boolean loader = m != null;
    m = m != null ? m : ERROR.in(text);
    m = m != null ? m : BARE.in(text);
    if (m == null) {
      return;
    }
    String tool = loader ? null : text.contains("mold: ") ? "mold" : "lld";
    String name =
        AFTER_NAME.remove("mold".equals(tool) ? MOLD_FILES.remove(m.group(3)) : m.group(3));
    Role role = m.group(2).equals("undefined") ? Role.UNDEFINED : Role.DUPLICATE;
    Links.event(cursor, WORDING, tool, m.group(1) + ": " + name).symbol(name, role, cursor.span(0));
  }
}
