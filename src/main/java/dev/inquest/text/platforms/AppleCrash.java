package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import dev.inquest.text.programs.Assertions;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Apple's crash reports as text: .crash files, and the translated half of newer ones. */
public final class AppleCrash implements Dialect {
  private static final String PART = "apple";
  private static final Shape PROCESS = Shape.of("^Process:\\s++(.+) \\[\\d++\\]$");
  private static final Shape EXCEPTION =
      Shape.of("^Exception Type:\\s++((?:EXC_|SIG|\\d{8}|Unknown \\(SIG).*)");
  private static final Shape FIELD =
      Shape.of(
          "^(Version|Code Type|OS Version|Exception (?:Codes|Subtype)|Termination Reason|Crashed"
              + " Thread|Triggered by Thread):\\s++(.+)");
  private static final Shape ADDRESS = Shape.of("KERN_\\w++ at (0x\\h++)");
  private static final Shape NUMBER = Shape.of("^(\\d++)");
  private static final Shape REASON =
      Shape.of(
          "[Aa]ssertion|[Tt]erminating|[Ff]atal error|\\*\\*\\* |BUG |LLVM ERROR|Precondition");
  private static final Shape EXCEPTION_STACK =
      Shape.of("^(Last Exception Backtrace|Application Specific Backtrace \\d++):");
  private static final Shape IMAGE =
      Shape.of("^(0x\\h++) ++- ++(0x\\h++) .*<([\\h-]{32,36})> ++(\\S.*)");

  @Override
  public List<String> anchors() {
    return List.of("Exception Type: ", " Crashed:", "Binary Images:");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = PROCESS.in(text)) != null) {
      cursor
          .take(cursor.notice(Kind.CRASH, "apple process"), PART)
          .detail(Failure.PROGRAM, m.group(1));
    } else if ((m = EXCEPTION.in(text)) != null) {
      exception(cursor.take(cursor.notice(Kind.CRASH, "apple exception"), PART), m.group(1));
    } else if ((m = IMAGE.in(text)) != null) {
      Event event = cursor.crash(Cursor.FAR);
      Long base = Numbers.hex(m.group(1));
      Long last = Numbers.hex(m.group(2));
      if (event != null && base != null && last != null) {
        image(event, m.group(4), base, last - base + 1, m.group(3));
        cursor.take(event);
      }
    } else {
      Event event = cursor.recent(PART, Cursor.NEAR);
      if (event != null && !event.hasStack()) {
        readHead(cursor, event);
      }
    }
  }

  private static void readHead(Cursor cursor, Event event) {
    String text = cursor.text();
    MatchResult m;
    if ((m = FIELD.in(text)) != null) {
      cursor.take(event);
      if (m.group(1).endsWith("Thread")) {
        event.crashedThread = NUMBER.group(m.group(2));
      } else {
        event.detail(m.group(1), m.group(2));
        codes(event, m.group(2));
      }
    } else if (text.startsWith("Application Specific Information:")) {
      cursor.take(event);
      for (int below = 1; cursor.isFree(below) && below < Cursor.NEAR; below++) {
        information(event, cursor.text(below));
        cursor.take(event, below);
      }
    } else if ((m = EXCEPTION_STACK.in(text)) != null) {
      event.crashedThread = event.crashedThread == null ? "" : event.crashedThread;
      cursor.announce(cursor.take(event, "exception backtrace"), m.group(1), false);
    }
  }

  static void exception(Event event, String type) {
    event.outcome = type;
    event.signal(Signals.in(type));
  }

  static void codes(Event event, String codes) {
    event.faultAddress(Numbers.hex(ADDRESS.group(codes)));
  }

  /** What the program said as it died. The exception goes under it, as that says less. */
  static void information(Event event, String line) {
    if (event.message == null && REASON.isIn(line)) {
      if (!Assertions.describe(event, line)) {
        event.message = line;
      }
      event.message += event.outcome == null ? "" : "\n" + event.outcome;
    }
  }

  static void image(Event event, String path, long base, @Nullable Long size, String uuid) {
    String id = uuid.replace("-", "").toLowerCase(Locale.ROOT);
    if (base != 0) {
      event.module(new LoadedModule(path, base, size, id.isEmpty() ? null : id, null, null));
    }
  }
}
