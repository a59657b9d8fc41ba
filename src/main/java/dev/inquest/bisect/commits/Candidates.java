package dev.inquest.bisect.commits;

import dev.inquest.history.CommitGraph;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The commits that can still be the one sought. Only verdicts decide this, never weights.
 *
 * <p>They are the ancestors of one commit that has the new behaviour, without the ancestors of any
 * that has the old. When one is left, it has the new behaviour and all its parents have the old.
 */
final class Candidates {
  final CommitGraph graph;
  final BitSet left = new BitSet();
  final BitSet skipped = new BitSet();

  /** The verdicts that counted, in order. */
  final List<ProbeResult> steps = new ArrayList<>();

  private final Verdict newVerdict;
  private int tip;

  Candidates(CommitGraph graph, Verdict newVerdict, List<ProbeResult> probes) {
    this.graph = graph;
    this.newVerdict = newVerdict;
    tip = graph.tip();
    left.set(0, graph.size());
    probes.forEach(this::take);
  }

  private void take(ProbeResult probe) {
    int commit = graph.indexOf(probe.point());
    if (commit < 0 || commit == tip) {
      return;
    }
    if (probe.verdict() == Verdict.SKIP) {
      skipped.set(commit);
    } else if (probe.verdict() != newVerdict) {
      BitSet cleared = graph.ancestors(commit);
      if (cleared.get(tip)) {
        return;
      }
      left.andNot(cleared);
    } else if (left.get(commit)) {
      left.and(graph.ancestors(commit));
      tip = commit;
    } else {
      return;
    }
    steps.add(probe);
  }

  /** The earliest commit known to have the new behaviour. */
  int tip() {
    return tip;
  }

  int count() {
    return left.cardinality();
  }

  /** Whether each is the parent of the next. */
  boolean isLine() {
    return IntStream.rangeClosed(left.nextSetBit(0) + 1, tip)
        .allMatch(i -> left.get(i) && IntStream.of(graph.parents(i)).anyMatch(p -> p == i - 1));
  }

  /** Whether a probe of this commit could still tell something. */
  boolean isOpen(int commit) {
    return commit >= 0 && commit != tip && left.get(commit) && !skipped.get(commit);
  }

  /** Newest first. */
  List<String> hashes() {
    return left.stream().mapToObj(graph::hash).toList().reversed();
  }

  /** The verdicts that do not fit a single change of behaviour at the tip. */
  List<ProbeResult> contradictions(List<ProbeResult> probes) {
    BitSet before = graph.ancestors(tip);
    BitSet after = graph.descendants(tip);
    return probes.stream()
        .filter(
            probe -> {
              int commit = graph.indexOf(probe.point());
              return commit >= 0
                  && probe.verdict() != Verdict.SKIP
                  && (probe.verdict() == newVerdict
                      ? commit != tip && before.get(commit)
                      : after.get(commit));
            })
        .toList();
  }
}
