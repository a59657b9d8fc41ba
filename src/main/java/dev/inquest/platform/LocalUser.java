package dev.inquest.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Who runs Inquest, and where. A part that cannot be found is empty. */
public record LocalUser(String user, String home, String host) {
  public static LocalUser current() {
    return new LocalUser(
        System.getProperty("user.name", ""), System.getProperty("user.home", ""), hostName());
  }

  /**
   * InetAddress.getLocalHost asks the name service, which can take seconds and goes over the
   * network.
   */
  private static String hostName() {
    try {
      return switch (Host.CURRENT) {
        case WINDOWS -> System.getenv().getOrDefault("COMPUTERNAME", "");
        case LINUX -> Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        case MAC ->
            Processes.command("/bin/hostname")
                .timeLimit(Duration.ofSeconds(5))
                .run(Progress.NONE)
                .lastLine();
      };
    } catch (IOException | UserError _) {
      return "";
    }
  }
}
