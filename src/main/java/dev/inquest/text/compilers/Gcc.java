package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.model.Tool;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Remarks;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** GCC's internal compiler errors, with the pass, function and RTL that it prints before them. */
public final class Gcc implements Dialect {
  private static final String PART = "gcc";
  private static final Shape ERROR =
      Shape.of(
          "^(?:(\\S.*?): )?(?:internal compiler error|erreur interne du compilateur ?|interner"
              + " Compiler-Fehler|error interno del compilador|внутренняя ошибка компилятора):(?:"
              + " (.+)|(?<=\\d: internal compiler error:)$)");
  private static final Shape KILLED =
      Shape.of(
          "^\\S++ (?:fatal error|internal compiler error): ((.+?)(?: signal terminated program"
              + " \\S++| \\(program \\S++))$");
  private static final Shape CONFUSED = Shape.of("\\d: confused by earlier errors, bailing out$");
  private static final Shape PLACE = Shape.of("\\bin \\S.*, at (\\S+):(\\d++)$");
  private static final Shape CUT_SHORT = Shape.of("^(?:in(?: \\S+,(?: at)?)?|Segmentation|)$");
  private static final Shape SOURCE =
      Shape.of("(?:cc1\\w*+|lto1|f951|d21|gnat1|gcc|\\+\\+|cc|>|\\.\\w++|-[\\d.]++)$|:\\d++$");
  private static final Shape RUN_ON_PLEA = Shape.of(" Please submit a full bug report.*");
  private static final Shape PASS = Shape.of("^during \\w++ pass: (\\S++)");
  private static final Shape FUNCTION =
      Shape.of(
          "(?:^|: )In (?:(?:static |lambda )?(?:member"
              + " )?function|constructor|destructor|instantiation of) '(.+)'[:,]$");
  private static final Shape COMPLAINT =
      Shape.of(
          "(?:^|: )error: (unrecognizable insn|insn does not satisfy its constraints|could not"
              + " split insn|unable to .*(?:spill|reloads).*):?$");
  private static final Shape ANY_ERROR = Shape.of(": error: (.+)");
  private static final Shape INSN = Shape.of("^\\((?:\\w++_)?insn[ :/]");
  private static final Shape VERSION =
      Shape.of(
          "^(?:gcc version|\\S*(?:gcc|g\\+\\+|Fortran)\\S*+ \\([^)]*+\\)) (\\d++\\.\\d++\\.\\d++)");
  private static final Shape PLEA =
      Shape.of(
          "^(?:Please (?:submit a full bug report|include the complete backtrace)|with preprocessed"
              + " source if|See <.*> for instructions)");

  @Override
  public List<String> anchors() {
    return List.of("compiler error", "signal terminated program", "confused by earlier");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = KILLED.in(text)) != null) {
      Event event = cursor.aftermath(Kind.COMPILER_CRASH, "gcc driver", Signals.in(m.group(2)));
      event.inCompiler("gcc");
      event.outcome = m.group(1);
    } else if ((m = ERROR.in(text)) != null && isFromGcc(cursor, m)) {
      internalError(cursor, m);
    } else if (CONFUSED.isIn(text)) {
      confused(cursor);
    } else if ((m = VERSION.in(text)) != null) {
      cursor.mention(new Tool("gcc", m.group(1), null, null));
    } else {
      Event event = cursor.recent(PART, Cursor.NEAR);
      if (event != null && PLEA.isIn(text)) {
        cursor.take(event);
        cursor.announceNothing();
      }
    }
  }

  /** Titles and prose quote these words from every compiler. */
  private static boolean isFromGcc(Cursor cursor, MatchResult error) {
    return error.group(1) != null
        ? SOURCE.isIn(error.group(1))
        : PLACE.isIn(cursor.text()) || cursor.stackFollows(4);
  }

  private static void internalError(Cursor cursor, MatchResult error) {
    Event event = cursor.begin(Kind.COMPILER_CRASH, PART);
    event.inCompiler("gcc");
    String message = error.group(2) == null ? "" : RUN_ON_PLEA.remove(error.group(2));
    if (CUT_SHORT.isIn(message) && cursor.isFree(1)) {
      message = (message + " " + cursor.text(1)).strip();
      cursor.take(event, 1);
    }
    event.message = message;
    MatchResult place = PLACE.in(message);
    if (place != null) {
      event.location = Numbers.location(place.group(1), place.group(2), null);
    } else {
      event.signal(Signals.in(message));
    }
    if (error.group(1) != null && error.group(1).contains(":")) {
      event.detail("While compiling", error.group(1));
    }
    readAbove(cursor, event);
    cursor.announce(event, "", true);
  }

  /** Release builds hide an internal error that follows another error behind these words. */
  private static void confused(Cursor cursor) {
    Event event = cursor.begin(Kind.COMPILER_CRASH, PART);
    event.inCompiler("gcc");
    event.message = "confused by earlier errors, bailing out";
    readAbove(cursor, event);
    // After an ordinary error, that error is what matters.
    event.minor = event.ir.isEmpty();
  }

  private static void readAbove(Cursor cursor, Event event) {
    boolean verifier = cursor.text().contains("verify_");
    int end = 0;
    for (int at = -1; at > -Cursor.NEAR && (cursor.isFree(at) || cursor.line(at).isBlank()); at--) {
      String text = cursor.text(at);
      String value;
      if (Remarks.isBoundary(text)) {
        return;
      } else if (event.pass == null && (value = PASS.group(text)) != null) {
        event.pass = value;
        end = at;
        cursor.take(event, at);
      } else if (!event.hasSymbols() && (value = FUNCTION.group(text)) != null) {
        event.symbol(value, Role.SUBJECT, cursor.span(at));
        cursor.take(event, at);
      } else if ((value = (verifier ? ANY_ERROR : COMPLAINT).group(text)) != null) {
        event.message += "\n" + value;
        cursor.take(event, at);
      } else if (event.ir.isEmpty() && INSN.isIn(text)) {
        for (int line = at; line < end; line++) {
          event.ir.add(cursor.excerpt(line));
          cursor.take(event, line);
        }
      }
    }
  }
}
