package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.model.Tool;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** What the Swift compiler adds to LLVM's stack dump, and its driver's word of a crash. */
public final class SwiftFrontend implements Dialect {
  private static final Shape DRIVER =
      Shape.of(
          "error: (?:compile|emit-module|merge-module|fatal error encountered during)\\b.* due to"
              + " (signal \\d++|exception \\d++)");
  private static final Shape VERIFIER =
      Shape.of("^SIL (?:memory lifetime failure|verification failed)\\b.*");
  private static final String OWNERSHIP = "ownership error";
  private static final Shape OWNERSHIP_START = Shape.of("^Begin Error in Function: '([^']++)'");
  private static final Shape OWNERSHIP_END =
      Shape.of("^End Error in Function: |^Found ownership error\\?!");

  /** The whole function is printed between the complaint and the abort. */
  private static final int LONGEST_FUNCTION = 5000;

  private static final Shape VERSION =
      Shape.of("\\bSwift version (\\d[\\w.-]*+)(?:.*Swift (\\h{7,}+)\\))?");
  private static final Shape XCODE =
      Shape.of(
          "Command failed due to signal: ((?:Segmentation fault|Abort trap|Illegal instruction|Bus"
              + " error|Trace/BPT trap|Killed): \\d++)");
  private static final Shape FATAL =
      Shape.of("error: (fatal error encountered (?:while|during) .*?); please");
  private static final String DESERIALIZATION = "DESERIALIZATION FAILURE";
  private static final Shape NOTE = Shape.of("^<unknown>:0: note: (.+)");
  private static final Shape ABORT = Shape.of("^Abort: function \\S++ at (\\S+):(\\d++)");
  private static final Shape PREAMBLE =
      Shape.of("^(?:\\*\\*\\* .*\\*\\*\\*$|module '.*', builder version)");
  private static final Shape REQUEST = Shape.of("^While evaluating request (\\w++)");
  private static final Shape PASS = Shape.of("^While running pass #\\d++ \\w++ \"([^\"]++)\"");
  private static final Shape FUNCTION =
      Shape.of("(?:SIL ?[Ff]unction|emitFunction) \"@([^\"]++)\"");
  private static final Shape SOURCE_NAME = Shape.of("\\bfor '([^']++)' \\((?:at|in) ");
  private static final Shape CHECKED = Shape.of("^While type-checking '([^']++)'");

  @Override
  public List<String> anchors() {
    return List.of("due to signal ", "SIL verification", "Error in Function: ");
  }

  @Override
  public void read(Cursor cursor) {
    String text = cursor.text();
    MatchResult m;
    if ((m = DRIVER.in(text)) != null) {
      cursor
          .aftermath(Kind.COMPILER_CRASH, "swift driver", Signals.in(m.group(1)))
          .inCompiler("swift");
    } else if ((m = XCODE.in(text)) != null) {
      Event event = cursor.aftermath(Kind.COMPILER_CRASH, "xcode", Signals.in(m.group(1)));
      event.outcome = event.hearsay ? m.group(1) : event.outcome;
      event.inCompiler(text.contains("Swift") ? "swift" : null);
    } else if ((m = FATAL.in(text)) != null) {
      fatalError(cursor, m.group(1));
    } else if (VERIFIER.isIn(text)) {
      cursor.cause(Kind.COMPILER_CRASH, text).inCompiler("swift");
    } else if ((m = OWNERSHIP_START.in(text)) != null && cursor.isFree(1)) {
      readOwnershipError(cursor, m.group(1));
    } else if (OWNERSHIP_END.isIn(text)) {
      if (!joinsOwnershipError(cursor, LONGEST_FUNCTION) && text.startsWith("Found")) {
        cursor.cause(Kind.COMPILER_CRASH, text).inCompiler("swift");
      }
    } else if ((m = VERSION.in(text)) != null) {
      cursor.mention(new Tool("swift", m.group(1), m.group(2), null));
    }
  }

  /** LLVM's fatal errors come as a note below these words, often after a verifier's own. */
  private static void fatalError(Cursor cursor, String words) {
    String note = words.contains("during") ? NOTE.group(cursor.text(1)) : null;
    Event event = cursor.crash(2);
    if (event == null || event.message == null || event.hasStack()) {
      event = cursor.cause(Kind.COMPILER_CRASH, note == null ? words : note);
    }
    event.inCompiler("swift");
    cursor.take(event);
    if (note != null) {
      cursor.take(event, 1);
    }
  }

  private static void readOwnershipError(Cursor cursor, String function) {
    Event event = cursor.cause(Kind.COMPILER_CRASH, cursor.text(1).replaceFirst("^Error! ", ""));
    event.inCompiler("swift");
    event.symbol(function, Role.SUBJECT, cursor.span(0));
    cursor.take(event, OWNERSHIP);
    cursor.take(event, 1);
  }

  /** Takes the line into an ownership error that is that close and has no stack yet. */
  static boolean joinsOwnershipError(Cursor cursor, int distance) {
    Event event = cursor.recent(OWNERSHIP, distance);
    if (event == null || event.hasStack()) {
      return false;
    }
    cursor.take(event);
    return true;
  }

  /** The compiler gives some reasons for stopping as the last entry of its stack dump. */
  private static void readReason(
      Cursor cursor, Event event, String entry, @Nullable MatchResult abort) {
    event.inCompiler("swift");
    int below = 1;
    while (PREAMBLE.isIn(cursor.text(below))) {
      cursor.take(event, below++);
    }
    String reason = cursor.text(below);
    boolean given =
        cursor.isFree(below) && !cursor.isFrame(below) && !reason.startsWith("Stack dump");
    if (given) {
      cursor.take(event, below);
    }
    if (abort == null) {
      event.message = DESERIALIZATION + (given ? "\n" + reason : "");
    } else {
      event.message = given ? reason.replaceFirst("^\\|\\s*+", "") : entry;
      event.location = Numbers.location(abort.group(1), abort.group(2), null);
    }
  }

  /** Reads an entry of a stack dump. Returns whether it says nothing of what was being done. */
  static boolean readEntry(Cursor cursor, Event event, String entry) {
    MatchResult version = VERSION.in(entry);
    if (version != null) {
      event.inCompiler("swift");
      event.version = version.group(1);
      event.commit = version.group(2);
      return true;
    }
    MatchResult abort = ABORT.in(entry);
    if (abort != null || entry.contains(DESERIALIZATION)) {
      readReason(cursor, event, entry, abort);
      return true;
    }
    if (!entry.startsWith("While ")) {
      return entry.startsWith("Compiling with ");
    }
    event.inCompiler("swift");
    String pass = PASS.group(entry);
    pass = pass != null ? pass : REQUEST.group(entry);
    event.pass = pass != null ? pass : event.pass;
    String name = SOURCE_NAME.group(entry);
    if (cursor.text(1).startsWith("for ")) {
      name = SOURCE_NAME.group(cursor.text(1));
      cursor.take(event, 1);
    }
    name = name != null ? name : CHECKED.group(entry);
    String symbol = FUNCTION.group(entry);
    if (symbol != null) {
      event.symbol(symbol, name == null ? symbol : name, Role.SUBJECT, cursor.span(0));
    } else if (name != null) {
      event.symbol(name, Role.SUBJECT, cursor.span(0));
    }
    return false;
  }
}
