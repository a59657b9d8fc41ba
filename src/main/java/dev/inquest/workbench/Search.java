package dev.inquest.workbench;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.commits.CommitRun;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.ProbeStatus;
import dev.inquest.model.search.RunEvent;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Progress;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A search of any kind, as the window and the command line watch and steer it. It is thread-safe,
 * and can still be read once it is closed.
 */
public final class Search implements AutoCloseable {
  final Run run;

  Search(Run run) {
    this.run = run;
  }

  /** Opens a run to resume it. {@code id} may be "last". The caller closes it. */
  public static Search open(Workspace workspace, String id) {
    return new Search(Run.open(workspace.folders(), id));
  }

  /** Opens a run only for reading; empty if it is not on this machine, or is running. */
  public static Optional<Search> peek(Workspace workspace, String id) {
    return Run.peek(workspace.folders(), id).map(Search::new);
  }

  public String id() {
    return run.id();
  }

  public boolean isOverCommits() {
    return run.kind().equals(CommitRun.KIND);
  }

  /** The finished probes that have not been undone, oldest first. */
  public List<ProbeResult> finished() {
    return run.results();
  }

  public List<ProbeStatus> underWay() {
    return run.running().stream().map(RunningProbe::status).toList();
  }

  /** What the probe with this number has printed, finished or not. */
  public String log(int number) {
    return run.log(number);
  }

  public void listen(Consumer<RunEvent> listener) {
    run.listen(listener);
  }

  /** Also reports to {@code progress}, and stops when that is cancelled. */
  public void follow(Progress progress) {
    run.follow(progress);
  }

  /** Gives a point the user's verdict, in place of any that it has. */
  public void overrule(Space space, String point, Verdict verdict) {
    run.overrule(space, point, Judgement.byHand(verdict));
  }

  /** Probes under way finish; no other starts until the pause ends. */
  public void setPaused(boolean paused) {
    run.setPaused(paused);
  }

  public boolean paused() {
    return run.paused();
  }

  /** Ends the probes under way. To go on, close it and open it again. */
  public void stop() {
    run.stop();
  }

  public boolean stopped() {
    return run.cancelled();
  }

  @Override
  public void close() {
    run.close();
  }
}
