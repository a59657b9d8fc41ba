package dev.inquest.text.compilers;

import dev.inquest.command.Family;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** What clang's driver prints after one of its jobs has crashed. */
public final class ClangDriver {
  static final String PART = "clang driver";
  private static final Regex TARGET = Regex.of("^Target: (\\S++)$");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^(?:error: )?\\S++ error: unable to execute command:"
                  + " (?!Executable|posix_spawn|program|No such)(.+)",
              (_, m) ->
                  Fragment.exit(Kind.COMPILER_CRASH, "clang's signal", null).outcome(m.group(1))),
          Rule.opens(
              "^\\S++ (?:: )?error ?: ((?:(\\w++) frontend|\\S++) command failed (?:due to"
                  + " signal|with exit code (-?\\d++)))",
              (_, m) -> failed(m)),
          Rule.reads(
              "^(?:\\S++ ){0,8}?(?:clang|LLVM(?= version \\S++ \\(clang)) version"
                  + " (\\d++(?:\\.\\d++)++\\w*+)(?:.*[ (](\\h{9,40})\\))?",
              ClangDriver::version),
          Rule.follows(
              PART,
              Reach.CLOSE,
              "^Target: (\\S++)$",
              (_, m, _) -> Fragment.continuation().target(m.group(1))),
          Rule.follows(
              PART,
              Reach.CLOSE,
              "note: diagnostic msg: (\\S.*\\.(sh|\\w{1,3}))$",
              (_, m, _) ->
                  Fragment.continuation()
                      .detail(
                          m.group(2).equals("sh") ? "Run script" : "Preprocessed source",
                          m.group(1))),
          Rule.follows(
              PART,
              Reach.CLOSE,
              "^(?:Thread model: |InstalledDir: |Build config: |Configuration file:"
                  + " |\\*{20}$|PLEASE ATTACH|Preprocessed source\\(s\\) and|\\S++ note: diagnostic"
                  + " msg:)",
              (_, _, _) -> Fragment.continuation()));

  private ClangDriver() {}

  private static Fragment version(LineCursor cursor, MatchResult m) {
    Event event = cursor.recent(PART, Reach.ADJACENT);
    return Fragment.toolVersion("clang")
        .into(event != null && "clang".equals(event.tool()) ? event : null)
        .version(m.group(1), m.group(2))
        .target(TARGET.group(cursor.text(1)));
  }

  private static @Nullable Fragment failed(MatchResult line) {
    String code = line.group(3);
    Long status = code == null ? null : Numbers.either(code.replace("-", ""));
    String signal =
        status == null
            ? null
            : Signals.ofStatus((int) (code != null && code.startsWith("-") ? -status : status));
    if (code != null && signal == null && line.group(2) == null) {
      return null;
    }
    return Fragment.exit(Kind.COMPILER_CRASH, PART, signal)
        .inCompiler(line.group(2) == null ? null : Family.toolName(line.group(2)))
        .overriding()
        .detail("Exit code", code)
        .part(line.group().contains("linker command") ? CommonLines.LINKER_DIED : PART)
        .outcome(line.group(1));
  }
}
