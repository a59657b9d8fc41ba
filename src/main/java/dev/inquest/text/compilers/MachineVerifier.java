package dev.inquest.text.compilers;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** LLVM's "Bad machine code" blocks. All those of one function are one failure. */
public final class MachineVerifier implements Dialect {
  static final String PART = "machine verifier";

  private static final Shape COMPLAINT =
      Shape.of("^\\*{0,3} ?(Bad machine code: .+?)(?: ?\\*++)?$");
  private static final Shape FIELD = Shape.of("^[-*] ([a-zA-Z][\\w .]*+):\\s*+(.*)");
  private static final Shape AFTER = Shape.of("^# After (.+)");

  private @Nullable String after;

  @Override
  public List<String> anchors() {
    return List.of("Bad machine code");
  }

  @Override
  public void read(Cursor cursor) {
    String pass = AFTER.group(cursor.text());
    after = pass == null ? after : pass;
    String complaint = COMPLAINT.group(cursor.text());
    if (complaint == null) {
      return;
    }
    Event event = cursor.recent(PART, Cursor.NEAR);
    if (event == null || event.has("fatal error") || event.hasStack()) {
      event = cursor.cause(Kind.COMPILER_CRASH, complaint);
      event.detail("After pass", after);
      after = null;
    }
    cursor.take(event, PART);
    MatchResult field;
    for (int below = 1; (field = FIELD.in(cursor.text(below))) != null; below++) {
      String value = field.group(2);
      if (field.group(1).equals("function")) {
        event.symbol(IrNames.plain(value), Role.SUBJECT, cursor.span(below));
      } else if (field.group(1).equals("instruction")
          && (event.ir.isEmpty() || !event.ir.getLast().text().equals(value))) {
        event.ir.add(new Excerpt(value, cursor.span(below)));
      }
      cursor.take(event, below);
    }
  }
}
