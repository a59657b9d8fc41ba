package dev.inquest.text.compilers;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** LLVM's fatal errors and UNREACHABLE, with the IR verifier's complaints that come before. */
public final class LlvmErrors {
  private static final Regex BROKEN = Regex.of("^Broken (?:function|module) found");
  private static final Regex BROKEN_AFTER = Regex.of("found after pass \"(.+)\"");
  private static final Regex IN_FUNCTION = Regex.of("^[Ii]n function:? (\\S++)$");
  private static final Regex DAG_NODE = Regex.of("^(?:t\\d++|0x\\h++): \\S");
  private static final Regex IR =
      Regex.of(
          "^(?:[%@<\\[{)]|!(?!\\w++"
              + " [a-z])|#dbg_|(?:ptr|label|token|void|i\\d++|float|double|half|metadata)\\b.*[%@!]|(?:(?:must|no)?tail"
              + " )?(?:call|invoke|store|br|ret|switch|declare|define|resume)\\b.*[%@!]|ret"
              + " void|unreachable$|i\\d++ -?\\d*+$|ptr$|to label )");

  /** The verifier reports each fault that it finds, and some modules have many. */
  private static final int MOST_COMPLAINTS = 2000;

  private static final Regex VERDICT =
      Regex.of("Broken (?:function|module)|is broken|does not verify");

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "(?:^|: |rustc-)LLVM ERROR: (.+)|(?:^|: |(?<![\"'`])fatal )error ?: error in backend:"
                  + " (.+)",
              (cursor, m) -> fatal(cursor, m.group(m.group(1) != null ? 1 : 2))),
          Rule.opens(
              "^(?:(.*) )?UNREACHABLE executed(?: at (.+):(\\d++)!?|!)$", LlvmErrors::unreachable),
          Rule.opens(
              "^(?:Instruction (?:does not|referencing|has|returns)|PHI ?[Nn]ode|Invalid"
                  + " (?:bitcast|operand|cast|user)|Call parameter|Intrinsic (?:has|name)|Function"
                  + " (?:return type|has )|Basic Block (?:in function|does not)|Terminator"
                  + " found|Referring to|Attribute (?:'|after last)|Wrong types for|Both"
                  + " operands|Stored value type|Entry block to|Only PHI|(?:Load|Store)"
                  + " operand).*!$",
              (cursor, _) -> isIr(cursor, 1) && !isIr(cursor, -1) ? loneComplaints(cursor) : null));

  private LlvmErrors() {}

  private static Fragment unreachable(LineCursor cursor, MatchResult m) {
    Event swift = SwiftFrontend.ownershipError(cursor, Reach.ADJACENT);
    if (swift != null) {
      return Fragment.continuation().into(swift);
    }
    boolean above =
        m.group(1) == null && cursor.isFree(-1) && !CommonLines.isBoundary(cursor.text(-1));
    String message = above ? cursor.text(-1) : m.group(1);
    return Fragment.cause(Kind.COMPILER_CRASH, message == null ? "UNREACHABLE executed" : message)
        .line(above ? -1 : 0)
        .location(m.group(2), m.group(3), null);
  }

  /** The verifier's complaints, when the "Broken module found" after them was not pasted. */
  private static @Nullable Fragment loneComplaints(LineCursor cursor) {
    int last = 1;
    while (isIr(cursor, last + 1)
        || (cursor.isFree(last + 1)
            && cursor.text(last + 1).endsWith("!")
            && isIr(cursor, last + 2))) {
      last++;
    }
    for (int at = last + 1; at <= last + Reach.NEAR.lines; at++) {
      if (VERDICT.isIn(cursor.text(at))) {
        return null;
      }
    }
    return withComplaints(cursor, Fragment.cause(Kind.COMPILER_CRASH, cursor.text()), 0, last);
  }

  private static Fragment fatal(LineCursor cursor, String message) {
    Event verifier = cursor.recent(MachineVerifier.PART, Reach.NEAR);
    if (verifier != null
        && message.contains("machine code error")
        && !verifier.has(MachineVerifier.ENDED)) {
      return Fragment.continuation().into(verifier).part(MachineVerifier.ENDED);
    }
    Fragment error =
        Fragment.cause(Kind.COMPILER_CRASH, message)
            .tool(cursor.text().contains("rustc-LLVM") ? "rustc" : null);
    if (BROKEN.isIn(message)) {
      readComplaints(cursor, error.pass(BROKEN_AFTER.group(message)), message);
    }
    int below = 1;
    for (; DAG_NODE.isIn(cursor.text(below)); below++) {
      error.ir(cursor.excerpt(below)).line(below);
    }
    readFunction(cursor, error, below);
    return error;
  }

  /** Each complaint is a sentence, and under it the values at fault. The first is the message. */
  private static void readComplaints(LineCursor cursor, Fragment error, String verdict) {
    int last = readFunction(cursor, error, -1) ? -2 : -1;
    while (cursor.line(last).isBlank() && last > -4) {
      last--;
    }
    int first = 0;
    for (int at = last; cursor.isFree(at) && at > -MOST_COMPLAINTS; at--) {
      if (!isIr(cursor, at) && !IN_FUNCTION.isIn(cursor.text(at))) {
        if (CommonLines.isBoundary(cursor.text(at)) || (at != last && !isIr(cursor, at + 1))) {
          break;
        }
        first = at;
      }
    }
    if (first != 0) {
      withComplaints(
          cursor,
          error.detail(CommonLines.FATAL_ERROR, verdict).message(cursor.text(first)),
          first,
          last);
    }
  }

  private static Fragment withComplaints(LineCursor cursor, Fragment error, int first, int last) {
    for (int at = first; at <= last; at++) {
      if (isIr(cursor, at)) {
        IrNames.subject(error.ir(cursor.excerpt(at)), cursor.text(at), cursor.span(at));
      }
    }
    return error.lines(first, last);
  }

  private static boolean isIr(LineCursor cursor, int distance) {
    return IR.isIn(cursor.text(distance));
  }

  private static boolean readFunction(LineCursor cursor, Fragment error, int distance) {
    String name = IN_FUNCTION.group(cursor.text(distance));
    if (name != null) {
      error.symbol(IrNames.plain(name), Role.SUBJECT, cursor.span(distance)).line(distance);
    }
    return name != null;
  }
}
