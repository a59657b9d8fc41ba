package dev.inquest.text.compilers;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.Symbol.Role;
import dev.inquest.text.event.Event;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;

/** LLVM's "Bad machine code" blocks. All those of one function are one failure. */
public final class MachineVerifier {
  static final String PART = "machine verifier";
  static final String ENDED = "fatal error";
  private static final Regex FIELD = Regex.of("^[-*] ([a-zA-Z][\\w .]*+):\\s*+(.*)");

  public static final List<Rule> RULES =
      List.of(
          Rule.reads(
              "^# After (.+)", (_, m) -> Fragment.preamble(PART).detail("After pass", m.group(1))),
          Rule.opens(
              "^\\*{0,3} ?(Bad machine code: .+?)(?: ?\\*++)?$", MachineVerifier::complaint));

  private MachineVerifier() {}

  private static Fragment complaint(LineCursor cursor, MatchResult m) {
    Event event = cursor.recent(PART, Reach.NEAR);
    Fragment block =
        Fragment.cause(Kind.COMPILER_CRASH, m.group(1))
            .into(event == null || event.has(ENDED) || event.hasStack() ? null : event)
            .part(PART);
    MatchResult field;
    for (int below = 1; (field = FIELD.in(cursor.text(below))) != null; below++) {
      if (field.group(1).equals("function")) {
        block.symbol(IrNames.plain(field.group(2)), Role.SUBJECT, cursor.span(below));
      } else if (field.group(1).equals("instruction")) {
        block.ir(new Excerpt(field.group(2), cursor.span(below)));
      }
      block.line(below);
    }
    return block;
  }
}
