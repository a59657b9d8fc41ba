package dev.inquest.ui.issue;

import dev.inquest.model.search.Download;
import dev.inquest.model.search.IssueListener;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Search;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One try of an issue that is under way. Its worker writes here, and the pane reads. */
final class LiveReproduction implements IssueListener {
  enum Answer {
    NO,
    THIS_ONE,
    ALL
  }

  private final BlockingQueue<Answer> answers = new ArrayBlockingQueue<>(1);
  private final Tasks.Job job;
  private volatile List<IssueVerdict.Version> versions = List.of();
  private volatile @Nullable Search search;
  private volatile @Nullable Download offer;
  private volatile boolean fetchesAll;

  /** {@code start} begins the work, which is given this attempt to report to. */
  LiveReproduction(Function<LiveReproduction, Tasks.Job> start) {
    job = start.apply(this);
  }

  Tasks.Job job() {
    return job;
  }

  List<IssueVerdict.Version> versions() {
    return versions;
  }

  @Nullable Search search() {
    return search;
  }

  void follow(Search started) {
    search = started;
  }

  /** The download that waits for the user's word. */
  @Nullable Download offer() {
    return offer;
  }

  void answer(Answer answer) {
    if (offer != null) {
      offer = null;
      answers.add(answer);
    }
  }

  @Override
  public void changed(List<IssueVerdict.Version> now) {
    versions = now;
  }

  @Override
  public synchronized boolean mayFetch(Download download) {
    if (fetchesAll) {
      return true;
    }
    offer = download;
    try {
      Answer answer = null;
      while (answer == null && !Objects.requireNonNull(search).stopped()) {
        answer = answers.poll(100, TimeUnit.MILLISECONDS);
      }
      fetchesAll = answer == Answer.ALL;
      return answer != null && answer != Answer.NO;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    } finally {
      offer = null;
    }
  }
}
