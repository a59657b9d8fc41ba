package dev.inquest.text.linkers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;

/** GNU ld and gold. */
public final class GnuLinker {
  private static final String LINKER_FAMILY = "gnu";

  /** A page that renders Markdown eats the backtick that opens a name. */
  private static final String NAME =
      " *+(?:[`'\"«„»]\\s?(.+?)\\s?['`\"»«](?=$|[;,.:]| \\(| follow)|([^\\s'`\"][^']*+)')";

  private static final String BEFORE = "(?:^|: ?|more )";
  private static final String PLACE =
      ": [Ii]n function [`']?.*:$|: (?:first defined|previous definition) here$|error adding"
          + " symbols: DSO missing";
  private static final Regex CONTEXT = Regex.of(PLACE);

  public static final List<Rule> RULES =
      List.of(
          undefined(
              BEFORE
                  + "(?:undefined references? to(?: symbol)?|référence indéfinie vers|[Nn]icht"
                  + " definierter Verweis auf|referencia a|неопределённая ссылка на|riferimento non"
                  + " definito a)"
                  + NAME),
          undefined("对'(.+)'未定义的引用()"),
          undefined("hidden symbol [`'](.+)' isn't defined()"),
          // The Linux kernel checks the symbols of its modules itself.
          undefined("^ERROR: (?:modpost: )?\"(\\w++)\" \\[\\S++ undefined!()"),
          undefined("(?:\\)|:\\d++|\\.so[.\\d]*+): undefined reference to ([\\w:].*+)()$"),
          Rule.opens(
              BEFORE + "multiple definition of" + NAME,
              (cursor, m) -> add(cursor, m, "multiple definition of", Role.DUPLICATE)),
          FailedLinks.reference(LINKER_FAMILY, PLACE),
          Rule.opens(
              "^(?:\\S++ )?(BFD .* (?:internal error, aborting at|assertion fail)|internal error in"
                  + " .*, at) (\\S+?)(?::| line )(\\d++)",
              (cursor, m) ->
                  Fragment.cause(Kind.COMPILER_CRASH, cursor.text().substring(m.start(1)))
                      .inCompiler(m.group(1).startsWith("BFD") ? "ld" : "gold")
                      .location(m.group(2), m.group(3), null)),
          Rule.opens(
              "collect2\\S*+ (?:fatal )?(?:error: )?(ld terminated with signal .*)",
              (_, m) ->
                  Fragment.exit(Kind.COMPILER_CRASH, "collect2", null)
                      .inCompiler("ld")
                      .outcome(m.group(1))));

  private GnuLinker() {}

  private static Rule undefined(String regex) {
    return Rule.opens(
        regex, (cursor, m) -> add(cursor, m, "undefined reference to", Role.UNDEFINED));
  }

  private static Fragment add(LineCursor cursor, MatchResult m, String problem, Role role) {
    String name = m.group(m.group(1) != null ? 1 : 2);
    String text = cursor.text();
    boolean gold = text.contains("gold") || text.contains("error: " + problem + " '");
    String tool = text.contains("lld: ") ? "lld" : gold ? "gold" : "ld";
    Fragment error =
        FailedLinks.error(cursor, LINKER_FAMILY, tool, problem + " `" + name + "'")
            .symbol(name, role, cursor.span(0));
    if (cursor.isFree(-1) && CONTEXT.isIn(cursor.text(-1))) {
      error.line(-1).context(cursor.excerpt(-1));
    }
    return error.context(cursor.excerpt(0));
  }
}
