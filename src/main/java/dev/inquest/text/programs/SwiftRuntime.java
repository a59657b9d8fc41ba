package dev.inquest.text.programs;

import dev.inquest.model.Failure.Kind;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import dev.inquest.text.match.Numbers;
import java.util.List;
import java.util.regex.MatchResult;

/** The Swift runtime's backtracer. */
public final class SwiftRuntime {
  private static final String PART = "swift crash";
  private static final String SIGNAL = "swift signal";

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^\\*\\*\\* (Signal \\d++): Backtracing from",
              (_, m) -> Fragment.signalled(Kind.CRASH, SIGNAL, Signals.in(m.group(1)))),
          Rule.opens(
              "^(?:\\S++ )?(?:Program crashed: |(?=Swift runtime failure: ))(.+?)(?: at"
                  + " (0x\\h++))?(?: \\*\\*\\*)?$",
              (cursor, m) ->
                  Fragment.notice(Kind.CRASH, PART)
                      .into(cursor.recent(SIGNAL, Reach.ADJACENT))
                      .outcome(m.group(1))
                      .faultAddress(m.group(1).contains("pointer") ? m.group(2) : null)),
          Rule.follows(
              PART,
              Reach.FAR,
              "^(0x\\h++)[\u2013-](0x\\h++) ++(?:(\\h++)|<no build ID>) ++\\S++ ++(.+)",
              (_, m, _) -> image(m)));

  private SwiftRuntime() {}

  private static Fragment image(MatchResult m) {
    Long base = Numbers.hex(m.group(1));
    Long end = Numbers.hex(m.group(2));
    Long size = base == null || end == null ? null : end - base;
    return Fragment.continuation()
        .module(new LoadedModule(m.group(4), base, size, m.group(3), null, null));
  }
}
