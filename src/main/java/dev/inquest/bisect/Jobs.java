package dev.inquest.bisect;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The probes that run at once, each on a thread of its own. One thread directs them.
 *
 * @param <P> a point of the search
 * @param <R> what probing it gives
 */
public final class Jobs<P, R> implements AutoCloseable {
  /**
   * True once the current job's result is no longer needed. Every probe inside the job polls it.
   */
  static final ScopedValue<BooleanSupplier> NEEDLESS = ScopedValue.newInstance();

  private record Job<R>(CompletableFuture<R> work, AtomicBoolean needless) {}

  private final int limit;
  private final Function<P, R> work;
  private final Map<P, Job<R>> jobs = new LinkedHashMap<>();
  private final Map<P, R> finished = new HashMap<>();
  private final Semaphore completions = new Semaphore(0);

  public Jobs(int limit, Function<P, R> work) {
    this.limit = limit;
    this.work = work;
  }

  /** The results of {@code work} on each item, in order. */
  public static <P, R> List<R> each(int limit, List<P> items, Function<P, R> work) {
    try (var jobs = new Jobs<P, R>(limit, work)) {
      jobs.probeAll(items, item -> !jobs.finished.containsKey(item));
      return items.stream().map(item -> jobs.result(item).orElseThrow()).toList();
    }
  }

  /** What the last finished job on a point gave. */
  public Optional<R> result(P point) {
    return Optional.ofNullable(finished.get(point));
  }

  /** Probes each point while it is {@code open}, as many at once as there is room for. */
  public void probeAll(Collection<P> points, Predicate<P> open) {
    while (!jobs.isEmpty() || points.stream().anyMatch(open)) {
      keepOnly(open);
      points.stream().filter(open).takeWhile(_ -> jobs.size() < limit).forEach(this::start);
      awaitCompletion();
    }
  }

  /** The points of an ordered space, such as commits, releases or pass limits. */
  public interface Order<P> {
    /** Narrows the space by the verdicts so far. */
    void update();

    /** Whether a probe of this point could still tell something. */
    boolean isOpen(P point);

    /** The most informative open point, given the probes that are running. */
    Optional<P> next(List<P> underWay);
  }

  /** Keeps every job busy with the most informative probe, until no point is open. */
  public void narrow(Order<P> order) {
    while (true) {
      order.update();
      keepOnly(order::isOpen);
      while (jobs.size() < limit && order.next(wanted()).filter(this::start).isPresent()) {}
      if (jobs.isEmpty()) {
        return;
      }
      awaitCompletion();
    }
  }

  /** Ends every probe, and waits until its processes are gone. */
  @Override
  public void close() {
    keepOnly(_ -> false);
    jobs.values().forEach(job -> job.work.handle((_, _) -> true).join());
    jobs.clear();
  }

  private List<P> wanted() {
    return jobs.entrySet().stream()
        .filter(job -> !job.getValue().needless.get())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** False if a cancelled probe of that point has not exited yet. */
  private boolean start(P point) {
    if (jobs.containsKey(point)) {
      return false;
    }
    var needless = new AtomicBoolean();
    BooleanSupplier outer = NEEDLESS.orElse(() -> false);
    var future =
        CompletableFuture.supplyAsync(
            () ->
                ScopedValue.where(NEEDLESS, () -> needless.get() || outer.getAsBoolean())
                    .call(() -> work.apply(point)),
            task -> Thread.ofPlatform().name("probe").daemon().start(task));
    jobs.put(point, new Job<>(future, needless));
    var _ = future.whenComplete((_, _) -> completions.release());
    return true;
  }

  private void keepOnly(Predicate<P> matters) {
    jobs.forEach((point, job) -> job.needless.compareAndSet(false, !matters.test(point)));
  }

  /**
   * Waits for a probe to end, or for a moment, since the user may change a verdict at any time.
   * Throws what a probe that still mattered threw.
   */
  private void awaitCompletion() {
    try {
      var _ = completions.tryAcquire(200, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    for (var each = jobs.entrySet().iterator(); each.hasNext(); ) {
      Map.Entry<P, Job<R>> entry = each.next();
      Job<R> job = entry.getValue();
      if (job.work.isDone()) {
        each.remove();
        try {
          finished.put(entry.getKey(), job.work.join());
        } catch (CompletionException e) {
          if (!(e.getCause() instanceof CancellationException && job.needless.get())) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
          }
        }
      }
    }
  }
}
