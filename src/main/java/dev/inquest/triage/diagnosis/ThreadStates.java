package dev.inquest.triage.diagnosis;

import dev.inquest.demangle.Demangler;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Wait;
import dev.inquest.model.Wait.Kind;
import dev.inquest.model.WaitCycles;
import dev.inquest.triage.stack.FrameRole;
import dev.inquest.triage.stack.StackShape;
import dev.inquest.triage.stack.TrailFrame;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the threads of a failure are doing, in words. */
public final class ThreadStates {
  /** The calls that block, by the ends of their names. The first that fits a frame counts. */
  private static final List<Map.Entry<Kind, Pattern>> BLOCKING_CALLS =
      List.of(
          call(Kind.JOIN, "pthread_\\w*join\\w*|[tT]hread::join|JoinInner::join|_Thrd_join"),
          call(
              Kind.CONDITION,
              "pthread_cond_\\w*wait\\w*|condition_variable::\\w*wait\\w*|Condvar::wait\\w*|psynch_cvwait|SleepConditionVariable\\w+|thread::(?:functions::)?park\\w*|[fF]uture\\w*::(?:get|wait)"),
          call(
              Kind.READ_WRITE_LOCK,
              "pthread_rwlock_\\w*lock\\w*|RwLock::(?:read|write)\\w*|AcquireSRWLock\\w+"),
          call(
              Kind.MUTEX,
              "pthread_mutex_\\w*lock|lll_lock_wait\\w*|[mM]utex::lock\\w*|psynch_mutexwait|RtlpWait(?:On|For)CriticalSection"),
          call(Kind.SEMAPHORE, "sem_\\w*wait\\w*|semaphore_wait_trap|counting_semaphore::acquire"),
          call(
              Kind.BARRIER, "pthread_barrier_wait|(?:latch|barrier|Barrier)::(?:arrive_and_)?wait"),
          call(Kind.READ, "read|readv|pread64|recv|recvfrom|recvmsg|ReadFile"),
          call(Kind.WRITE, "write|writev|send|sendto|sendmsg|WriteFile"),
          call(Kind.CONNECTION, "accept4?|connect"),
          call(
              Kind.EVENTS,
              "p?poll|p?select|epoll_p?wait2?|kevent\\w*|mach_msg\\w*|GetMessage[AW]?|GetQueuedCompletionStatus\\w*|WaitForWorkViaWorkerFactory"),
          call(Kind.CHILD, "wait4|waitpid|waitid"),
          call(Kind.SIGNAL, "pause|sigsuspend|sig(?:timed)?wait\\w*"),
          call(Kind.SLEEP, "(?:nano|u)?sleep|Sleep(?:Ex)?|DelayExecution"),
          call(
              Kind.OTHER,
              "futex_\\w*wait\\w*|WaitFor(?:Single|Multiple)Objects?(?:Ex)?|WaitOnAddress|ulock_wait2?|workq_kernreturn"));

  private static final int DEEPEST_CALL = 24;
  private static final int NAMED = 6;

  private final Failure failure;
  private final int[] holders;

  public ThreadStates(Failure failure) {
    this.failure = failure;
    holders = WaitCycles.holders(failure.stacks());
  }

  private static Map.Entry<Kind, Pattern> call(Kind kind, String names) {
    return Map.entry(kind, Pattern.compile("(?:^|[_:]|^(?:Nt|Zw|Rtl))(?:" + names + ")(?:@.*)?$"));
  }

  /**
   * What a thread waits for: as the dump proves, or else as the names of its library frames
   * suggest.
   */
  public Optional<Wait> waitOf(int stack) {
    Wait known = failure.stacks().get(stack).waiting();
    if ((known != null && known.kind() != Kind.OTHER)
        || (stack == 0 && failure.kind() != Failure.Kind.HANG)) {
      return Optional.ofNullable(known);
    }
    StackShape shape = StackShape.of(failure, stack);
    int end = Math.min(DEEPEST_CALL, failure.stacks().get(stack).frames().size());
    Kind found = null;
    for (int i = 0; i < end; i++) {
      String name = shape.name(i);
      Kind kind =
          name == null
              ? null
              : BLOCKING_CALLS.stream()
                  .filter(call -> call.getValue().matcher(name).find())
                  .map(Map.Entry::getKey)
                  .findFirst()
                  .orElse(null);
      if (shape.role(i) == FrameRole.OWN && name != null) {
        break;
      }
      // The innermost specific call wins: a futex wait says less than the condition wait that made
      // it.
      found = found == null || found == Kind.OTHER ? kind == null ? found : kind : found;
    }
    return found == null
        ? Optional.ofNullable(known)
        : Optional.of(new Wait(found, null, null, known != null && known.timed()));
  }

  /** Such as "waits for mutex journal, held by Thread 7"; empty if it is not known to wait. */
  public String doing(int stack) {
    return waitOf(stack).map(this::words).orElse("");
  }

  /**
   * Like {@link #doing}, but never empty. Only x86-64 Linux dumps show every wait, so only there is
   * a thread said to be running.
   */
  public String state(int stack) {
    boolean shown = failure.details().getOrDefault("System", "").startsWith("Linux, x86-64");
    return waitOf(stack)
        .map(this::words)
        .orElse(shown ? "is running" : "is not in a known blocking call");
  }

  private String words(Wait wait) {
    String descriptor = wait.object() == null ? "" : " descriptor " + wait.object();
    String words =
        switch (wait.kind()) {
          case MUTEX -> lock("mutex", wait);
          case READ_WRITE_LOCK -> lock("read-write lock", wait);
          case JOIN ->
              "waits for " + Objects.requireNonNullElse(wait.holder(), "a thread") + " to end";
          case CONDITION -> "waits on a condition";
          case SEMAPHORE -> "waits on a semaphore";
          case BARRIER -> "waits at a barrier";
          case READ -> "waits to read" + (descriptor.isEmpty() ? "" : " from" + descriptor);
          case WRITE -> "waits to write" + (descriptor.isEmpty() ? "" : " to" + descriptor);
          case CONNECTION ->
              "waits for a connection" + (descriptor.isEmpty() ? "" : " on" + descriptor);
          case EVENTS -> "waits for events";
          case CHILD -> "waits for a child process";
          case SIGNAL -> "waits for a signal";
          case FILE_LOCK -> "waits to lock a file";
          case SLEEP -> "sleeps";
          case OTHER -> "is blocked";
        };
    return wait.timed() ? words + ", with a time limit" : words;
  }

  private String lock(String noun, Wait wait) {
    return "waits for "
        + (wait.object() == null ? "a " + noun : noun + " " + wait.object())
        + (wait.holder() == null
            ? ""
            : ", held by " + wait.holder() + (isAbandoned(wait) ? ", which has ended" : ""));
  }

  /** Whether the lock's holder ended without releasing it. */
  public boolean isAbandoned(Wait wait) {
    return wait.holder() != null
        && failure.stacks().stream().noneMatch(stack -> stack.title().equals(wait.holder()));
  }

  /** The stack that this one waits for with no time limit, or -1. */
  public int holder(int stack) {
    return holders[stack];
  }

  /** The frames of the program's own logic, innermost first. */
  public List<Frame> ownFrames(int stack) {
    return StackShape.of(failure, stack).trail().stream().map(TrailFrame::frame).toList();
  }

  /** A name for a thread: its innermost function of the program's own, or else its title. */
  public String name(int stack) {
    return ownFrames(stack).stream()
        .findFirst()
        .filter(frame -> frame.function() != null)
        .map(ThreadStates::bareName)
        .orElse(failure.stacks().get(stack).title());
  }

  public static String bareName(Frame frame) {
    return frame.label().equals("operator()")
        ? "a lambda"
        : Demangler.shortForm(frame.label()).replaceFirst("\\(…?\\)(?: const)?$", "");
  }

  /** Such as "transfer and audit wait for each other". */
  public String describe(List<Integer> cycle) {
    List<String> names = cycle.stream().limit(NAMED).map(this::name).toList();
    if (cycle.size() == 1) {
      return names.getFirst() + " waits for a lock that its own thread holds";
    } else if (cycle.size() > NAMED || names.stream().distinct().count() < names.size()) {
      return cycle.size()
          + " threads in "
          + String.join(", ", new LinkedHashSet<>(names))
          + " wait for each other";
    }
    return String.join(", ", names.subList(0, names.size() - 1))
        + " and "
        + names.getLast()
        + " wait for each other";
  }
}
