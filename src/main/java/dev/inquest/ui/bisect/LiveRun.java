package dev.inquest.ui.bisect;

import dev.inquest.model.search.RunEvent;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.Search;
import org.jspecify.annotations.Nullable;

/** A run that this window has started: its worker writes here, and a pane reads. */
public class LiveRun {
  public volatile @Nullable Search search;
  public volatile String activity = "Starting";

  /** Read and written on the UI thread only. */
  public boolean running = true;

  /** Called by the worker, once it has opened the run. */
  public void follow(Search started, Progress progress) {
    started.follow(progress);
    started.listen(
        event -> {
          if (event instanceof RunEvent.Activity(String text, double _)) {
            activity = text;
          }
        });
    search = started;
  }
}
