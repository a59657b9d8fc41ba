package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Tool;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;

/** MSVC's C1001 and LNK1000. The codes and the punctuation are the same in every language. */
public final class Msvc implements Dialect {
  private static final String PART = "msvc";
  private static final String SOURCE = "While compiling";
  private static final Shape ERROR =
      Shape.of(
          "^(?:(.*?) ?: )?(?:\\S++\\s++){0,2}?(C1001|LNK1000)(?: ?: |\\t| {2,})\\s*+([^\\t]*+)");
  private static final Shape PLACE =
      Shape.of("\\([^'\"()]*+['\"]([^'\"]++)['\"][^\\d()]*+(\\d++)[^()]*+\\)");

  /** Some languages leave out the brackets. */
  private static final Shape BARE_PLACE =
      Shape.of("^[^'\":]*+'([^']+\\.c(?:pp)?)', \\S++ (\\d++)$");

  private static final Shape BANNER = Shape.of("^(?:\\S++ ){0,4}?INTERNAL COMPILER ERROR in '");
  private static final Shape EXITED =
      Shape.of("error MSB6006: \"(?:CL|cl|link)\\.exe\" .* -(\\d++)");
  private static final Shape VERSION =
      Shape.of("C/C\\+\\+ Optimizing Compiler Version ([\\d.]++) for (\\w++)");

  @Override
  public List<String> anchors() {
    return List.of(" C1001: ", "\tC1001\t", "LNK1000", "COMPILER ERROR in");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    Event event = cursor.recent(PART, Cursor.NEAR);
    MatchResult m;
    if ((m = ERROR.in(text)) != null) {
      boolean linker = m.group(2).startsWith("LNK");
      // Newer versions repeat the place and the code before each line of the message.
      if (event != null
          && (linker
              || (cursor.linesSince(event) == 0
                  && Objects.equals(m.group(1), event.detail(SOURCE))))) {
        cursor.take(event);
        locate(cursor, event);
        return;
      }
      event = cursor.begin(Kind.COMPILER_CRASH, PART);
      event.inCompiler(linker ? "link" : "cl");
      event.message = PLACE.remove(m.group(3)).strip();
      event.detail(SOURCE, linker ? null : m.group(1));
      cursor.announce(event, "", true);
      locate(cursor, event);
    } else if (BANNER.isIn(text)) {
      event = event == null ? cursor.begin(Kind.COMPILER_CRASH, PART) : cursor.take(event, PART);
      event.inCompiler("cl");
      event.outcome = "Internal compiler error.";
    } else if ((m = VERSION.in(text)) != null) {
      cursor.mention(new Tool("cl", m.group(1), null, m.group(2)));
    } else if (event != null && (m = EXITED.in(text)) != null) {
      Long status = Numbers.either(m.group(1));
      cursor.take(event, PART).signal(status == null ? null : Signals.ofStatus((int) -status));
    } else if (event != null && event.location == null && cursor.linesSince(event) <= 3) {
      locate(cursor, event);
    }
  }

  private static void locate(Cursor cursor, Event event) {
    MatchResult place = PLACE.in(cursor.text());
    place = place != null ? place : BARE_PLACE.in(cursor.text());
    if (place != null) {
      event.location = Numbers.location(place.group(1), place.group(2), null);
      cursor.take(event);
    }
  }
}
