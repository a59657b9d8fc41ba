package dev.inquest.ui.shell;

import dev.inquest.cases.CaseMerge;
import dev.inquest.model.Case;
import dev.inquest.platform.Progress;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;

/**
 * Every background change to a case goes through here. If other work has changed the case's inputs,
 * symbols or analysis meanwhile, this work is redone on the newer case. Notes, title and results
 * are merged. So no change is lost, in whatever order tasks end.
 */
public final class CaseUpdates {
  private final Session session;
  private final Tasks tasks;

  /** It runs off the UI thread, and may run more than once. */
  public interface Work {
    Case apply(Case start, Progress progress);
  }

  CaseUpdates(Session session, Tasks tasks) {
    this.session = session;
    this.tasks = tasks;
  }

  /** {@code done} is given the case before and after the work, once that has been kept. */
  public Tasks.Job run(String activity, Case start, Work work, BiConsumer<Case, Case> done) {
    return tasks.run(
        activity,
        progress -> work.apply(start, progress),
        made ->
            keep(
                start,
                made,
                now -> run(activity, now, work, done),
                () -> done.accept(start, made)));
  }

  /**
   * Keeps what was {@code made} of {@code start}, or else hands the newer case to {@code again}.
   */
  void keep(Case start, Case made, Consumer<Case> again, Runnable done) {
    Case open = session.view().current();
    if (open == null || !open.id().equals(start.id())) {
      session.update(
          start.id(),
          saved -> {
            if (evidence(saved).equals(evidence(start))) {
              return new CaseMerge(start, saved, made).merged();
            }
            Platform.runLater(() -> again.accept(saved));
            return saved;
          });
    } else if (evidence(open).equals(evidence(start))) {
      session.update(start.id(), now -> new CaseMerge(start, now, made).merged());
      done.run();
    } else {
      again.accept(open);
    }
  }

  private static List<Object> evidence(Case subject) {
    return List.of(subject.inputs(), subject.symbolPaths(), subject.analysis());
  }
}
