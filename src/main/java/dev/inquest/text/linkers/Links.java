package dev.inquest.text.linkers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Remarks;
import dev.inquest.text.match.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells where one failed link ends and the next begins, whichever linker it is. */
public final class Links implements Dialect {
  /** A link's errors can have warnings between them, but not a discussion. */
  private static final int MOST_BETWEEN = 12;

  private static final int MOST_REFERENCES = 200;

  private static final Shape END =
      Shape.of(
          "ld returned \\d++ exit status|linker command failed with exit"
              + " code|LNK1(?:120|169)\\b|symbol\\(s\\) not found|^ld: \\d++ duplicate symbol|link"
              + " command failed with exit code");
  private static final Shape TALLY =
      Shape.of(
          "(?:^ld: |LNK1120:?\\s++)(\\d++ (?:duplicate symbol|unresolved external)s?|symbol\\(s\\)"
              + " not found)");
  private static final Shape NEXT =
      Shape.of("^error: linking with `|^error: could not compile|\\*\\*\\* \\[.*\\] Error \\d");

  /** A cut, a diagnostic, or a row of Visual Studio's Error List. */
  private static final Shape OUTPUT = Shape.of("\\.\\.\\.|: |\t");

  @Override
  public List<String> anchors() {
    return List.of();
  }

  @Override
  public void read(Cursor cursor) {
    Event link = cursor.recent(Remarks.LINK, MOST_BETWEEN);
    String tally;
    if (link != null && END.isIn(cursor.text())) {
      cursor.take(link, Remarks.LINK_ENDED);
    } else if ((tally = TALLY.group(cursor.text())) != null) {
      Event alone = cursor.minor();
      alone.kind = Kind.LINK_ERROR;
      alone.message = tally;
    }
  }

  /** Takes the line into the link that is failing, or begins one with the given message. */
  static Event event(
      Cursor cursor, @Nullable String wording, @Nullable String tool, String message) {
    Event link = open(cursor, wording);
    if (link == null) {
      link = cursor.begin(Kind.LINK_ERROR, Remarks.LINK);
      link.message = message;
      link.wording = wording;
    } else if (link.wording == null && wording != null) {
      // A symbol says more than the other errors of its link.
      link.message = message;
      link.wording = wording;
      link.minor = false;
    }
    link.tool = link.tool == null ? tool : link.tool;
    cursor.take(link);
    return link;
  }

  /** Whether the linker or its driver gives up within the next lines. */
  static boolean endsSoon(Cursor cursor) {
    return END.isIn(cursor.text(1)) || END.isIn(cursor.text(2));
  }

  /**
   * The link that this line would go on with. A null wording is that of no linker in particular.
   */
  static @Nullable Event open(Cursor cursor, @Nullable String wording) {
    Event link = cursor.recent(Remarks.LINK, MOST_BETWEEN);
    if (link == null
        || link.has(Remarks.LINK_ENDED)
        || (wording != null && link.wording != null && !wording.equals(link.wording))) {
      return null;
    }
    boolean blank = false;
    boolean other = false;
    for (int at = -cursor.linesSince(link); at < 0; at++) {
      String text = cursor.text(at);
      if (NEXT.isIn(text) || (Remarks.isBoundary(text) && !text.contains("..."))) {
        return null;
      }
      blank |= text.isEmpty();
      other |= !text.isEmpty() && !OUTPUT.isIn(text);
    }
    return blank && other ? null : link;
  }

  /** Takes a line that says where a symbol is used or defined. */
  static void reference(Cursor cursor, Event link, int distance) {
    cursor.take(link, distance);
    if (link.context.size() < MOST_REFERENCES) {
      link.context.add(cursor.excerpt(distance));
    }
  }
}
