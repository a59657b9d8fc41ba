package dev.inquest.ui.bisect;

import dev.inquest.model.commits.Standing;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.Search;
import org.jspecify.annotations.Nullable;

/** A live search over commits, which can be stopped before its run has been opened. */
final class LiveBisection extends LiveRun {
  final String caseId;

  volatile @Nullable Standing standing;

  volatile boolean stopping;

  LiveBisection(String caseId) {
    this.caseId = caseId;
  }

  @Override
  public void follow(Search started, Progress progress) {
    super.follow(started, progress);
    if (stopping) {
      started.stop();
    }
  }

  CommitConclusion.@Nullable Culprit provisional() {
    Standing now = standing;
    return now == null ? null : now.provisional();
  }

  void stop() {
    stopping = true;
    Search current = search;
    if (current != null) {
      current.stop();
    }
  }
}
