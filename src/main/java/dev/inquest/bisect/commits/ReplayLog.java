package dev.inquest.bisect.commits;

import dev.inquest.history.GitRepository;
import dev.inquest.model.commits.Range;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.List;

/** A search's verdicts in the form that {@code git bisect replay} reads. */
final class ReplayLog {
  private ReplayLog() {}

  static String of(Range range, Ends.Pair ends, List<Candidates> levels, GitRepository repository) {
    var log = new StringBuilder("git bisect start");
    if (range.findFix()) {
      log.append(" '--term-old=broken' '--term-new=fixed'");
    }
    if (range.steps() != Range.Steps.ALL_COMMITS && levels.size() == 1) {
      log.append(" '--first-parent'");
    }
    log.append('\n');
    step(log, term(range, true), ends.recent(), repository);
    if (ends.old() != null) {
      step(log, term(range, false), ends.old(), repository);
    }
    for (Candidates level : levels) {
      for (ProbeResult probe : level.steps) {
        String term =
            probe.verdict() == Verdict.SKIP
                ? "skip"
                : term(range, probe.verdict() == range.newVerdict());
        step(log, term, probe.point(), repository);
      }
    }
    return log.toString();
  }

  private static String term(Range range, boolean isNew) {
    return range.findFix() ? (isNew ? "fixed" : "broken") : (isNew ? "bad" : "good");
  }

  private static void step(StringBuilder log, String term, String hash, GitRepository repository) {
    String subject = repository.commit(hash).subject().replaceAll("\\p{Cntrl}", " ");
    log.append("# %s: [%s] %s\ngit bisect %s %s\n".formatted(term, hash, subject, term, hash));
  }
}
