package dev.inquest.bisect.commits;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.model.Failure;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.Exit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Provides a folder and the steps to build and test a commit. */
interface CommitBuilds {
  /**
   * A commit that is ready to be built.
   *
   * @param oracle judges the test; null for the one that the plan's rule names
   * @param runner runs another command as the test would be run
   * @param debugged runs the test under a debugger; empty when that shows no crash
   */
  record Site(
      Path folder,
      List<Probe.Step> preparation,
      Probe.Step test,
      @Nullable Oracle oracle,
      Function<List<String>, Exit> runner,
      Supplier<Optional<Failure>> debugged) {}

  /**
   * Gets the commit ready, and runs {@code work} on it.
   *
   * @param clean whether nothing may be left of another commit's build
   */
  Judgement withCommit(
      RunningProbe running, String hash, boolean clean, Function<Site, Judgement> work);
}
