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

  private static final int MOST_THREADS = 6;
  private static final int CALLERS_NAMED = 2;

  private static final Set<Wait.Kind> LOCKS = Set.of(Wait.Kind.MUTEX, Wait.Kind.READ_WRITE_LOCK);

  private Hang() {}

  /** Also checked for crashes, as a watchdog may have aborted the deadlocked process. */
  static Optional<Finding> deadlock(FailureContext context) {
    List<List<Integer>> cycles = WaitCycles.of(context.failure().stacks());
    if (cycles.isEmpty()) {
      return Optional.empty();
    }
    var threads = new ThreadStates(context.failure());
    List<Integer> stacks = cycles.stream().flatMap(List::stream).limit(MOST_THREADS).toList();
    String summary =
        cycles.stream()
            .limit(MOST_THREADS)
            .map(threads::describe)
            .collect(Collectors.joining("; "));
    boolean onlyLocks =
        stacks.stream()
            .allMatch(stack -> threads.waitOf(stack).orElseThrow().kind() != Wait.Kind.JOIN);
    String next =
        stacks.size() == 1
            ? "Find the caller that took the lock first, or the path that returned without"
                + " releasing it."
            : onlyLocks
                ? "Take these locks in one order everywhere, or all at once (std::scoped_lock)."
                : "Release the lock before joining the thread.";
    return Optional.of(
        finding(
            DEADLOCK,
            "Deadlock: " + summary + ". " + describe(context, threads, stacks),
            next,
            threads,
            stacks));
  }

  static Optional<Finding> waiting(FailureContext context) {
    Failure failure = context.failure();
    if (failure.kind() != Failure.Kind.HANG
        || failure.frames().isEmpty()
        || !WaitCycles.of(failure.stacks()).isEmpty()) {
      return Optional.empty();
    }
    var threads = new ThreadStates(failure);
    var stacks = new ArrayList<>(List.of(0));
    for (int i = 0; i < stacks.size(); i++) {
      for (int stack = 1;
          stack < failure.stacks().size() && stacks.size() < MOST_THREADS;
          stack++) {
        if (threads.holder(stack) == stacks.get(i)) {
          stacks.add(stack);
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
            .limit(MOST_THREADS)
            .toList();
    onUnknownLocks.stream().filter(stack -> stack != 0).forEach(stacks::add);
    String next =
        wait.isEmpty()
            ? "Take another snapshot later. An infinite loop is in the frames that both share."
            : threads.isAbandoned(wait.get())
                ? "Find the path on which that thread ends without releasing the lock."
                : !onUnknownLocks.isEmpty()
                    ? "The holder of this kind of lock is not recorded, so a deadlock can be"
                        + " neither proved nor ruled out. See which locks their callers took."
                    : "Find what should end that wait. The dump proves no cycle of waiting"
                        + " threads.";
    return Optional.of(finding(WAITING, describe(context, threads, stacks), next, threads, stacks));
  }

  private static String describe(
      FailureContext context, ThreadStates threads, List<Integer> stacks) {
    var sentences = new ArrayList<String>();
    for (int stack : stacks) {
      List<Frame> own = threads.ownFrames(stack);
      String title = context.failure().stacks().get(stack).title();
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
      String id, String message, String next, ThreadStates threads, List<Integer> stacks) {
    List<Excerpt> evidence =
        stacks.stream()
            .flatMap(stack -> threads.ownFrames(stack).stream().limit(1))
            .map(FailureContext::excerpt)
            .toList();
    return new Finding(id, message, next, evidence, Map.of());
  }
}
