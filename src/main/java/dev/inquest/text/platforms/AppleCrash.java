package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.OneLineRules;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Apple's crash reports as text: .crash files, and the translated half of newer ones. */
public final class AppleCrash {
  private static final String PART = "apple";
  private static final Regex ADDRESS = Regex.of("KERN_\\w++ at (0x\\h++)");
  private static final Regex NUMBER = Regex.of("^(\\d++)");
  private static final Regex REASON =
      Regex.of(
          "[Aa]ssertion|[Tt]erminating|[Ff]atal error|\\*\\*\\* |BUG |LLVM ERROR|Precondition");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^Process:\\s++(.+) \\[\\d++\\]$",
              (_, m) ->
                  Fragment.notice(Kind.CRASH, "apple process")
                      .part(PART)
                      .detail(Failure.PROGRAM, m.group(1))),
          Rule.opens(
              "^Exception Type:\\s++((?:EXC_|SIG|\\d{8}|Unknown \\(SIG).*)",
              (_, m) ->
                  Fragment.notice(Kind.CRASH, "apple exception").part(PART).outcome(m.group(1))),
          Rule.follows(
              LineCursor.CRASH,
              Reach.FAR,
              "^(0x\\h++) ++- ++(0x\\h++) .*<([\\h-]{32,36})> ++(\\S.*)",
              (_, m, _) -> image(m)),
          head(
              "^(?:Crashed Thread|Triggered by Thread):\\s++(.+)",
              (_, m, _) -> Fragment.continuation().crashedThread(NUMBER.group(m.group(1)))),
          head(
              "^(Version|Code Type|OS Version|Exception (?:Codes|Subtype)|Termination"
                  + " Reason):\\s++(.+)",
              (_, m, _) ->
                  codes(Fragment.continuation().detail(m.group(1), m.group(2)), m.group(2))),
          head(
              "^Application Specific Information:",
              (cursor, _, event) -> information(cursor, event)),
          head(
              "^(Last Exception Backtrace|Application Specific Backtrace \\d++):",
              (_, m, _) ->
                  Fragment.continuation().crashedThread("").claimsStack(m.group(1), false)));

  private AppleCrash() {}

  private static Rule head(String regex, Rule.Continuation reader) {
    return Rule.follows(
        PART,
        Reach.NEAR,
        regex,
        (cursor, m, event) -> event.hasStack() ? null : reader.read(cursor, m, event));
  }

  private static Fragment information(LineCursor cursor, Event event) {
    var lines = new ArrayList<String>();
    while (cursor.isFree(lines.size() + 1) && lines.size() < Reach.NEAR.lines) {
      lines.add(cursor.text(lines.size() + 1));
    }
    return information(Fragment.continuation().lines(1, lines.size()), lines, event.outcome());
  }

  /**
   * Takes the message from "Application Specific Information". The exception type says less, so it
   * goes on a second line.
   */
  static Fragment information(Fragment report, List<String> lines, @Nullable String exception) {
    return lines.stream()
        .filter(REASON::isIn)
        .findFirst()
        .map(line -> OneLineRules.quoting(report, line).explain(exception))
        .orElse(report);
  }

  static Fragment codes(Fragment report, String codes) {
    return report.faultAddress(ADDRESS.group(codes));
  }

  private static @Nullable Fragment image(MatchResult m) {
    Long base = Numbers.hex(m.group(1));
    Long last = Numbers.hex(m.group(2));
    return base == null || last == null
        ? null
        : image(Fragment.continuation(), m.group(4), base, last - base + 1, m.group(3));
  }

  static Fragment image(Fragment report, String path, long base, @Nullable Long size, String uuid) {
    String id = uuid.replace("-", "").toLowerCase(Locale.ROOT);
    return base == 0
        ? report
        : report.module(new LoadedModule(path, base, size, id.isEmpty() ? null : id, null, null));
  }
}
