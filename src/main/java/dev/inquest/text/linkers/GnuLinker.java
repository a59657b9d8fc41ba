package dev.inquest.text.linkers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** GNU ld and gold. */
public final class GnuLinker implements Dialect {
  private static final String WORDING = "gnu";

  /** A page that renders Markdown eats the backtick that opens a name. */
  private static final String NAME =
      " *+(?:[`'\"«„»]\\s?(.+?)\\s?['`\"»«](?=$|[;,.:]| \\(| follow)|([^\\s'`\"][^']*+)')";

  private static final String BEFORE = "(?:^|: ?|more )";
  private static final Shape UNDEFINED =
      Shape.of(
          BEFORE
              + "(?:undefined references? to(?: symbol)?|référence indéfinie vers|[Nn]icht"
              + " definierter Verweis auf|referencia a|неопределённая ссылка на|riferimento non"
              + " definito a)"
              + NAME);
  private static final Shape UNDEFINED_CHINESE = Shape.of("对'(.+)'未定义的引用()");
  private static final Shape UNQUOTED =
      Shape.of("(?:\\)|:\\d++|\\.so[.\\d]*+): undefined reference to ([\\w:].*+)()$");
  private static final Shape HIDDEN = Shape.of("hidden symbol [`'](.+)' isn't defined()");

  /** The Linux kernel checks the symbols of its modules itself. */
  private static final Shape MODPOST =
      Shape.of("^ERROR: (?:modpost: )?\"(\\w++)\" \\[\\S++ undefined!()");

  private static final Shape DUPLICATE = Shape.of(BEFORE + "multiple definition of" + NAME);
  private static final Shape CONTEXT =
      Shape.of(
          ": [Ii]n function [`']?.*:$|: (?:first defined|previous definition) here$|error adding"
              + " symbols: DSO missing");
  private static final Shape BUG =
      Shape.of(
          "^(?:\\S++ )?(BFD .* (?:internal error, aborting at|assertion fail)|internal error in .*,"
              + " at) (\\S+?)(?::| line )(\\d++)");
  private static final Shape KILLED =
      Shape.of("collect2\\S*+ (?:fatal )?(?:error: )?(ld terminated with signal .*)");

  @Override
  public List<String> anchors() {
    return List.of(
        "ined reference",
        "tiple definition of",
        "ld terminated with",
        "error, aborting at",
        "ld returned 1",
        "] undefined!");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = undefined(text)) != null) {
      add(cursor, m, "undefined reference to", Role.UNDEFINED);
    } else if ((m = DUPLICATE.in(text)) != null) {
      add(cursor, m, "multiple definition of", Role.DUPLICATE);
    } else if (CONTEXT.isIn(text)) {
      Event link = Links.open(cursor, WORDING);
      if (link != null) {
        Links.reference(cursor, link, 0);
      }
    } else if ((m = BUG.in(text)) != null) {
      Event event = cursor.cause(Kind.COMPILER_CRASH, text.substring(m.start(1)));
      event.inCompiler(m.group(1).startsWith("BFD") ? "ld" : "gold");
      event.location = Numbers.location(m.group(2), m.group(3), null);
    } else if ((m = KILLED.in(text)) != null) {
      Event event = cursor.aftermath(Kind.COMPILER_CRASH, "collect2", Signals.in(m.group(1)));
      event.inCompiler("ld");
      event.outcome = event.hearsay ? m.group(1) : event.outcome;
    }
  }

  private static @Nullable MatchResult undefined(String text) {
    MatchResult m = UNDEFINED.in(text);
    m = m != null ? m : UNDEFINED_CHINESE.in(text);
    m = m != null ? m : HIDDEN.in(text);
    m = m != null ? m : MODPOST.in(text);
    return m != null ? m : UNQUOTED.in(text);
  }

  private static void add(Cursor cursor, MatchResult error, String problem, Role role) {
    String name = error.group(error.group(1) != null ? 1 : 2);
    String text = cursor.text();
    boolean gold = text.contains("gold") || text.contains("error: " + problem + " '");
    String tool = text.contains("lld: ") ? "lld" : gold ? "gold" : "ld";
    Event link = Links.event(cursor, WORDING, tool, problem + " `" + name + "'");
    link.symbol(name, role, cursor.span(0));
    if (cursor.isFree(-1) && CONTEXT.isIn(cursor.text(-1))) {
      Links.reference(cursor, link, -1);
    }
    Links.reference(cursor, link, 0);
  }
}
