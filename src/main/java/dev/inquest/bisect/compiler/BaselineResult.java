package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.ProbeResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outcome of a baseline: the first runs of a command, before any search. */
public sealed interface BaselineResult {
  /**
   * @param row the first run that failed, with its frames named
   * @param versions for probes of other versions
   * @param failing for probes of the same version
   * @param remarks what had to be done to make it fail
   */
  record Fails(VersionOutcome row, Failing versions, Failing failing, List<Conclusion> remarks)
      implements BaselineResult {}

  /**
   * There is nothing to search, and this is the answer.
   *
   * @param seen a run whose failure belongs in the case, such as a sanitizer's
   */
  record Ends(
      SearchResult.Outcome outcome,
      Compilation compilation,
      List<Conclusion> conclusions,
      List<ProbeResult> probes,
      @Nullable VersionOutcome seen)
      implements BaselineResult {}
}
