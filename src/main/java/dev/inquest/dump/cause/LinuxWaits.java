package dev.inquest.dump.cause;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedThread;
import dev.inquest.dump.snapshot.Os;
import dev.inquest.dump.snapshot.Registers;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.dump.unwind.AddressSpace;
import dev.inquest.model.Wait;
import dev.inquest.model.Wait.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What each thread of a Linux process is blocked on, from the system call in its registers. Locks
 * and joins all end in futex(2). Which it is, and who holds it, is told by how glibc lays out the
 * words around the futex, so no symbols are needed.
 */
public final class LinuxWaits {
  private static final int FUTEX_WAIT = 0;
  private static final int FUTEX_LOCK_PI = 6;
  private static final int FUTEX_WAIT_BITSET = 9;
  private static final int FUTEX_LOCK_PI2 = 13;
  private static final int FUTEX_COMMAND = 0x7f;
  private static final int FUTEX_FLAGS = 0x180;
  private static final long FUTEX_WAITERS = 0x8000_0000L;
  private static final long FUTEX_OWNER = 0x3fff_ffffL;

  // pthread_mutex_t, whose first word is the futex.
  private static final int CONTENDED = 2;
  private static final int MUTEX_OWNER = 8;
  private static final int MUTEX_USERS = 12;
  private static final int MUTEX_KIND = 16;
  private static final int MUTEX_KINDS = 0x3ff;

  // pthread_rwlock_t, which has one futex for a change of phase and one for writers.
  private static final int[] RWLOCK_FUTEXES = {8, 12};
  private static final int RWLOCK_WRITER = 24;
  private static final int WRITE_LOCKED = 3;

  private static final long LARGEST_THREAD_ID = 1 << 22;

  /** The kernel's own error numbers for a call that it will start again: -516 to -512. */
  private static final long RESTARTED = -512;

  private static final long EINTR = -4;
  private static final long X64_FUTEX = 202;
  private static final long X64_RESTART = 219;
  private static final long SVC = 0xd4000001L;
  private static final int[] X64_ARGUMENTS = {5, 4, 1, 10};

  /** Each kind's system calls on x86-64, then on arm64. */
  private static final Map<Kind, List<Set<Integer>>> CALLS =
      Map.of(
          Kind.READ, List.of(Set.of(0, 17, 19, 45, 47, 299), Set.of(63, 65, 67, 207, 212, 243)),
          Kind.WRITE, List.of(Set.of(1, 18, 20, 44, 46), Set.of(64, 66, 68, 206, 211)),
          Kind.CONNECTION, List.of(Set.of(42, 43, 288), Set.of(202, 203, 242)),
          Kind.EVENTS,
              List.of(Set.of(7, 23, 232, 270, 271, 281, 426, 441), Set.of(22, 72, 73, 426, 441)),
          Kind.CHILD, List.of(Set.of(61, 247), Set.of(95, 260)),
          Kind.SIGNAL, List.of(Set.of(34, 128, 130), Set.of(133, 137)),
          Kind.FILE_LOCK, List.of(Set.of(73), Set.of(32)),
          Kind.SLEEP, List.of(Set.of(35, 230), Set.of(101, 115)),
          Kind.OTHER, List.of(Set.of(), Set.of(56, 98, 128)));

  private static final Set<Kind> ON_DESCRIPTOR =
      Set.of(Kind.READ, Kind.WRITE, Kind.CONNECTION, Kind.FILE_LOCK);

  private final AddressSpace space;
  private final Map<Long, String> titles = new HashMap<>();

  public LinuxWaits(AddressSpace space) {
    this.space = space;
    space.snapshot().threads().forEach(thread -> titles.put(thread.id(), thread.title()));
  }

  /** Null if it is running, or if the dump does not tell. */
  public @Nullable Wait of(DumpedThread thread) {
    Registers registers = thread.registers();
    if (registers == null || space.snapshot().os() != Os.LINUX || registers.arch() == Arch.X86) {
      return null;
    }
    try {
      Kind kind = kind(thread, registers);
      Long call = thread.systemCall();
      if (kind == Kind.OTHER && (call == null || call == X64_FUTEX || call == X64_RESTART)) {
        return futex(registers);
      }
      return kind == null
          ? null
          : new Wait(
              kind,
              ON_DESCRIPTOR.contains(kind) ? Long.toString(argument(registers, 0)) : null,
              null,
              false);
    } catch (MalformedData _) {
      return null;
    }
  }

  private @Nullable Kind kind(DumpedThread thread, Registers registers) {
    boolean x64 = registers.arch() == Arch.X64;
    Long call = thread.systemCall();
    if (!x64) {
      // A call that is to start again stands before its instruction.
      boolean inCall =
          space.bytesAt(registers.pc()).u32(0) == SVC
              || space.bytesAt(registers.pc() - 4).u32(0) == SVC;
      call = inCall ? registers.get(8) : -1;
    } else if (!wasInterrupted(registers.get(0)) || (call != null && call < 0)) {
      return null;
    } else if (call == null) {
      // A minidump does not say which call it is.
      return Kind.OTHER;
    }
    for (var entry : CALLS.entrySet()) {
      if (entry.getValue().get(x64 ? 0 : 1).contains(call.intValue())) {
        return entry.getKey();
      }
    }
    return x64 ? Kind.OTHER : null;
  }

  /** Stopping a thread ends the call that it sleeps in with such a result. */
  private static boolean wasInterrupted(long result) {
    return result == EINTR || (result <= RESTARTED && result > RESTARTED - 5);
  }

  private static long argument(Registers registers, int index) {
    return registers.get(registers.arch() == Arch.X64 ? X64_ARGUMENTS[index] : index);
  }

  private Wait futex(Registers registers) {
    long address = argument(registers, 0);
    long operation = argument(registers, 1) & 0xffff_ffffL;
    long expected = argument(registers, 2) & 0xffff_ffffL;
    boolean timed = argument(registers, 3) != 0;
    long command = operation & FUTEX_COMMAND;
    Bytes words = space.snapshot().memory().from(address);
    var unknown = new Wait(Kind.OTHER, null, null, timed);
    if ((operation & ~FUTEX_FLAGS) != command || words.size() < 4) {
      return unknown;
    } else if (command == FUTEX_LOCK_PI || command == FUTEX_LOCK_PI2) {
      return held(Kind.MUTEX, address, words.u32(0) & FUTEX_OWNER, timed);
    } else if ((command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET)
        || words.u32(0) != expected) {
      return unknown;
    }
    // Rust's mutex counts to 2 as well, but always waits in the second way.
    if ((command == FUTEX_WAIT || timed) && isOwnedMutex(words)) {
      return held(Kind.MUTEX, address, words.u32(MUTEX_OWNER), timed);
    }
    // The kernel clears a thread's id when it ends. That futex is the only one not marked private.
    if (titles.containsKey(expected) && (operation & 0x80) == 0) {
      return new Wait(Kind.JOIN, null, titles.get(expected), timed);
    }
    for (int offset : RWLOCK_FUTEXES) {
      Bytes lock = space.snapshot().memory().from(address - offset);
      if ((address - offset) % 8 == 0
          && lock.has(RWLOCK_WRITER, 4)
          && (lock.u32(0) & WRITE_LOCKED) == WRITE_LOCKED
          && lock.u64(16) == 0
          && titles.containsKey(lock.u32(RWLOCK_WRITER))) {
        return held(Kind.READ_WRITE_LOCK, address - offset, lock.u32(RWLOCK_WRITER), timed);
      }
    }
    return unknown;
  }

  /** A robust mutex keeps its owner in the futex too. */
  private static boolean isOwnedMutex(Bytes words) {
    if (!words.has(MUTEX_KIND, 4)) {
      return false;
    }
    long owner = words.u32(MUTEX_OWNER);
    return (words.u32(0) == CONTENDED || words.u32(0) == (owner | FUTEX_WAITERS))
        && owner > 0
        && owner <= LARGEST_THREAD_ID
        && words.u32(MUTEX_USERS) > 0
        && words.u32(MUTEX_USERS) <= Snapshot.MOST_LISTED
        && (words.u32(MUTEX_KIND) & ~MUTEX_KINDS) == 0;
  }

  private Wait held(Kind kind, long address, long owner, boolean timed) {
    String name =
        Objects.requireNonNullElse(space.nameAt(address), "0x" + Long.toHexString(address));
    return new Wait(kind, name, titles.getOrDefault(owner, DumpedThread.title(owner)), timed);
  }
}
