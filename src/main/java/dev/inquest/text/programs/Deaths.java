package dev.inquest.text.programs;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Family;
import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Invocation;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Remarks;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Word from a shell, cargo, make, Compiler Explorer or the kernel that a program died of a signal.
 */
public final class Deaths implements Dialect {
  private static final String HOW =
      "([Ss]egmentation [Ff]ault|[Aa]bort(?:ed| trap)?|[Bb]us error|[Ii]llegal (?:hardware"
          + " )?instruction|[Ff]loating point exception|[Tt]race(?:/\\w++)? trap)(?:: \\d++)?(?:"
          + " ++\\(core dumped\\))?";
  private static final Shape SHELL =
      Shape.of(
          "^(?:(\\S+: line \\d++: ++\\d++ |zsh: |\\[\\d++\\][+-]? ++(?:[+-] )?(?:\\d++ )?)"
              + HOW
              + "(?: ++(\\S++).*)?|(?:\\S*make\\S*: \\*\\*\\* \\[.*\\] )?"
              + HOW
              + ")$");
  private static final Shape FISH = Shape.of("^fish: .* terminated by (signal SIG\\w++)");
  private static final Shape EXPLORER = Shape.of("^Program terminated with signal: (SIG\\w++)$");
  private static final Shape KERNEL =
      Shape.of("(?:^|: )segfault at (\\h++) ip \\h++ sp \\h++ error");
  private static final Shape LINKER =
      Shape.of("^error: linking with `(.+)` failed: (signal: \\d++.*)");
  private static final Shape EMSCRIPTEN =
      Shape.of("^em(?:cc|\\+\\+): error: '(\\S++).*' failed \\(received (SIG\\w++)");
  private static final Shape GAVE_UP = Shape.of("^error: [Cc]ould not compile `");
  private static final Shape CARGO =
      Shape.of("^process didn't exit successfully: `.*` \\(((?:signal|exit \\w++): .*)\\)$");

  @Override
  public List<String> anchors() {
    return List.of(
        "core dumped",
        "mentation fault",
        "(signal: ",
        "STATUS_ACCESS",
        "Abort trap",
        "segfault at ",
        "failed: signal: ",
        "(received SIG");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = SHELL.in(text)) != null) {
      String how = m.group(m.group(2) != null ? 2 : 4);
      // "Aborted" alone is also what a program says when its user answers no.
      boolean vague = how.equals(text) && !how.contains("ault");
      if (!vague || cursor.crash(3) != null) {
        Event load = cursor.recent(Remarks.LINK, 2);
        if (load != null && Remarks.LOADER.equals(load.wording)) {
          cursor.take(load);
          return;
        }
        String signal = Signals.in(how.equalsIgnoreCase("abort") ? "aborted" : how);
        died(cursor, Remarks.SHELL, how, signal).detail(Failure.PROGRAM, m.group(3));
      }
    } else if ((m = FISH.in(text)) != null) {
      died(cursor, Remarks.SHELL, m.group(1), Signals.in(m.group(1)));
    } else if ((m = EXPLORER.in(text)) != null) {
      // It says SIGSEGV even of an abort, when the compiler's handler has run.
      Event cause = cursor.crash(3);
      boolean explained = cause != null && cause.message != null;
      died(cursor, Remarks.SHELL, m.group(1), explained ? null : Signals.in(m.group(1)));
    } else if ((m = KERNEL.in(text)) != null) {
      died(cursor, "kernel", "Segmentation fault", "SIGSEGV").faultAddress(Numbers.hex(m.group(1)));
    } else if ((m = CARGO.in(text)) != null) {
      cargo(cursor, m.group(1));
    } else if ((m = LINKER.in(text)) != null) {
      Event event = died(cursor, "rustc's linker", m.group(2), Signals.in(m.group(2)));
      cursor.take(event, Remarks.LINKER_DIED).inCompiler(m.group(1).contains("lld") ? "lld" : null);
    } else if ((m = EMSCRIPTEN.in(text)) != null) {
      died(cursor, "emcc", m.group(2), Signals.in(m.group(2))).detail(Failure.PROGRAM, m.group(1));
    } else if (GAVE_UP.isIn(text)) {
      Event event = cursor.crash(2);
      if (event != null && event.kind == Kind.COMPILER_CRASH && !event.has(Remarks.LINKER_DIED)) {
        event.inCompiler("rustc");
      }
    }
  }

  private static Event died(Cursor cursor, String teller, String how, @Nullable String signal) {
    Event event = cursor.aftermath(Kind.CRASH, teller, signal);
    if (event.hearsay && event.outcome == null) {
      event.outcome = how;
    }
    return event;
  }

  private static void cargo(Cursor cursor, String how) {
    String signal = Signals.in(how);
    Event event = signal == null ? cursor.crash(Cursor.NEAR) : died(cursor, "cargo", how, signal);
    List<Invocation> commands = CommandLines.recognise(cursor.text(), cursor.span(0));
    if (event != null
        && event.command == null
        && !commands.isEmpty()
        && Family.of(commands.getLast()) == Family.RUSTC
        && (signal != null || event.kind == Kind.COMPILER_CRASH)) {
      event.command = commands.getLast();
      event.inCompiler("rustc");
      cursor.take(event);
    }
  }
}
