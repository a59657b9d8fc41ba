package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.LineCursor;
import dev.inquest.text.event.OneLineRules;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import java.util.List;
import java.util.regex.MatchResult;

/** Android's tombstones, from a file, logcat or the Play Console. */
public final class Tombstone {
  private static final String PART = "tombstone";
  private static final String OTHER_THREADS = "other threads";

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "Fatal (signal \\d++ \\(SIG\\w++\\))(?:, code -?\\d++(?:"
                  + " \\(\\w++\\))?)?(?:.*?(?:fault addr|at) (0x\\h++))?",
              (_, m) ->
                  Fragment.notice(Kind.CRASH, "fatal signal")
                      .outcome(m.group(1))
                      .faultAddress(m.group(2))),
          Rule.opens(
              "^\\*\\*\\* \\*\\*\\* \\*\\*\\* \\*\\*\\* \\*\\*\\*",
              (_, _) -> Fragment.notice(Kind.CRASH, PART)),
          Rule.opens(
              "^(signal \\d++ \\(SIG\\w++\\)), code .*?(?:fault addr (0x\\h++|\\h{8,}+).*)?$",
              (cursor, m) ->
                  part(cursor, "tombstone signal").outcome(m.group(1)).faultAddress(m.group(2))),
          Rule.opens(
              "^pid: \\d++, tid: (\\d++)(?:, name: (.*?))? ++>>> (.*) <<<", Tombstone::process),
          Rule.opens(
              "^Abort message: '(.*?)'?$",
              (cursor, m) -> OneLineRules.quoting(part(cursor, "abort message"), m.group(1))),
          Rule.follows(
              PART,
              Reach.NEAR,
              "^(Build fingerprint|ABI|Cause): '?(.*?)'?$",
              (_, m, event) ->
                  event.hasStack() ? null : Fragment.continuation().detail(m.group(1), m.group(2))),
          Rule.follows(
              PART,
              Reach.DISTANT,
              "^--- --- --- ---",
              (_, _, _) -> Fragment.continuation().part(OTHER_THREADS)),
          Rule.follows(
              PART,
              Reach.DISTANT,
              "^((?:de)?allocated by thread \\d++):$",
              (_, m, event) -> Fragment.continuation().claimsStack(m.group(1), !event.hasStack())),
          // The "pid: …, tid: …" line has already claimed this stack.
          Rule.follows(
              PART,
              Reach.DISTANT,
              "^backtrace:$",
              (_, _, event) ->
                  !event.hasStack() || event.has(OTHER_THREADS) ? Fragment.continuation() : null));

  private Tombstone() {}

  /** A line of the header. Each can start the event, as a paste may begin anywhere. */
  private static Fragment part(LineCursor cursor, String part) {
    return Fragment.notice(Kind.CRASH, part)
        .into(cursor.recent(OTHER_THREADS, Reach.ADJACENT))
        .part(PART);
  }

  private static Fragment process(LineCursor cursor, MatchResult m) {
    String thread = "Thread " + m.group(1) + (m.group(2) == null ? "" : " \"" + m.group(2) + "\"");
    return part(cursor, "tombstone process")
        .detail(Failure.PROGRAM, m.group(3))
        .claimsStack(thread, cursor.recent(OTHER_THREADS, Reach.ADJACENT) == null);
  }
}
