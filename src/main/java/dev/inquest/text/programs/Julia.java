package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import java.util.List;
import java.util.regex.MatchResult;

/**
 * Julia on Windows, which names the faulting frame and its inlined callers, and then prints the
 * whole stack.
 */
public final class Julia {
  public static final List<Rule> RULES =
      List.of(Rule.opens("^Exception: (EXCEPTION_\\w++) at 0x\\h++ -- (.+)", Julia::exception));

  private Julia() {}

  private static Fragment exception(LineCursor cursor, MatchResult m) {
    Fragment exception = Fragment.signalled(Kind.CRASH, "julia", null).outcome(m.group(1));
    int below = 1;
    while (below < Reach.CLOSE.lines && cursor.isFrame(below)) {
      below++;
    }
    if (cursor.text(below).contains("in expression starting") && cursor.startsStack(below + 1)) {
      return exception.lines(1, below);
    }
    FrameLine top = FrameReader.read(m.group(2));
    return top == null
        ? exception
        : exception.programCounter(top.frame().toBuilder().span(cursor.span(0)).build());
  }
}
