package dev.inquest.ui.shell;

import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Work off the UI thread. Start it from the UI thread; results and errors come back on it. */
public final class Tasks {
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("work-", 1).factory());
  private final ObservableList<Job> running = FXCollections.observableArrayList();
  // A field, since an unreferenced wrapper is garbage-collected together with its listeners.
  private final ObservableList<Job> shown = FXCollections.unmodifiableObservableList(running);
  private final AtomicInteger pending = new AtomicInteger();
  private final Consumer<Throwable> errors;

  public interface Work<T> {
    T run(Progress progress) throws Exception;
  }

  /** One piece of running work. */
  public static final class Job implements Progress {
    private volatile String activity;
    private volatile double fraction = -1;
    private volatile boolean cancelled;
    private Runnable over = () -> {};

    private Job(String activity) {
      this.activity = activity;
    }

    @Override
    public void report(String doing, double done) {
      activity = doing;
      fraction = done;
    }

    @Override
    public boolean cancelled() {
      return cancelled;
    }

    /** Asks the work to stop. Its result, if it still gives one, is dropped. */
    public void cancel() {
      cancelled = true;
    }

    /** Runs on the UI thread once the work has ended, even if it failed or was cancelled. */
    public Job whenOver(Runnable last) {
      over = last;
      return this;
    }

    public String activity() {
      return activity;
    }

    public double fraction() {
      return fraction;
    }
  }

  /**
   * Loads what a pane shows: a newer request cancels the one before it, and nothing is in the
   * status bar.
   */
  public final class Latest {
    private @Nullable Job last;

    private Latest() {}

    public <T> void run(Work<T> work, Consumer<T> done) {
      cancel();
      last = new Job("");
      start(last, work, done);
    }

    /** The same, for a pane that shows a {@link UserError}'s message in place of a dialog. */
    public <T> void run(Work<T> work, Consumer<T> done, Consumer<String> refused) {
      this.<Runnable>run(
          progress -> {
            try {
              T result = work.run(progress);
              return () -> done.accept(result);
            } catch (UserError e) {
              return () -> refused.accept(String.valueOf(e.getMessage()));
            }
          },
          Runnable::run);
    }

    /** The same, for work that has no result. */
    public void perform(Runnable work) {
      run(
          _ -> {
            work.run();
            return true;
          },
          _ -> {});
    }

    public void cancel() {
      if (last != null) {
        last.cancel();
      }
    }
  }

  Tasks(Consumer<Throwable> errors) {
    this.errors = errors;
  }

  /** Runs work that the status bar shows and can cancel. An error is shown in a dialog. */
  public <T> Job run(String title, Work<T> work, Consumer<T> done) {
    var job = new Job(title);
    running.add(job);
    start(job, work, done);
    return job;
  }

  public Latest latest() {
    return new Latest();
  }

  public ObservableList<Job> running() {
    return shown;
  }

  public boolean idle() {
    return pending.get() == 0;
  }

  private <T> void start(Job job, Work<T> work, Consumer<T> done) {
    if (threads.isShutdown()) {
      return;
    }
    pending.incrementAndGet();
    threads.execute(
        () -> {
          Runnable next = attempt(job, work, done);
          Platform.runLater(
              () -> {
                try {
                  running.remove(job);
                  if (!job.cancelled()) {
                    next.run();
                  }
                } finally {
                  pending.decrementAndGet();
                  job.over.run();
                }
              });
        });
  }

  private <T> Runnable attempt(Job job, Work<T> work, Consumer<T> done) {
    try {
      T result = work.run(job);
      return () -> done.accept(result);
    } catch (CancellationException e) {
      return () -> {};
    } catch (Throwable e) {
      return () -> errors.accept(e);
    }
  }

  /** Cancels all work, and gives it a moment to end its processes and journals. */
  void close() {
    running.forEach(Job::cancel);
    threads.shutdown();
    try {
      threads.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
