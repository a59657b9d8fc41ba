package dev.inquest.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Enforces a {@link Sandbox}'s limits by polling a few times a second.
 *
 * <p>An rlimit would not do: a sanitizer reserves terabytes that it never uses, and a compiler that
 * is refused memory crashes, which would be mistaken for a compiler bug.
 */
final class UsageWatch {
  private static final int MOST_PROCESSES = 512;
  private static final long INTERVAL_NANOS = 200_000_000;
  private static final Pattern RESIDENT = Pattern.compile("(?:RssAnon|RssShmem|VmSwap):\\s*(\\d+)");

  private final Sandbox sandbox;
  private long next = System.nanoTime() + INTERVAL_NANOS;
  private @Nullable String excess;

  UsageWatch(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Which limit was passed, if any was. */
  @Nullable String excess() {
    return excess;
  }

  boolean exceeded(Process process) {
    long start = System.nanoTime();
    if (start - next < 0) {
      return false;
    }
    var all = Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    if (all.size() > MOST_PROCESSES) {
      excess = "it started more than " + MOST_PROCESSES + " processes";
    } else if (kibibytesInUse(all) > sandbox.memoryBytes() >> 10) {
      excess = "it used more than " + (sandbox.memoryBytes() >> 20) + " MiB of memory";
    } else if (written() > sandbox.diskBytes()) {
      excess = "it wrote more than " + (sandbox.diskBytes() >> 20) + " MiB";
    }
    long end = System.nanoTime();
    next = end + Math.clamp(10 * (end - start), INTERVAL_NANOS, 5 * INTERVAL_NANOS);
    return excess != null;
  }

  private static long kibibytesInUse(List<ProcessHandle> all) {
    if (Host.CURRENT == Host.MAC) {
      String ids = all.stream().map(one -> "" + one.pid()).collect(Collectors.joining(","));
      String sizes =
          Processes.command("/bin/ps", "-o", "rss=", "-p", ids).run(Progress.NONE).output();
      return sizes
          .lines()
          .map(String::strip)
          .filter(size -> size.matches("\\d+"))
          .mapToLong(Long::parseLong)
          .sum();
    }
    long sum = 0;
    for (ProcessHandle one : all) {
      try {
        // The status also holds the program's name, which can be any bytes.
        var status = Files.readString(Path.of("/proc/" + one.pid() + "/status"), ISO_8859_1);
        sum += RESIDENT.matcher(status).results().mapToLong(m -> Long.parseLong(m.group(1))).sum();
      } catch (IOException _) {
        // It has just ended.
      }
    }
    return sum;
  }

  private long written() {
    long[] sum = {0};
    try {
      Files.walkFileTree(
          sandbox.writable().toRealPath(),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              sum[0] += attributes.size();
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException _) {
      // A folder went away while it was being read; the next poll sees the rest.
    }
    return sum[0];
  }
}
