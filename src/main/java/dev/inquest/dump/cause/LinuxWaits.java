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
  private static final int FUTEX_PRIVATE_FLAG = 0x80;
  private static final int FUTEX_CLOCK_REALTIME = 0x100;
  private static final int FUTEX_FLAGS = FUTEX_PRIVATE_FLAG | FUTEX_CLOCK_REALTIME;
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
  private static final int RWLOCK_PADDING = 16;
  private static final int RWLOCK_WRITER = 24;
  private static final int WRITE_LOCKED = 3;

  private static final long LARGEST_THREAD_ID = 1 << 22;

  /** The kernel's own error numbers for a call that it will start again: -516 to -512. */
  private static final long RESTARTED = -512;

  private static final long EINTR = -4;
  private static final long NONE = Long.MIN_VALUE;
  private static final long SVC = 0xd4000001L;
  private static final int[] X64_ARGUMENTS = Arch.X64.numbers("rdi rsi rdx r10");
  private static final int X64_RESULT = Arch.X64.numbers("rax")[0];
  private static final int ARM64_CALL_NUMBER = 8;

  /** The system calls that block, with their numbers on x86-64 and on arm64. */
  private enum Call {
    READ(Kind.READ, 0, 63),
    PREAD64(Kind.READ, 17, 67),
    READV(Kind.READ, 19, 65),
    RECVFROM(Kind.READ, 45, 207),
    RECVMSG(Kind.READ, 47, 212),
    RECVMMSG(Kind.READ, 299, 243),
    WRITE(Kind.WRITE, 1, 64),
    PWRITE64(Kind.WRITE, 18, 68),
    WRITEV(Kind.WRITE, 20, 66),
    SENDTO(Kind.WRITE, 44, 206),
    SENDMSG(Kind.WRITE, 46, 211),
    CONNECT(Kind.CONNECTION, 42, 203),
    ACCEPT(Kind.CONNECTION, 43, 202),
    ACCEPT4(Kind.CONNECTION, 288, 242),
    POLL(Kind.EVENTS, 7, NONE),
    SELECT(Kind.EVENTS, 23, NONE),
    EPOLL_WAIT(Kind.EVENTS, 232, NONE),
    PSELECT6(Kind.EVENTS, 270, 72),
    PPOLL(Kind.EVENTS, 271, 73),
    EPOLL_PWAIT(Kind.EVENTS, 281, 22),
    IO_URING_ENTER(Kind.EVENTS, 426, 426),
    EPOLL_PWAIT2(Kind.EVENTS, 441, 441),
    WAIT4(Kind.CHILD, 61, 260),
    WAITID(Kind.CHILD, 247, 95),
    PAUSE(Kind.SIGNAL, 34, NONE),
    RT_SIGTIMEDWAIT(Kind.SIGNAL, 128, 137),
    RT_SIGSUSPEND(Kind.SIGNAL, 130, 133),
    FLOCK(Kind.FILE_LOCK, 73, 32),
    NANOSLEEP(Kind.SLEEP, 35, 101),
    CLOCK_NANOSLEEP(Kind.SLEEP, 230, 115),
    OPENAT(Kind.OTHER, 257, 56),
    FUTEX(Kind.OTHER, 202, 98),
    RESTART_SYSCALL(Kind.OTHER, 219, 128);

    final Kind kind;
    final long x64;
    final long arm64;

    Call(Kind kind, long x64, long arm64) {
      this.kind = kind;
      this.x64 = x64;
      this.arm64 = arm64;
    }
  }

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
      if (kind == Kind.OTHER
          && (call == null || call == Call.FUTEX.x64 || call == Call.RESTART_SYSCALL.x64)) {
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
      // For a call that will be restarted, the kernel has moved pc back to the svc.
      boolean inCall =
          space.bytesAt(registers.pc()).u32(0) == SVC
              || space.bytesAt(registers.pc() - 4).u32(0) == SVC;
      call = inCall ? registers.get(ARM64_CALL_NUMBER) : -1;
    } else if (!wasInterrupted(registers.get(X64_RESULT)) || (call != null && call < 0)) {
      return null;
    } else if (call == null) {
      // A minidump does not say which call it is.
      return Kind.OTHER;
    }
    for (Call known : Call.values()) {
      if (call == (x64 ? known.x64 : known.arm64)) {
        return known.kind;
      }
    }
    return x64 ? Kind.OTHER : null;
  }

  /** A system call that was blocked when the thread was stopped returns one of these errors. */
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
    // Rust's mutex also uses 2 for contended, but always waits with FUTEX_WAIT_BITSET.
    if ((command == FUTEX_WAIT || timed) && isOwnedMutex(words)) {
      return held(Kind.MUTEX, address, words.u32(MUTEX_OWNER), timed);
    }
    // The kernel clears a thread's id when it ends. That futex is the only one not marked private.
    if (titles.containsKey(expected) && (operation & FUTEX_PRIVATE_FLAG) == 0) {
      return new Wait(Kind.JOIN, null, titles.get(expected), timed);
    }
    for (int offset : RWLOCK_FUTEXES) {
      Bytes lock = space.snapshot().memory().from(address - offset);
      if ((address - offset) % 8 == 0
          && lock.has(RWLOCK_WRITER, 4)
          && (lock.u32(0) & WRITE_LOCKED) == WRITE_LOCKED
          && lock.u64(RWLOCK_PADDING) == 0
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
