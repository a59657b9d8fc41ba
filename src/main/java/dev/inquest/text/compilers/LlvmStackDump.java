package dev.inquest.text.compilers;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Family;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Invocation;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;

/** "Stack dump:" and its numbered entries, which every program built on LLVM prints. */
public final class LlvmStackDump {
  private static final String PART = "stack dump";
  private static final String BUG_REPORT_REQUEST = "plea";
  private static final String ENTRY = "^(?:Stack dump: )?\\d{1,4}+ ?\\.\\s++";

  /** Entries that only a stack dump has, unlike an ordinary numbered list. */
  private static final String UNMISTAKABLE =
      "((?:Program arguments:|Running pass ['\"]|<eof> parser at end|(?:Apple )?Swift version"
          + " \\d|While (?:verifying|deserializing|emitting|silgen) .*SIL |While type-checking.* at"
          + " |While evaluating request \\w++\\(|While running pass #|(?:.*: )?current parser token"
          + " ').*)";

  private static final Regex UNMISTAKABLE_ENTRY = Regex.of(ENTRY + UNMISTAKABLE);
  private static final Regex CHECK = Regex.of("^ASTMatcher: (?:Processing|Matching) '([^']++)'");
  private static final Regex ARGUMENTS = Regex.of("^Program arguments: *+(.*)");
  private static final Regex PASS =
      Regex.of("^Running pass ['\"](.+?)['\"](?: on (\\w++(?: block)?) ['\"](.*)['\"]\\.?)?\\.?$");
  private static final Regex PARAMETERS = Regex.of("(?<=[a-z\\d])<[\\w;=-]*+>$");
  private static final Regex DECLARATION =
      Regex.of(
          ": (?:parsing function body|Generating code for declaration|LLVM IR generation of"
              + " declaration|instantiating function definition) '(.+)'$");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "(?:^|': )P(?:LEASE|lease) submit a bug report (?:to|\\().*(?:crash"
                  + " backtrace|https?:)",
              (cursor, _) ->
                  Fragment.notice(Kind.COMPILER_CRASH, BUG_REPORT_REQUEST)
                      .tool(cursor.text().contains("swift.org") ? "swift" : null)),
          Rule.opens(
              "^Stack dump:?$",
              (cursor, _) ->
                  UNMISTAKABLE_ENTRY.isIn(cursor.text(1))
                          || UNMISTAKABLE_ENTRY.isIn(cursor.text(2))
                          || cursor.text(1).startsWith("0.\t")
                          || cursor.recent(BUG_REPORT_REQUEST, Reach.ADJACENT) != null
                      ? open(cursor)
                      : null),
          Rule.opens(
              "^Signalled (?:during AST worker action|while (?:building preamble|processing"
                  + " message))",
              (cursor, _) -> open(cursor).inCompiler("clangd").context(cursor.excerpt(0))),
          Rule.opens(
              "^Stack dump without symbol names",
              (_, _) -> Fragment.notice(Kind.COMPILER_CRASH, "no symbols").claimsStack("", true)),
          Rule.reads(
              "^Exception Code: (0x\\h++)",
              (cursor, m) ->
                  Fragment.notice(Kind.CRASH, "exception")
                      .into(cursor.recent(PART, Reach.NEAR))
                      .signal(Signals.in(m.group(1)))),
          Rule.opens(
              ENTRY + UNMISTAKABLE,
              (cursor, m) ->
                  entry(
                      cursor,
                      continues(cursor, m.group(1))
                          ? Fragment.continuation().into(cursor.recent(PART, Reach.NEAR))
                          : open(cursor),
                      m.group(1))),
          Rule.follows(
              PART,
              Reach.NEAR,
              ENTRY + "(.+)",
              (cursor, m, _) ->
                  continues(cursor, m.group(1)) && !isList(cursor)
                      ? entry(cursor, Fragment.continuation(), m.group(1))
                      : null));

  private LlvmStackDump() {}

  /** Before LLVM 9 the frames came first. */
  private static Fragment open(LineCursor cursor) {
    Event above = cursor.crash(Reach.ADJACENT);
    boolean framesFirst =
        above != null && above.hasStack() && !above.has(PART) && !above.has(ClangDriver.PART);
    return Fragment.notice(Kind.COMPILER_CRASH, PART).into(framesFirst ? above : null);
  }

  /**
   * True if the entry continues the open dump. An entry can take two lines; if the event has taken
   * more since, those were frames and the dump has ended.
   */
  private static boolean continues(LineCursor cursor, String entry) {
    Event event = cursor.recent(PART, Reach.NEAR);
    return event != null
        && cursor.linesSince(PART) - cursor.linesSince(event) <= 1
        && !(event.hasCommand() && ARGUMENTS.isIn(entry));
  }

  /** A numbered list in the discussion below a dump comes after a blank line, and has no tabs. */
  private static boolean isList(LineCursor cursor) {
    return cursor.linesSince(PART) > Reach.CLOSE.lines
        || (cursor.line(-1).isBlank() && !cursor.text().contains(".\t"));
  }

  /**
   * Entries go from outermost to innermost, so a later one replaces the pass and function of an
   * earlier one.
   */
  private static Fragment entry(LineCursor cursor, Fragment line, String entry) {
    line.part(PART).overriding();
    String value = ARGUMENTS.group(entry);
    if (value != null) {
      Invocation command = CommandLines.printed(value, cursor.span(0)).orElse(null);
      Event event = cursor.crash(Reach.NEAR);
      boolean compiler =
          event == null || event.kind() == Kind.COMPILER_CRASH || event.kind() == Kind.CRASH;
      return command == null || !compiler
          ? line.command(command)
          : line.command(command)
              .tool(
                  command.arguments().contains("-cc1")
                      ? "clang"
                      : Family.toolName(command.program()));
    }
    if (SwiftFrontend.readEntry(cursor, line, entry)) {
      return line;
    }
    line.context(new Excerpt(entry, cursor.span(0))).pass(CHECK.group(entry));
    MatchResult pass = PASS.in(entry);
    if (pass != null) {
      line.pass(PARAMETERS.remove(pass.group(1)));
    }
    value =
        pass != null && "function".equals(pass.group(2))
            ? IrNames.plain(pass.group(3))
            : DECLARATION.group(entry);
    return value == null ? line : line.symbol(value, Role.SUBJECT, cursor.span(0));
  }
}
