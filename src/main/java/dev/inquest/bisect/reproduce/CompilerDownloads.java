package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Download;
import dev.inquest.model.search.Remark;
import dev.inquest.platform.UserError;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Fetches compilers for one search, until the user declines or the source fails repeatedly. */
final class CompilerDownloads {
  private static final int MOST_FAILURES = 2;
  private static final int MOST_MISSING = 6;

  private final Fetcher fetcher;
  private final Run run;
  private final Predicate<Download> consent;
  private final Set<Conclusion> problems = new LinkedHashSet<>();
  private int failures;
  private int missingInARow;

  CompilerDownloads(Fetcher fetcher, Run run, Predicate<Download> consent) {
    this.fetcher = fetcher;
    this.run = run;
    this.consent = consent;
  }

  boolean hasNightlies() {
    return fetcher.hasNightlies();
  }

  /** Oldest first. */
  List<Release> releases(Compiler compiler) {
    try {
      return fetcher.releases(compiler, run);
    } catch (UserError e) {
      problems.add(Remark.of(Remark.Kind.NOT_FETCHED, String.valueOf(e.getMessage())));
      return List.of();
    }
  }

  Optional<Toolchain> fetch(Release release) {
    if (failures >= MOST_FAILURES || missingInARow >= MOST_MISSING) {
      return Optional.empty();
    }
    try {
      Optional<Toolchain> toolchain = fetcher.fetch(release, consent, run);
      missingInARow = 0;
      failures = toolchain.isPresent() ? 0 : MOST_FAILURES;
      return toolchain;
    } catch (UserError e) {
      // Some days have no nightly.
      missingInARow++;
      failures += e instanceof Fetcher.Missing ? 0 : 1;
      if (!(e instanceof Fetcher.Missing && release.isNightly())) {
        problems.add(Remark.of(Remark.Kind.NOT_FETCHED, String.valueOf(e.getMessage())));
      }
      return Optional.empty();
    }
  }

  List<Conclusion> problems() {
    return problems.stream().limit(MOST_FAILURES).toList();
  }
}
