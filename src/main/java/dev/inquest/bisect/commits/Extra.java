package dev.inquest.bisect.commits;

import dev.inquest.bisect.Run;

/** A choice that can also be made after a search has ended, before it is resumed. */
public enum Extra {
  /** Build the culprit and its parents once more, from nothing. */
  CONFIRM,
  /** Build every probe from nothing. */
  CLEAN,
  /** ProbeResult every commit of a broken stretch that hides the culprit, not just a sample. */
  TRY_ALL;

  public void turnOn(Run run) {
    run.remember(name(), true);
  }

  public boolean isOn(Run run) {
    return run.recall(name(), Boolean.class).orElse(false);
  }
}
