package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** What the Swift compiler adds to LLVM's stack dump, and what its driver prints after a crash. */
public final class SwiftFrontend {
  private static final String OWNERSHIP = "ownership error";

  private static final Regex VERSION =
      Regex.of("\\bSwift version (\\d[\\w.-]*+)(?:.*Swift (\\h{7,}+)\\))?");
  private static final String DESERIALIZATION = "DESERIALIZATION FAILURE";
  private static final Regex NOTE = Regex.of("^<unknown>:0: note: (.+)");
  private static final Regex ABORT = Regex.of("^Abort: function \\S++ at (\\S+):(\\d++)");
  private static final Regex PREAMBLE =
      Regex.of("^(?:\\*\\*\\* .*\\*\\*\\*$|module '.*', builder version)");
  private static final Regex REQUEST = Regex.of("^While evaluating request (\\w++)");
  private static final Regex PASS = Regex.of("^While running pass #\\d++ \\w++ \"([^\"]++)\"");
  private static final Regex FUNCTION =
      Regex.of("(?:SIL ?[Ff]unction|emitFunction) \"@([^\"]++)\"");
  private static final Regex SOURCE_NAME = Regex.of("\\bfor '([^']++)' \\((?:at|in) ");
  private static final Regex CHECKED = Regex.of("^While type-checking '([^']++)'");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "error: (?:compile|emit-module|merge-module|fatal error encountered during)\\b.* due"
                  + " to (signal \\d++|exception \\d++)",
              (_, m) ->
                  Fragment.exit(Kind.COMPILER_CRASH, "swift driver", Signals.in(m.group(1)))
                      .inCompiler("swift")),
          Rule.opens(
              "Command failed due to signal: ((?:Segmentation fault|Abort trap|Illegal"
                  + " instruction|Bus error|Trace/BPT trap|Killed): \\d++)",
              (cursor, m) ->
                  Fragment.exit(Kind.COMPILER_CRASH, "xcode", null)
                      .outcome(m.group(1))
                      .inCompiler(cursor.text().contains("Swift") ? "swift" : null)),
          Rule.opens(
              "error: (fatal error encountered (?:while|during) .*?); please",
              (cursor, m) -> fatalError(cursor, m.group(1))),
          Rule.opens(
              "^SIL (?:memory lifetime failure|verification failed)\\b.*",
              (cursor, _) -> cause(cursor.text())),
          Rule.opens(
              "^Begin Error in Function: '([^']++)'",
              (cursor, m) ->
                  cursor.isFree(1)
                      ? cause(cursor.text(1).replaceFirst("^Error! ", ""))
                          .symbol(m.group(1), Role.SUBJECT, cursor.span(0))
                          .part(OWNERSHIP)
                          .line(1)
                      : null),
          Rule.reads(
              "^End Error in Function: ",
              (cursor, _) -> Fragment.continuation().into(ownershipError(cursor, Reach.DISTANT))),
          Rule.opens(
              "^Found ownership error\\?!",
              (cursor, _) -> cause(cursor.text()).into(ownershipError(cursor, Reach.DISTANT))),
          Rule.any(SwiftFrontend::version));

  private SwiftFrontend() {}

  private static Fragment cause(String message) {
    return Fragment.cause(Kind.COMPILER_CRASH, message).inCompiler("swift");
  }

  private static @Nullable Fragment version(LineCursor cursor) {
    MatchResult m = VERSION.in(cursor.text());
    return m == null ? null : Fragment.toolVersion("swift").version(m.group(1), m.group(2));
  }

  /**
   * Swift prints an LLVM fatal error as a note below "fatal error encountered during compilation",
   * often after a verifier's message.
   */
  private static Fragment fatalError(LineCursor cursor, String words) {
    String note = words.contains("during") ? NOTE.group(cursor.text(1)) : null;
    Event event = cursor.crash(Reach.ADJACENT);
    return cause(note == null ? words : note)
        .into(event == null || event.message() == null || event.hasStack() ? null : event)
        .line(note == null ? 0 : 1);
  }

  /** An ownership error that is within reach and has no stack yet. */
  static @Nullable Event ownershipError(LineCursor cursor, Reach reach) {
    Event event = cursor.recent(OWNERSHIP, reach);
    return event == null || event.hasStack() ? null : event;
  }

  /** The compiler gives some reasons for stopping as the last entry of its stack dump. */
  private static void readReason(
      LineCursor cursor, Fragment line, String entry, @Nullable MatchResult abort) {
    int below = 1;
    while (PREAMBLE.isIn(cursor.text(below))) {
      below++;
    }
    String reason = cursor.text(below);
    boolean given =
        cursor.isFree(below) && !cursor.isFrame(below) && !reason.startsWith("Stack dump");
    line.inCompiler("swift").lines(1, given ? below : below - 1);
    if (abort == null) {
      line.message(DESERIALIZATION).explain(given ? reason : null);
    } else {
      line.message(given ? reason.replaceFirst("^\\|\\s*+", "") : entry)
          .location(abort.group(1), abort.group(2), null);
    }
  }

  /**
   * Reads a Swift entry of a stack dump. Returns true if it is a version or an abort reason, and so
   * not context.
   */
  static boolean readEntry(LineCursor cursor, Fragment line, String entry) {
    MatchResult version = VERSION.in(entry);
    if (version != null) {
      line.inCompiler("swift").version(version.group(1), version.group(2));
      return true;
    }
    MatchResult abort = ABORT.in(entry);
    if (abort != null || entry.contains(DESERIALIZATION)) {
      readReason(cursor, line, entry, abort);
      return true;
    }
    if (!entry.startsWith("While ")) {
      return entry.startsWith("Compiling with ");
    }
    boolean wrapped = cursor.text(1).startsWith("for ");
    line.inCompiler("swift")
        .pass(REQUEST.group(entry))
        .pass(PASS.group(entry))
        .line(wrapped ? 1 : 0);
    String name = SOURCE_NAME.group(wrapped ? cursor.text(1) : entry);
    name = name != null ? name : CHECKED.group(entry);
    String symbol = FUNCTION.group(entry);
    if (symbol != null) {
      line.symbol(symbol, name == null ? symbol : name, Role.SUBJECT, cursor.span(0));
    } else if (name != null) {
      line.symbol(name, Role.SUBJECT, cursor.span(0));
    }
    return false;
  }
}
