package dev.inquest.text.compilers;

import dev.inquest.command.Family;
import dev.inquest.model.Failure.Kind;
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

/** What clang's driver prints after one of its jobs has crashed. */
public final class ClangDriver implements Dialect {
  static final String PART = "clang driver";

  private static final Shape SIGNALLED =
      Shape.of(
          "^(?:error: )?\\S++ error: unable to execute command:"
              + " (?!Executable|posix_spawn|program|No such)(.+)");
  private static final Shape FAILED =
      Shape.of(
          "^\\S++ (?:: )?error ?: (?:(\\w++) frontend|\\S++) command failed (?:due to signal|with"
              + " exit code (-?\\d++))");
  private static final Shape VERSION =
      Shape.of(
          "^(?:\\S++ ){0,8}?(?:clang|LLVM(?= version \\S++ \\(clang)) version"
              + " (\\d++(?:\\.\\d++)++\\w*+)(?:.*[ (](\\h{9,40})\\))?");
  private static final Shape TARGET = Shape.of("^Target: (\\S++)$");
  private static final Shape FILE = Shape.of("note: diagnostic msg: (\\S.*\\.(sh|\\w{1,3}))$");
  private static final Shape BOILERPLATE =
      Shape.of(
          "^(?:Thread model: |InstalledDir: |Build config: |Configuration file: |\\*{20}$|PLEASE"
              + " ATTACH|Preprocessed source\\(s\\) and|\\S++ note: diagnostic msg:)");

  @Override
  public List<String> anchors() {
    return List.of("frontend command failed", "execute command: ");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = SIGNALLED.in(text)) != null) {
      Event event = cursor.aftermath(Kind.COMPILER_CRASH, "clang's signal", Signals.in(m.group(1)));
      event.outcome = event.hearsay ? m.group(1) : event.outcome;
    } else if ((m = FAILED.in(text)) != null) {
      failed(cursor, m);
    } else if ((m = VERSION.in(text)) != null) {
      Event event = cursor.recent(PART, 3);
      if (event == null || !"clang".equals(event.tool)) {
        cursor.mention(new Tool("clang", m.group(1), m.group(2), TARGET.group(cursor.text(1))));
      } else {
        event.version = m.group(1);
        event.commit = m.group(2);
        cursor.take(event);
      }
    } else {
      Event event = cursor.recent(PART, 5);
      if (event != null) {
        readFooter(cursor, event);
      }
    }
  }

  private static void failed(Cursor cursor, MatchResult line) {
    String code = line.group(2);
    Long status = code == null ? null : Numbers.either(code.replace("-", ""));
    String signal =
        status == null
            ? null
            : Signals.ofStatus((int) (code != null && code.startsWith("-") ? -status : status));
    if (code != null && signal == null && line.group(1) == null) {
      return;
    }
    Event event = cursor.aftermath(Kind.COMPILER_CRASH, PART, signal);
    event.inCompiler(null);
    event.tool = line.group(1) == null ? event.tool : Family.toolName(line.group(1));
    event.detail("Exit code", code);
    if (line.group().contains("linker command")) {
      cursor.take(event, Remarks.LINKER_DIED);
    }
    if (event.hearsay && event.outcome == null) {
      event.outcome = line.group().replaceFirst(".*?error ?: ", "");
    }
  }

  private static void readFooter(Cursor cursor, Event event) {
    String target = TARGET.group(cursor.text());
    MatchResult file = FILE.in(cursor.text());
    if (target != null) {
      event.target = target;
    } else if (file != null) {
      event.detail(
          file.group(2).equals("sh") ? "Run script" : "Preprocessed source", file.group(1));
    } else if (!BOILERPLATE.isIn(cursor.text())) {
      return;
    }
    cursor.take(event);
  }
}
