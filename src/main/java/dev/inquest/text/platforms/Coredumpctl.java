package dev.inquest.text.platforms;

import dev.inquest.model.Failure;
import dev.inquest.model.Failure.Kind;
import dev.inquest.model.LoadedModule;
import dev.inquest.text.event.Fragment;
import dev.inquest.text.event.Reach;
import dev.inquest.text.event.Rule;
import dev.inquest.text.event.Signals;
import java.util.List;

/** systemd-coredump's journal entry, and the fields that coredumpctl prints above it. */
public final class Coredumpctl {
  private static final String PART = "coredump";

  public static final List<Rule> RULES =
      List.of(
          Rule.opens(
              "^Signal: \\d++ \\((SEGV|ABRT|BUS|ILL|FPE|TRAP|SYS)\\)$",
              (_, m) -> Fragment.notice(Kind.CRASH, "coredump signal").outcome("SIG" + m.group(1))),
          // Newer versions say first that it died, and then that it dumped core.
          Rule.opens(
              "Process \\d++ \\((.*)\\) of user \\d++ (dumped core|terminated abnormally)(.*)",
              (_, m) ->
                  Fragment.notice(
                          Kind.CRASH, m.group(2).equals("dumped core") ? PART : "coredump notice")
                      .detail(Failure.PROGRAM, m.group(1))
                      .signal(Signals.in(m.group(3)))
                      .outcome(m.group(1) + " dumped core")),
          Rule.follows(
              PART,
              Reach.NEAR,
              "^(?:Found m|M)odule (\\S++) (?:with build-id:? (\\h++)|from |without build-id)",
              (_, m, _) ->
                  m.group(2) == null
                      ? Fragment.continuation()
                      : Fragment.continuation()
                          .module(
                              new LoadedModule(m.group(1), null, null, m.group(2), null, null))));

  private Coredumpctl() {}
}
