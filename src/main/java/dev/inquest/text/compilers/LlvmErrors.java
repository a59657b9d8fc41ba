package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Cursor;
import dev.inquest.text.event.Dialect;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Remarks;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.List;
import java.util.regex.MatchResult;

/** LLVM's fatal errors and UNREACHABLE, with the IR verifier's complaints that come before. */
public final class LlvmErrors implements Dialect {
  private static final Shape FATAL =
      Shape.of(
          "(?:^|: |rustc-)LLVM ERROR: (.+)|(?:^|: |(?<![\"'`])fatal )error ?: error in backend:"
              + " (.+)");
  private static final Shape UNREACHABLE =
      Shape.of("^(?:(.*) )?UNREACHABLE executed(?: at (.+):(\\d++)!?|!)$");
  private static final Shape BROKEN = Shape.of("^Broken (?:function|module) found");
  private static final Shape BROKEN_AFTER = Shape.of("found after pass \"(.+)\"");
  private static final Shape IN_FUNCTION = Shape.of("^[Ii]n function:? (\\S++)$");
  private static final Shape DAG_NODE = Shape.of("^(?:t\\d++|0x\\h++): \\S");
  private static final Shape IR =
      Shape.of(
          "^(?:[%@<\\[{)]|!(?!\\w++"
              + " [a-z])|#dbg_|(?:ptr|label|token|void|i\\d++|float|double|half|metadata)\\b.*[%@!]|(?:(?:must|no)?tail"
              + " )?(?:call|invoke|store|br|ret|switch|declare|define|resume)\\b.*[%@!]|ret"
              + " void|unreachable$|i\\d++ -?\\d*+$|ptr$|to label )");

  /** The verifier reports each fault that it finds, and some modules have many. */
  private static final int MOST_COMPLAINTS = 2000;

  private static final Shape COMPLAINT =
      Shape.of(
          "^(?:Instruction|PHI|Invalid|Call|Intrinsic|Function|Basic"
              + " Block|Terminator|Referring|Attribute|Wrong types|Both operands|Stored value|Entry"
              + " block|Only PHI|Load|Store)\\b.*!$");
  private static final Shape VERDICT =
      Shape.of("Broken (?:function|module)|is broken|does not verify");

  /** The end of the complaints that were last looked through, so that none is looked at twice. */
  private long searchedTo = -1;

  @Override
  public List<String> anchors() {
    return List.of("LLVM ERROR: ", " backend: ", "UNREACHABLE exec");
  }

  @Override
  public void read(Cursor cursor) {
    MatchResult m;
    if ((m = FATAL.in(cursor.text())) != null) {
      fatal(cursor, m.group(m.group(1) != null ? 1 : 2));
    } else if ((m = UNREACHABLE.in(cursor.text())) != null
        && !SwiftFrontend.joinsOwnershipError(cursor, 2)) {
      boolean above =
          m.group(1) == null && cursor.isFree(-1) && !Remarks.isBoundary(cursor.text(-1));
      String message = above ? cursor.text(-1) : m.group(1);
      Event event =
          cursor.cause(Kind.COMPILER_CRASH, message == null ? "UNREACHABLE executed" : message);
      if (above) {
        cursor.take(event, -1);
      }
      if (m.group(2) != null) {
        event.location = Numbers.location(m.group(2), m.group(3), null);
      }
    } else if (cursor.line(0).start() > searchedTo
        && COMPLAINT.isIn(cursor.text())
        && isIr(cursor, 1)) {
      readLoneComplaints(cursor);
    }
  }

  /** The verifier's words, when the fatal error that follows them was not pasted. */
  private void readLoneComplaints(Cursor cursor) {
    int last = 1;
    while (isIr(cursor, last + 1)
        || (cursor.isFree(last + 1)
            && cursor.text(last + 1).endsWith("!")
            && isIr(cursor, last + 2))) {
      last++;
    }
    searchedTo = cursor.line(last).start();
    for (int at = last + 1; at <= last + Cursor.NEAR; at++) {
      if (VERDICT.isIn(cursor.text(at))) {
        return;
      }
    }
    takeComplaints(cursor, cursor.cause(Kind.COMPILER_CRASH, cursor.text()), 0, last);
  }

  private static void fatal(Cursor cursor, String message) {
    Event event = cursor.recent(MachineVerifier.PART, Cursor.NEAR);
    if (event != null && message.contains("machine code error") && !event.has("fatal error")) {
      cursor.take(event, "fatal error");
      return;
    }
    event = cursor.cause(Kind.COMPILER_CRASH, message);
    if (cursor.text().contains("rustc-LLVM")) {
      event.inCompiler("rustc");
    }
    if (BROKEN.isIn(message)) {
      event.pass = BROKEN_AFTER.group(message);
      readComplaints(cursor, event);
    }
    int below = 1;
    for (; DAG_NODE.isIn(cursor.text(below)); below++) {
      event.ir.add(cursor.excerpt(below));
      cursor.take(event, below);
    }
    readFunction(cursor, event, below);
  }

  /** Each complaint is a sentence, and under it the values at fault. The first is the message. */
  private static void readComplaints(Cursor cursor, Event event) {
    int last = readFunction(cursor, event, -1) ? -2 : -1;
    while (cursor.line(last).isBlank() && last > -4) {
      last--;
    }
    int first = 0;
    for (int at = last; cursor.isFree(at) && at > -MOST_COMPLAINTS; at--) {
      if (!isIr(cursor, at) && !IN_FUNCTION.isIn(cursor.text(at))) {
        if (Remarks.isBoundary(cursor.text(at)) || (at != last && !isIr(cursor, at + 1))) {
          break;
        }
        first = at;
      }
    }
    if (first == 0) {
      return;
    }
    event.detail(Remarks.FATAL_ERROR, event.message);
    event.message = cursor.text(first);
    takeComplaints(cursor, event, first, last);
  }

  private static void takeComplaints(Cursor cursor, Event event, int first, int last) {
    for (int at = first; at <= last; at++) {
      if (isIr(cursor, at)) {
        event.ir.add(cursor.excerpt(at));
        IrNames.subject(event, cursor.text(at), cursor.span(at));
      }
      cursor.take(event, at);
    }
  }

  private static boolean isIr(Cursor cursor, int distance) {
    return IR.isIn(cursor.text(distance));
  }

  private static boolean readFunction(Cursor cursor, Event event, int distance) {
    String name = IN_FUNCTION.group(cursor.text(distance));
    if (name != null) {
      event.symbol(IrNames.plain(name), Role.SUBJECT, cursor.span(distance));
      cursor.take(event, distance);
    }
    return name != null;
  }
}
