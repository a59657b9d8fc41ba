package dev.inquest.ui.bisect;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunEvent;
import dev.inquest.bisect.commits.Standing;
import org.jspecify.annotations.Nullable;

/** A search that this window has run: its worker writes here, and the pane reads. */
final class LiveSearch {
  final String caseId;
  volatile @Nullable Run run;
  volatile @Nullable Standing standing;
  volatile String activity = "Starting";
  volatile boolean stopping;

  /** Read and written on the UI thread only. */
  boolean running = true;

  LiveSearch(String caseId) {
    this.caseId = caseId;
  }

  void follow(Run started) {
    started.listen(event -> {
      if (event instanceof RunEvent.Activity(String text, double _)) {
        activity = text;
      }
    });
    run = started;
    if (stopping) {
      started.stop();
    }
  }

  void stop() {
    stopping = true;
    Run current = run;
    if (current != null) {
      current.stop();
    }
  }
}
