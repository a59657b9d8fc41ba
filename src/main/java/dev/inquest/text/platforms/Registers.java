package dev.inquest.text.platforms;

import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;

/** Rows of registers, which Apple, Android, WinDbg, Chromium and the JVM all print alike. */
public final class Registers implements Dialect {
  private static final String PAIR = "([A-Za-z]\\w{1,5}+)(?: ?[:=] *+| ++)((?:0x)?\\h{8,16}+)";
  private static final Shape ROW = Shape.of("^(?:" + PAIR + "(?:,? ++|$)){2,6}+$");
  private static final Shape REGISTER = Shape.of(PAIR);

  @Override
  public List<String> anchors() {
    return List.of();
  }

  @Override
  public void read(Cursor cursor) {
    Event event = cursor.crash(5);
    if (event != null && ROW.isIn(cursor.text())) {
      for (MatchResult register : REGISTER.all(cursor.text())) {
        event.register(register.group(1).toLowerCase(Locale.ROOT), Numbers.hex(register.group(2)));
      }
      cursor.take(event);
    }
  }
}
