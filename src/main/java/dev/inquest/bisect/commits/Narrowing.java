package dev.inquest.bisect.commits;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.Trial;
import dev.inquest.history.CommitGraph;
import dev.inquest.model.Probe.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The search proper: keeps every job busy with the most telling probe until none is left. */
final class Narrowing {
  private Narrowing() {}

  /** {@code watcher} hears of the candidates whenever the verdicts have changed. */
  static Candidates narrow(
      Run run,
      Jobs jobs,
      CommitGraph graph,
      Verdict newVerdict,
      Chooser chooser,
      Consumer<Candidates> watcher) {
    List<Trial> seen = run.trials();
    var candidates = new Candidates(graph, newVerdict, seen);
    watcher.accept(candidates);
    while (true) {
      Candidates current = candidates;
      jobs.keepOnly(hash -> current.isOpen(graph.indexOf(hash)));
      var running = new ArrayList<>(jobs.wanted().stream().map(graph::indexOf).toList());
      for (int next; jobs.hasRoom() && (next = chooser.next(candidates, running)) >= 0; ) {
        if (!jobs.start(graph.hash(next))) {
          break;
        }
        running.add(next);
      }
      if (!jobs.isIdle()) {
        jobs.awaitNews();
      } else if (run.trials().equals(seen)) {
        return candidates;
      }
      List<Trial> trials = run.trials();
      if (!trials.equals(seen)) {
        seen = trials;
        candidates = new Candidates(graph, newVerdict, seen);
        watcher.accept(candidates);
      }
    }
  }
}
