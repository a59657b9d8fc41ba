package dev.inquest.bisect.commits;

import dev.inquest.bisect.Attempt;
import dev.inquest.bisect.Judgement;
import dev.inquest.bisect.Run;
import dev.inquest.model.SearchResult.Space;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;

/** The probes that run at once, each on a thread of its own. One thread directs them. */
final class Jobs implements AutoCloseable {
  private record Job(CompletableFuture<?> work, AtomicBoolean needless) {}

  private final Run run;
  private final int limit;
  private final Function<Attempt, Judgement> probe;
  private final Map<String, Job> jobs = new LinkedHashMap<>();
  private final Semaphore news = new Semaphore(0);

  Jobs(Run run, int limit, Function<Attempt, Judgement> probe) {
    this.run = run;
    this.limit = limit;
    this.probe = probe;
  }

  boolean hasRoom() {
    return jobs.size() < limit;
  }

  boolean isIdle() {
    return jobs.isEmpty();
  }

  /** The points under way that still matter. */
  List<String> wanted() {
    return jobs.entrySet().stream()
        .filter(job -> !job.getValue().needless.get())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** False when a probe of that point is still being ended. */
  boolean start(String point) {
    if (jobs.containsKey(point)) {
      return false;
    }
    var needless = new AtomicBoolean();
    var work =
        CompletableFuture.runAsync(
            () -> run.probe(Space.COMMITS, point, needless::get, probe),
            task -> Thread.ofPlatform().name("probe").daemon().start(task));
    jobs.put(point, new Job(work, needless));
    var _ = work.whenComplete((_, _) -> news.release());
    return true;
  }

  /** Ends the probes of all other points. */
  void keepOnly(Predicate<String> matters) {
    jobs.forEach((point, job) -> job.needless.compareAndSet(false, !matters.test(point)));
  }

  /** Gets a verdict for each point, as many at once as there is room for. */
  void probeAll(Collection<String> points) {
    Predicate<String> unknown = point -> run.trial(Space.COMMITS, point).isEmpty();
    while (!isIdle() || points.stream().anyMatch(unknown)) {
      keepOnly(unknown);
      points.stream().filter(unknown).takeWhile(_ -> hasRoom()).forEach(this::start);
      awaitNews();
    }
  }

  /**
   * Waits for a probe to end, or for a moment, since the user may change a verdict at any time.
   * Throws what a probe threw.
   */
  void awaitNews() {
    try {
      var _ = news.tryAcquire(200, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      run.stop();
      Thread.currentThread().interrupt();
    }
    run.checkCancelled();
    for (var each = jobs.values().iterator(); each.hasNext(); ) {
      CompletableFuture<?> work = each.next().work;
      if (work.isDone()) {
        each.remove();
        try {
          work.join();
        } catch (CompletionException e) {
          if (!(e.getCause() instanceof CancellationException)) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
          }
        }
      }
    }
  }

  /** Ends every probe, and waits until its processes are gone. */
  @Override
  public void close() {
    keepOnly(_ -> false);
    jobs.values().forEach(job -> job.work.handle((_, _) -> true).join());
    jobs.clear();
  }
}
