package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/**
 * What a thread is blocked on.
 *
 * @param object the lock's symbol or address, or the file descriptor
 * @param holder the title of the stack that holds the lock or is being joined. No stack has that
 *     title if the thread has ended.
 * @param timed whether the wait ends by itself after some time
 */
public record Wait(Kind kind, @Nullable String object, @Nullable String holder, boolean timed) {
  public enum Kind {
    MUTEX,
    READ_WRITE_LOCK,
    JOIN,
    CONDITION,
    SEMAPHORE,
    BARRIER,
    READ,
    WRITE,
    CONNECTION,
    EVENTS,
    CHILD,
    SIGNAL,
    FILE_LOCK,
    SLEEP,
    /** Blocked, as on a futex, for a reason that is not known. */
    OTHER
  }

  public static Wait of(Kind kind) {
    return new Wait(kind, null, null, false);
  }
}
