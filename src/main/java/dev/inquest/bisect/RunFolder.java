package dev.inquest.bisect;

import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Json;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A run's folder and plan, held by one process at a time. */
final class RunFolder implements AutoCloseable {
  private static final String LAST = "last";
  private static final String HEADER = "run.json";

  // Closing a second channel on a file would give up this process's lock on it.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  record Header(String kind, JsonNode plan) {}

  final Path path;
  final Header header;
  private final FileChannel lock;

  private RunFolder(Path path, Header header) throws IOException {
    this.path = path;
    this.header = header;
    if (!HELD.add(path)) {
      throw busy();
    }
    boolean locked = false;
    try {
      lock =
          FileChannel.open(
              path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      locked = lock.tryLock() != null;
      if (!locked) {
        lock.close();
        throw busy();
      }
    } finally {
      if (!locked) {
        HELD.remove(path);
      }
    }
  }

  private UserError busy() {
    return new UserError("Run " + path.getFileName() + " is already running");
  }

  static RunFolder create(Folders folders, String kind, Object plan) {
    String time =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyMMdd-HHmmss"));
    String unique = Integer.toHexString(ThreadLocalRandom.current().nextInt(0x1000, 0x10000));
    Path path = folders.runs().resolve(time + "-" + unique);
    var header = new Header(kind, Json.MAPPER.valueToTree(plan));
    try {
      AtomicFiles.write(
          path.resolve(HEADER),
          Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(header));
      return new RunFolder(path, header);
    } catch (IOException e) {
      throw UserError.cannot("start a run in " + folders.runs(), e);
    }
  }

  /** Ids begin with the time, so the greatest is the latest. */
  private static String latest(Folders folders) {
    String[] names = folders.runs().toFile().list((_, name) -> exists(folders, name));
    return names == null ? LAST : Arrays.stream(names).max(String::compareTo).orElse(LAST);
  }

  private static boolean exists(Folders folders, String id) {
    return id.matches("[\\w-]+") && Files.exists(folders.runs().resolve(id).resolve(HEADER));
  }

  static RunFolder open(Folders folders, String name) {
    String id = name.equals(LAST) ? latest(folders) : name;
    if (!exists(folders, id)) {
      throw new UserError("There is no run " + id + " in " + folders.runs());
    }
    Path path = folders.runs().resolve(id);
    try {
      return new RunFolder(path, Json.MAPPER.readValue(path.resolve(HEADER), Header.class));
    } catch (IOException e) {
      throw UserError.cannot("open run " + id, e);
    } catch (JacksonException e) {
      throw new UserError(path.resolve(HEADER) + " is damaged: " + e.getOriginalMessage(), e);
    }
  }

  @Override
  public synchronized void close() {
    if (!lock.isOpen()) {
      return;
    }
    try {
      lock.close();
    } catch (IOException e) {
      throw UserError.cannot("unlock " + path, e);
    } finally {
      HELD.remove(path);
    }
  }
}
