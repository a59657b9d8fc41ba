package dev.inquest.text.compilers;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Family;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** "Stack dump:" and its numbered entries, which every program built on LLVM prints. */
public final class LlvmStackDump implements Dialect {
  static final String PART = "stack dump";

  private static final Shape PLEA =
      Shape.of(
          "(?:^|': )P(?:LEASE|lease) submit a bug report (?:to|\\().*(?:crash backtrace|https?:)");
  private static final Shape HEADING = Shape.of("^Stack dump:?$");
  private static final Shape NO_SYMBOLS = Shape.of("^Stack dump without symbol names");
  private static final Shape CLANGD =
      Shape.of(
          "^Signalled (?:during AST worker action|while (?:building preamble|processing message))");
  private static final Shape CHECK = Shape.of("^ASTMatcher: (?:Processing|Matching) '([^']++)'");
  private static final Shape EXCEPTION = Shape.of("^Exception Code: (0x\\h++)");
  private static final Shape ENTRY = Shape.of("^(?:Stack dump: )?\\d{1,4}+ ?\\.\\s++(.+)");
  private static final Shape TELLING =
      Shape.of(
          "^(?:Program arguments:|Running pass ['\"]|<eof> parser at end|(?:Apple )?Swift version"
              + " \\d|While (?:(?:verifying|deserializing|emitting|silgen) .*SIL |type-checking.*"
              + " at |evaluating request \\w++\\(|running pass #))|: current parser token '");
  private static final Shape ARGUMENTS = Shape.of("^Program arguments: *+(.*)");
  private static final Shape PASS =
      Shape.of("^Running pass ['\"](.+?)['\"](?: on (\\w++(?: block)?) ['\"](.*)['\"]\\.?)?\\.?$");
  private static final Shape PARAMETERS = Shape.of("(?<=[a-z\\d])<[\\w;=-]*+>$");
  private static final Shape DECLARATION =
      Shape.of(
          ": (?:parsing function body|Generating code for declaration|LLVM IR generation of"
              + " declaration|instantiating function definition) '(.+)'$");

  @Override
  public List<String> anchors() {
    return List.of("Stack dump", "Program arguments: ", "PLEASE submit", "Signalled ");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    String value;
    if (PLEA.isIn(text)) {
      Event event = cursor.notice(Kind.COMPILER_CRASH, "plea");
      if (text.contains("swift.org")) {
        event.inCompiler("swift");
      }
    } else if (HEADING.isIn(text)) {
      if (isTelling(cursor.text(1))
          || isTelling(cursor.text(2))
          || cursor.recent("plea", 2) != null) {
        open(cursor);
      }
    } else if (CLANGD.isIn(text)) {
      Event event = open(cursor);
      event.inCompiler("clangd");
      event.context.add(cursor.excerpt(0));
    } else if (NO_SYMBOLS.isIn(text)) {
      cursor.announce(cursor.notice(Kind.COMPILER_CRASH, "no symbols"), "", true);
    } else if ((value = EXCEPTION.group(text)) != null) {
      Event event = cursor.recent(PART, Cursor.NEAR);
      if (event == null && cursor.startsStack(1)) {
        event = cursor.notice(Kind.CRASH, "exception");
      }
      if (event != null) {
        cursor.take(event, "exception").signal(Signals.in(value));
      }
    } else if ((value = ENTRY.group(text)) != null) {
      Event event = eventOfEntry(cursor, value);
      if (event != null) {
        cursor.take(event, PART);
        readEntry(cursor, event, value);
      }
    }
  }

  /** Before LLVM 9 the frames came first. */
  private static Event open(Cursor cursor) {
    Event above = cursor.crash(2);
    Event event =
        above != null && above.hasStack() && !above.has(PART) && !above.has(ClangDriver.PART)
            ? cursor.take(above, PART)
            : cursor.notice(Kind.COMPILER_CRASH, PART);
    if (event.kind == Kind.CRASH) {
      event.inCompiler(null);
    }
    return event;
  }

  private static boolean isTelling(String line) {
    String entry = ENTRY.group(line);
    return entry != null && TELLING.isIn(entry);
  }

  private static @Nullable Event eventOfEntry(Cursor cursor, String entry) {
    boolean telling = TELLING.isIn(entry);
    Event event = cursor.recent(PART, Cursor.NEAR);
    int gap = cursor.linesSince(PART);
    // An entry can take two lines; anything more that the event has taken since is its frames.
    boolean goesOn =
        event != null
            && gap - cursor.linesSince(event) <= 1
            && (event.command == null || !ARGUMENTS.isIn(entry));
    if (telling) {
      return goesOn ? event : open(cursor);
    }
    // A numbered list in the discussion below a dump comes after a blank line, and has no tabs.
    boolean list = cursor.line(-1).isBlank() && !cursor.text().contains(".\t");
    return (goesOn && gap <= 6 && !list) ? event : null;
  }

  private static void readEntry(Cursor cursor, Event event, String entry) {
    String value;
    MatchResult pass;
    if ((value = ARGUMENTS.group(entry)) != null) {
      event.command = CommandLines.printed(value, cursor.span(0)).orElse(null);
      if (event.command != null && event.kind == Kind.COMPILER_CRASH) {
        boolean clang = event.command.arguments().contains("-cc1");
        event.tool = clang ? "clang" : Family.toolName(event.command.program());
      }
      return;
    }
    if (SwiftFrontend.readEntry(cursor, event, entry)) {
      return;
    }
    event.context.add(new Excerpt(entry, cursor.span(0)));
    if ((pass = PASS.in(entry)) != null) {
      event.pass = PARAMETERS.remove(pass.group(1));
      if ("function".equals(pass.group(2))) {
        event.symbol(IrNames.plain(pass.group(3)), Role.SUBJECT, cursor.span(0));
      }
    } else if ((value = CHECK.group(entry)) != null) {
      event.pass = value;
    } else if ((value = DECLARATION.group(entry)) != null) {
      event.symbol(value, Role.SUBJECT, cursor.span(0));
    }
  }
}
