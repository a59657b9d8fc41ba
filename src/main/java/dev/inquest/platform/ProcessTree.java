package dev.inquest.platform;

import java.io.IOException;

/** A process and all that it starts. They end when this is closed, or when Inquest dies. */
sealed interface ProcessTree extends AutoCloseable permits GuardedSession, WindowsJob {
  static ProcessTree of(Host host) throws IOException {
    return host == Host.WINDOWS ? new WindowsJob() : new GuardedSession(host);
  }

  Process start(ProcessBuilder builder) throws IOException;

  @Override
  void close();
}
