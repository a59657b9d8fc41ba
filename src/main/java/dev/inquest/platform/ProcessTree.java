package dev.inquest.platform;

import java.io.IOException;

/** A process and all that it starts. They end when this is closed, or when Inquest dies. */
sealed interface ProcessTree extends AutoCloseable permits Bubblewrap, GuardedSession, WindowsJob {
  static ProcessTree of(Host host, boolean sandboxed) throws IOException {
    if (sandboxed && host == Host.LINUX) {
      return new Bubblewrap();
    }
    return host == Host.WINDOWS ? new WindowsJob() : new GuardedSession(host);
  }

  Process start(ProcessBuilder builder) throws IOException;

  @Override
  void close();
}
