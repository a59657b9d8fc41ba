package dev.inquest.text.linkers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.match.Shape;
import dev.inquest.text.programs.Assertions;
import java.util.List;

/** Apple's ld, old and new, and Xcode's and xcpretty's summaries of it. */
public final class AppleLinker implements Dialect {
  private static final String WORDING = "apple";
  private static final Shape HEADING =
      Shape.of("(?:^|[:\\W] )(Undefined symbols(?: for architecture \\w++)?):?(?:$| ++\")");
  private static final Shape UNDEFINED =
      Shape.of("(?:^|: ++(?=\"))(?:\"(.+)\"|([^\\s\"].*)), referenced from:?(?:$| )");
  private static final Shape SUMMARY =
      Shape.of("^(?:\\S{1,2} ++)?(?:error: |Error \\(Xcode\\): )?Undefined symbol: (\\S.*)");
  private static final Shape PRETTY = Shape.of("^Symbol: (\\S.*)");
  private static final Shape DUPLICATE =
      Shape.of("(?:^|: )duplicate symbol '?(.+?)'? in(?::$|:? \\S*/)");
  private static final Shape REFERENCE =
      Shape.of(
          " in \\S.*\\.(?:o|a|dylib)\\)?$|\\.o\\)?$|^\\.\\.\\.$|^NOTE: |^\\(maybe you"
              + " meant|^Referenced from: ");

  @Override
  public List<String> anchors() {
    return List.of("ined symbol", "icate symbol", ", referenced from");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    if (text.startsWith("ld: Assertion failed: ")) {
      readAssertion(cursor);
      return;
    }
    String heading = HEADING.group(text);
    if (heading != null && (text.contains("architecture") || UNDEFINED.isIn(cursor.text(1)))) {
      Links.event(cursor, WORDING, "ld", heading);
    }
    var undefined = UNDEFINED.in(text);
    Event open = Links.open(cursor, WORDING);
    String name;
    if (undefined != null && (open != null || undefined.group(1) != null)) {
      add(cursor, undefined.group(undefined.group(1) != null ? 1 : 2), Role.UNDEFINED);
    } else if ((name = SUMMARY.group(text)) != null
        || (open != null && (name = PRETTY.group(text)) != null)) {
      add(cursor, name, Role.UNDEFINED);
    } else if ((name = DUPLICATE.group(text)) != null) {
      add(cursor, name, Role.DUPLICATE);
    } else if (open != null && cursor.isFree(0) && REFERENCE.isIn(text)) {
      Links.reference(cursor, open, 0);
    }
  }

  /** This linker prints its stack first, then where it left a snapshot, and the reason last. */
  private static void readAssertion(Cursor cursor) {
    Event event = cursor.crash(4);
    if (event == null || event.message != null || !event.hasStack()) {
      event = cursor.cause(Kind.COMPILER_CRASH, cursor.text());
    }
    cursor.take(event);
    event.message = cursor.text();
    Assertions.describe(event, cursor.text());
    event.inCompiler("ld");
  }

  private static void add(Cursor cursor, String name, Role role) {
    String problem = role == Role.UNDEFINED ? "Undefined symbol: " : "duplicate symbol ";
    Links.event(cursor, WORDING, "ld", problem + name).symbol(name, role, cursor.span(0));
  }
}
