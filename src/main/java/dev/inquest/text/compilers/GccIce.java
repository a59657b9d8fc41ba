package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** GCC's internal compiler errors, with the pass, function and RTL that it prints before them. */
public final class GccIce {
  private static final String PART = "gcc";
  private static final Regex PLACE = Regex.of("\\bin \\S.*, at (\\S+):(\\d++)$");
  private static final Regex CUT_SHORT = Regex.of("^(?:in(?: \\S+,(?: at)?)?|Segmentation|)$");
  private static final Regex SOURCE =
      Regex.of(
          "(?:cc1\\w*+|lto1|f951|d21|gnat1|gcc|gfortran|\\+\\+|cc|>|\\.\\w++|-[\\d.]++)$|:\\d++$");
  private static final Regex JOINED_REQUEST = Regex.of(" Please submit a full bug report.*");
  private static final Regex PASS = Regex.of("^during \\w++ pass: (\\S++)");
  private static final Regex FUNCTION =
      Regex.of(
          "(?:^|: )In (?:(?:static |lambda )?(?:member"
              + " )?function|constructor|destructor|instantiation of) '(.+)'[:,]$");
  private static final Regex COMPLAINT =
      Regex.of(
          "(?:^|: )error: (unrecognizable insn|insn does not satisfy its constraints|could not"
              + " split insn|unable to .*(?:spill|reloads).*):?$");
  private static final Regex ANY_ERROR = Regex.of(": error: (.+)");
  private static final Regex INSN = Regex.of("^\\((?:\\w++_)?insn[ :/]");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^\\S++ (?:fatal error|internal compiler error): ((.+?)(?: signal terminated program"
                  + " \\S++| \\(program \\S++))$",
              (_, m) ->
                  Fragment.exit(Kind.COMPILER_CRASH, "gcc driver", Signals.in(m.group(2)))
                      .inCompiler("gcc")
                      .outcome(m.group(1))),
          Rule.opens(
              "^(?:(\\S.*?): )?(?:internal compiler error|erreur interne du compilateur ?|interner"
                  + " Compiler-Fehler|error interno del compilador|errore interno del"
                  + " compilatore|внутренняя ошибка компилятора):(?: (.+)|(?<=\\d: internal"
                  + " compiler error:)$)",
              GccIce::internalError),
          // A release build prints this for an ICE that follows an ordinary error.
          Rule.opens(
              "\\d: (confused by earlier errors, bailing out)$",
              (cursor, m) -> withAbove(cursor, start(m.group(1)).minor(true))),
          Rule.reads(
              "^(?:gcc version|\\S*(?:gcc|g\\+\\+|Fortran)\\S*+ \\([^)]*+\\))"
                  + " (\\d++\\.\\d++\\.\\d++)",
              (_, m) -> Fragment.toolVersion("gcc").version(m.group(1), null)),
          Rule.follows(
              PART,
              Reach.NEAR,
              "^(?:Please (?:submit a full bug report|include the complete backtrace)|with"
                  + " preprocessed source if|See <.*> for instructions)",
              (_, _, _) -> Fragment.continuation().cancelsStack()));

  private GccIce() {}

  private static Fragment start(String message) {
    return Fragment.start(Kind.COMPILER_CRASH, PART).inCompiler("gcc").message(message);
  }

  /**
   * People write "internal compiler error" about any compiler, so the line must show that GCC
   * printed it.
   */
  private static boolean isFromGcc(LineCursor cursor, MatchResult error) {
    return error.group(1) != null
        ? SOURCE.isIn(error.group(1))
        : PLACE.isIn(cursor.text())
            || Signals.in(cursor.text()) != null
            || cursor.text(1).startsWith("Please submit")
            || cursor.stackFollows(Reach.ADJACENT);
  }

  private static @Nullable Fragment internalError(LineCursor cursor, MatchResult error) {
    if (!isFromGcc(cursor, error)) {
      return null;
    }
    String message = error.group(2) == null ? "" : JOINED_REQUEST.remove(error.group(2));
    boolean wrapped = CUT_SHORT.isIn(message) && cursor.isFree(1);
    message = wrapped ? (message + " " + cursor.text(1)).strip() : message;
    MatchResult place = PLACE.in(message);
    Fragment found = start(message).line(wrapped ? 1 : 0).claimsStack("", true);
    return withAbove(
            cursor,
            place != null
                ? found.location(place.group(1), place.group(2), null)
                : found.signal(Signals.in(message)))
        .detail(
            CommonLines.WHILE_COMPILING,
            error.group(1) != null && error.group(1).contains(":") ? error.group(1) : null);
  }

  private static Fragment withAbove(LineCursor cursor, Fragment error) {
    Regex complaint = cursor.text().contains("verify_") ? ANY_ERROR : COMPLAINT;
    int end = 0;
    boolean rtl = false;
    for (int at = -1;
        at > -Reach.NEAR.lines && (cursor.isFree(at) || cursor.line(at).isBlank());
        at--) {
      String text = cursor.text(at);
      String value;
      if (CommonLines.isBoundary(text)) {
        break;
      } else if (end == 0 && (value = PASS.group(text)) != null) {
        error.pass(value).line(at);
        end = at;
      } else if (!error.hasSymbols() && (value = FUNCTION.group(text)) != null) {
        error.symbol(value, Role.SUBJECT, cursor.span(at)).line(at);
      } else if ((value = complaint.group(text)) != null) {
        error.explain(value).line(at);
      } else if (!rtl && INSN.isIn(text)) {
        rtl = true;
        // "Confused by earlier errors" is minor, unless GCC also printed the RTL that it failed on.
        IntStream.range(at, end)
            .forEach(line -> error.ir(cursor.excerpt(line)).line(line).minor(false));
      }
    }
    return error;
  }
}
