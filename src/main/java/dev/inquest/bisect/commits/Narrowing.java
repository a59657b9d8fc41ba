package dev.inquest.bisect.commits;

import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.Run;
import dev.inquest.history.CommitGraph;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The commits as an ordered space: the verdicts say which are open, and the chooser picks one. */
final class Narrowing implements Jobs.Order<String> {
  private final Run run;
  private final CommitGraph graph;
  private final Verdict newVerdict;
  private final Chooser chooser;
  private final Consumer<Candidates> watcher;
  private List<ProbeResult> seen;
  private Candidates candidates;

  private Narrowing(
      Run run,
      CommitGraph graph,
      Verdict newVerdict,
      Chooser chooser,
      Consumer<Candidates> watcher) {
    this.run = run;
    this.graph = graph;
    this.newVerdict = newVerdict;
    this.chooser = chooser;
    this.watcher = watcher;
    seen = run.results();
    candidates = new Candidates(graph, newVerdict, seen);
    watcher.accept(candidates);
  }

  /** {@code watcher} hears of the candidates whenever the verdicts have changed. */
  static Candidates narrow(
      Run run,
      Jobs<String, ProbeResult> jobs,
      CommitGraph graph,
      Verdict newVerdict,
      Chooser chooser,
      Consumer<Candidates> watcher) {
    var order = new Narrowing(run, graph, newVerdict, chooser, watcher);
    jobs.narrow(order);
    return order.candidates;
  }

  @Override
  public void update() {
    run.checkCancelled();
    List<ProbeResult> results = run.results();
    if (!results.equals(seen)) {
      seen = results;
      candidates = new Candidates(graph, newVerdict, seen);
      watcher.accept(candidates);
    }
  }

  @Override
  public boolean isOpen(String hash) {
    return candidates.isOpen(graph.indexOf(hash));
  }

  @Override
  public Optional<String> next(List<String> underWay) {
    int next = chooser.next(candidates, underWay.stream().map(graph::indexOf).toList());
    return next < 0 ? Optional.empty() : Optional.of(graph.hash(next));
  }
}
