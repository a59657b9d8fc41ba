package dev.inquest.ui.issue;

import dev.inquest.model.search.IssueVerdict;
import java.util.List;
import java.util.Optional;

/** What this machine has of the compiler that a command names. */
record Installed(
    String compiler, List<IssueVerdict.Version> versions, Optional<String> whyNoFetching) {
  /** Until the search for compilers has ended. */
  static final Installed UNKNOWN = new Installed("", List.of(), Optional.empty());

  boolean isMissing() {
    return !compiler.isEmpty() && versions.isEmpty();
  }
}
