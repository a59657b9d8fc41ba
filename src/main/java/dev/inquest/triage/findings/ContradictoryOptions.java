package dev.inquest.triage.findings;

import dev.inquest.command.Conflict;
import dev.inquest.model.Finding;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An option that a later one undoes, so that the command does not do what it seems to. */
final class ContradictoryOptions {
  private ContradictoryOptions() {}

  static List<Finding> find(TextContext report) {
    var findings = new ArrayList<Finding>();
    for (Invocation command : report.commands()) {
      for (Conflict conflict : Conflict.in(command)) {
        String earlier = conflict.overridden().text();
        String later = conflict.winner().text();
        findings.add(
            new Finding(
                "contradictory-options",
                later + " overrides the earlier " + earlier + ".",
                "Keep the later one when you reproduce this: it is the one that counts.",
                List.of(TextContext.excerpt(command, earlier + " … " + later)),
                Map.of()));
      }
    }
    return findings;
  }
}
