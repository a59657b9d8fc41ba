package dev.inquest.platform;

import static dev.inquest.platform.Kernel32.call;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A process tree on Windows: a job object, which the system ends with its last handle. */
final class WindowsJob implements ProcessTree {
  private static final int EXTENDED_LIMITS = 9;
  private static final int EXTENDED_LIMITS_SIZE = 144;
  private static final int LIMIT_FLAGS_OFFSET = 16;
  private static final int KILL_ON_JOB_CLOSE = 0x2000;
  private static final int SET_QUOTA_AND_TERMINATE = 0x0101;

  private final Object job;
  private @Nullable Process leader;

  WindowsJob() throws IOException {
    job = call("CreateJobObjectW", ADDRESS, MemorySegment.NULL, MemorySegment.NULL);
    try (var arena = Arena.ofConfined()) {
      MemorySegment limits = arena.allocate(EXTENDED_LIMITS_SIZE, Long.BYTES);
      limits.set(JAVA_INT, LIMIT_FLAGS_OFFSET, KILL_ON_JOB_CLOSE);
      Object done =
          call(
              "SetInformationJobObject",
              JAVA_INT,
              job,
              EXTENDED_LIMITS,
              limits,
              EXTENDED_LIMITS_SIZE);
      if (done.equals(0)) {
        throw new IOException("Windows gave no job object to run it in");
      }
    }
  }

  @Override
  public Process start(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    leader = process;
    // Java cannot start a process suspended, so children that were quicker join one by one.
    join(process.toHandle());
    process.descendants().forEach(this::join);
    return process;
  }

  private void join(ProcessHandle process) {
    Object handle = call("OpenProcess", ADDRESS, SET_QUOTA_AND_TERMINATE, 0, (int) process.pid());
    call("AssignProcessToJobObject", JAVA_INT, job, handle);
    call("CloseHandle", JAVA_INT, handle);
  }

  @Override
  public void close() {
    call("TerminateJobObject", JAVA_INT, job, 1);
    call("CloseHandle", JAVA_INT, job);
    if (leader != null) {
      leader.toHandle().destroyForcibly();
    }
  }
}
