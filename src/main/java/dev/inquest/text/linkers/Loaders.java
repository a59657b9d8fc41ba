package dev.inquest.text.linkers;

import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Remarks;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** What the dynamic loaders of Linux and macOS cannot find when a program starts. */
public final class Loaders implements Dialect {
  private static final Shape SYMBOL =
      Shape.of("\\bsymbol:? ([\\w.$]++),? version \\S++ not defined in file");
  private static final Shape LIBRARY =
      Shape.of(
          "error while loading shared libraries: \\S++ cannot open shared object file"
              + "|version [`'][\\w.]++' not found(?= \\(required by)");
  private static final Shape DYLD =
      Shape.of("(?:^|: )(Symbol not found: \\(?([^\\s)]++)\\)?|Library not loaded: .+)$");
  private static final Shape DETAIL = Shape.of("^(?:Referenced from|Expected in|Reason): ");

  @Override
  public List<String> anchors() {
    return List.of(
        "loading shared lib", "(required by ", "Referenced from: ", "not defined in file");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = SYMBOL.in(text)) != null) {
      undefined(cursor, m.group(1));
    } else if ((m = LIBRARY.in(text)) != null) {
      // Build logs are full of these from tools that are only being tried.
      Event link = Links.event(cursor, Remarks.LOADER, null, m.group());
      link.minor = !link.hasSymbols();
      Links.reference(cursor, link, 0);
    } else if ((m = DYLD.in(text)) != null && DETAIL.isIn(cursor.text(1))) {
      dyld(cursor, m.group(1), m.group(2));
    }
  }

  private static void dyld(Cursor cursor, String message, @Nullable String symbol) {
    Event event = cursor.crash(Cursor.NEAR);
    if (event != null && event.crashedThread != null && event.message == null) {
      // A crash report gives it as the reason for the abort.
      event.message = message;
      cursor.take(event);
      return;
    }
    event =
        symbol == null
            ? Links.event(cursor, Remarks.LOADER, null, message)
            : undefined(cursor, symbol);
    for (int below = 1; DETAIL.isIn(cursor.text(below)); below++) {
      Links.reference(cursor, event, below);
    }
  }

  private static Event undefined(Cursor cursor, String name) {
    Event link = Links.event(cursor, Remarks.LOADER, null, "undefined symbol: " + name);
    link.minor = false;
    link.symbol(name, Role.UNDEFINED, cursor.span(0));
    return link;
  }
}
