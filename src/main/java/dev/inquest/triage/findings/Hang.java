package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.StackGroup;
import dev.inquest.model.Wait;
import dev.inquest.model.WaitCycles;
import dev.inquest.triage.diagnosis.ThreadStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Explains a hang. Only a cycle of waits that the dump proves is called a deadlock. */
final class Hang {
  static final String DEADLOCK = "deadlock";
  static final String WAITING = "waiting";

  private static final int MOST_TOLD = 6;
  private static final int CALLERS_NAMED = 2;

  private static final Set<Wait.Kind> LOCKS = Set.of(Wait.Kind.MUTEX, Wait.Kind.READ_WRITE_LOCK);

  private Hang() {}

  /** Also checked for crashes, as a watchdog may have aborted the deadlocked process. */
  static Optional<Finding> deadlock(FailureContext event) {
    List<List<Integer>> cycles = WaitCycles.of(event.failure().stacks());
    if (cycles.isEmpty()) {
      return Optional.empty();
    }
    var threads = new ThreadStates(event.failure());
    List<Integer> told = cycles.stream().flatMap(List::stream).limit(MOST_TOLD).toList();
    String summary =
        cycles.stream().limit(MOST_TOLD).map(threads::describe).collect(Collectors.joining("; "));
    boolean onlyLocks =
        told.stream()
            .allMatch(stack -> threads.waitOf(stack).orElseThrow().kind() != Wait.Kind.JOIN);
    String next =
        told.size() == 1
            ? "Find the caller that took the lock first, or the path that returned without"
                + " releasing it."
            : onlyLocks
                ? "Take these locks in one order everywhere, or all at once (std::scoped_lock)."
                : "Release the lock before joining the thread.";
    return Optional.of(
        finding(
            DEADLOCK,
            "Deadlock: " + summary + ". " + story(event, threads, told),
            next,
            threads,
            told));
  }

  static Optional<Finding> waiting(FailureContext event) {
    Failure failure = event.failure();
    if (failure.kind() != Failure.Kind.HANG
        || failure.frames().isEmpty()
        || !WaitCycles.of(failure.stacks()).isEmpty()) {
      return Optional.empty();
    }
    var threads = new ThreadStates(failure);
    var told = new ArrayList<>(List.of(0));
    for (int i = 0; i < told.size(); i++) {
      for (int stack = 1; stack < failure.stacks().size() && told.size() < MOST_TOLD; stack++) {
        if (threads.holder(stack) == told.get(i)) {
          told.add(stack);
        }
      }
    }
    Optional<Wait> wait = threads.waitOf(0);
    List<Integer> onUnknownLocks =
        StackGroup.of(failure).stream()
            .map(StackGroup::first)
            .filter(
                stack ->
                    threads
                        .waitOf(stack)
                        .filter(it -> LOCKS.contains(it.kind()) && it.holder() == null)
                        .isPresent())
            .limit(MOST_TOLD)
            .toList();
    onUnknownLocks.stream().filter(stack -> stack != 0).forEach(told::add);
    String next =
        wait.isEmpty()
            ? "Take another snapshot later. A loop with no end shows in the frames that both have."
            : threads.isAbandoned(wait.get())
                ? "Find the path on which that thread ends without releasing the lock."
                : !onUnknownLocks.isEmpty()
                    ? "Who holds such a lock is not recorded, so a deadlock can be neither shown"
                        + " nor ruled out. See which locks their callers took."
                    : "Find what should end that wait. The dump proves no cycle of waiting"
                        + " threads.";
    return Optional.of(finding(WAITING, story(event, threads, told), next, threads, told));
  }

  private static String story(FailureContext event, ThreadStates threads, List<Integer> told) {
    var sentences = new ArrayList<String>();
    for (int stack : told) {
      List<Frame> own = threads.ownFrames(stack);
      String title = event.failure().stacks().get(stack).title();
      String callers =
          own.stream()
              .skip(1)
              .limit(CALLERS_NAMED)
              .map(ThreadStates::bareName)
              .collect(Collectors.joining(", from "));
      String place =
          own.isEmpty()
              ? ""
              : ", in "
                  + FailureContext.place(own.getFirst())
                  + (callers.isEmpty() ? "" : ", called from " + callers)
                  + ",";
      sentences.add(
          (title.isEmpty() ? "The thread" : title) + place + " " + threads.state(stack) + ".");
    }
    return String.join(" ", sentences);
  }

  private static Finding finding(
      String id, String message, String next, ThreadStates threads, List<Integer> told) {
    List<Excerpt> evidence =
        told.stream()
            .flatMap(stack -> threads.ownFrames(stack).stream().limit(1))
            .map(FailureContext::excerpt)
            .toList();
    return new Finding(id, message, next, evidence, Map.of());
  }
}
