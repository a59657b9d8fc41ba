package dev.inquest.model.search;

import java.util.Locale;

/** What a probe means for the search. */
public enum Verdict {
  GOOD,
  BAD,
  SKIP;

  /** As git bisect spells it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
