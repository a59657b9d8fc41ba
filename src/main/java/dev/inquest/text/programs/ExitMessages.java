package dev.inquest.text.programs;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Family;
import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Invocation;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Lines in which a shell, make, cargo or Compiler Explorer reports that a program died of a signal.
 */
public final class ExitMessages {
  private static final String SHELL_PREFIX =
      "(?:\\S+: (?:line \\d++|\\d++): ++(?:\\d++ )?|zsh: |\\[\\d++\\][+-]? ++(?:[+-] )?(?:\\d++"
          + " )?)";
  private static final String MAKE = "(?:\\S*make\\S*: \\*\\*\\* \\[.*\\] )?";
  private static final String DUMPED = "(?:: \\d++)?(?: ++\\(core dumped\\))?";
  private static final String PLAIN =
      "([Ss]egmentation [Ff]ault|[Aa]bort trap|[Bb]us error|[Ii]llegal (?:hardware"
          + " )?instruction|[Ff]loating point exception|[Tt]race(?:/breakpoint|/BPT)?"
          + " trap|IOT instruction|Aborted(?= ++\\(core dumped))";

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^" + SHELL_PREFIX + PLAIN + DUMPED + "(?: ++(\\S++).*)?$", ExitMessages::shell),
          Rule.opens("^" + MAKE + PLAIN + DUMPED + "()$", ExitMessages::shell),
          Rule.opens(
              "^(?=zsh: abort|.*\\d Aborted  )"
                  + SHELL_PREFIX
                  + "(Aborted|abort)"
                  + DUMPED
                  + " ++(\\S++)",
              ExitMessages::shell),
          // "Aborted" alone is also what a program says when its user answers no.
          Rule.follows(
              LineCursor.CRASH,
              Reach.ADJACENT,
              "^(?:" + SHELL_PREFIX + "|" + MAKE + ")([Aa]bort(?:ed)?)(?: .*|$)()",
              (_, _, _) -> Fragment.continuation().part(CommonLines.SHELL).signal("SIGABRT")),
          Rule.opens(
              "^Program terminated with signal:? (SIG\\w++)(?: \\(\\d++\\))?$",
              ExitMessages::compilerExplorer),
          Rule.opens(
              "^process didn't exit successfully: `.*` \\(((?:signal|exit \\w++): .*)\\)$",
              ExitMessages::cargo),
          Rule.opens(
              "^error: linking with `(.+)` failed: (signal: \\d++.*)",
              (_, m) ->
                  died("rustc's linker", m.group(2))
                      .part(CommonLines.LINKER_DIED)
                      .inCompiler(m.group(1).contains("lld") ? "lld" : null)),
          Rule.follows(
              LineCursor.CRASH,
              Reach.ADJACENT,
              "^error: [Cc]ould not compile `",
              (_, _, event) ->
                  event.kind() == Kind.COMPILER_CRASH && !event.has(CommonLines.LINKER_DIED)
                      ? Fragment.continuation().inCompiler("rustc")
                      : null));

  private ExitMessages() {}

  private static Fragment died(String reporter, String how) {
    return Fragment.exit(Kind.CRASH, reporter, Signals.in(how)).outcome(how);
  }

  private static @Nullable Fragment shell(LineCursor cursor, MatchResult m) {
    Event load = cursor.recent(CommonLines.LINK, Reach.ADJACENT);
    if (load != null && CommonLines.LOADER.equals(load.linkerFamily())) {
      return Fragment.continuation().into(load);
    }
    return died(CommonLines.SHELL, m.group(1)).detail(Failure.PROGRAM, m.group(2));
  }

  /** Compiler Explorer reports SIGSEGV even for an abort, once the compiler's handler has run. */
  private static Fragment compilerExplorer(LineCursor cursor, MatchResult m) {
    Event cause = cursor.crash(Reach.ADJACENT);
    return cause != null && cause.message() != null
        ? Fragment.exit(Kind.CRASH, CommonLines.SHELL, null)
        : died(CommonLines.SHELL, m.group(1));
  }

  private static @Nullable Fragment cargo(LineCursor cursor, MatchResult m) {
    boolean signalled = Signals.in(m.group(1)) != null;
    Event last = cursor.crash(Reach.NEAR);
    List<Invocation> commands = CommandLines.recognise(cursor.text(), cursor.span(0));
    boolean rustc = !commands.isEmpty() && Family.of(commands.getLast()) == Family.RUSTC;
    if (!signalled
        && !(rustc && last != null && last.kind() == Kind.COMPILER_CRASH && !last.hasCommand())) {
      return null;
    }
    Fragment exit = signalled ? died("cargo", m.group(1)) : Fragment.continuation().into(last);
    return rustc ? exit.command(commands.getLast()).inCompiler("rustc") : exit;
  }
}
