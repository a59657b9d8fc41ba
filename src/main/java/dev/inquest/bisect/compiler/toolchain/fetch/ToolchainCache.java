package dev.inquest.bisect.compiler.toolchain.fetch;

import dev.inquest.history.FileTrees;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;

/**
 * The compilers that were fetched, each in a folder of its own.
 *
 * <p>An installation holds its own path, so it cannot be built elsewhere and moved in. It is
 * complete once its record file is written. A folder without one was left by a kill, and the next
 * change removes it.
 */
public final class ToolchainCache {
  private static final String RECORD = "inquest-toolchain.txt";
  private static final Semaphore TURN = new Semaphore(1);

  /**
   * @param name of its folder, such as {@code clang-17.0.6}
   * @param programs the folder that holds its programs
   */
  public record Entry(String name, Path programs, String source, long bytes, Instant used) {}

  private final Path root;
  private final long limit;

  public ToolchainCache(Folders folders, long limitBytes) {
    root = folders.cache().resolve("toolchains");
    limit = limitBytes;
  }

  public static ToolchainCache of(Folders folders, Settings settings) {
    return new ToolchainCache(folders, (long) settings.cacheGibibytes() << 30);
  }

  public long limit() {
    return limit;
  }

  /** The last used first. */
  public List<Entry> list() {
    return folders().stream()
        .flatMap(folder -> read(folder).stream())
        .sorted(Comparator.comparing(Entry::used).reversed())
        .toList();
  }

  public void remove(String name, Progress progress) {
    Entry entry =
        list().stream()
            .filter(one -> one.name().equals(name))
            .findFirst()
            .orElseThrow(() -> new UserError("No fetched toolchain is named " + name));
    locked(progress, () -> delete(root.resolve(entry.name())));
  }

  /** For a source's own files. */
  Path workFolder(String source) {
    return root.resolve("." + source);
  }

  /** Also marks it as the most recently used. */
  Optional<Entry> find(String name) {
    var _ = root.resolve(name).resolve(RECORD).toFile().setLastModified(System.currentTimeMillis());
    return read(root.resolve(name));
  }

  /**
   * {@code installer} fills a new folder and returns the one with the programs. Then the least
   * recently used entries are evicted, down to the limit.
   */
  Entry install(String name, String source, UnaryOperator<Path> installer, Progress progress) {
    Path folder = root.resolve(name);
    locked(
        progress,
        () -> {
          folders().stream().filter(other -> read(other).isEmpty()).forEach(ToolchainCache::delete);
          if (read(folder).isEmpty()) {
            fill(folder, source, installer);
          }
          long total = 0;
          for (Entry entry : list()) {
            total += entry.bytes();
            if (total > limit && !entry.name().equals(name)) {
              delete(root.resolve(entry.name()));
            }
          }
        });
    return read(folder).orElseThrow();
  }

  private static void fill(Path folder, String source, UnaryOperator<Path> installer) {
    try {
      Path programs = installer.apply(Files.createDirectories(folder));
      long bytes = PathUtils.sizeOfDirectory(folder);
      AtomicFiles.write(folder.resolve(RECORD), source + "\n" + bytes + "\n" + programs + "\n");
    } catch (IOException e) {
      throw UserError.cannot("install in " + folder, e);
    } finally {
      if (!Files.exists(folder.resolve(RECORD))) {
        delete(folder);
      }
    }
  }

  /** The record goes first: what is left without one is removed by the next change. */
  private static void delete(Path folder) {
    FileTrees.delete(folder.resolve(RECORD));
    FileTrees.delete(folder);
  }

  private List<Path> folders() {
    File[] found =
        root.toFile().listFiles(file -> file.isDirectory() && !file.getName().startsWith("."));
    return found == null ? List.of() : Arrays.stream(found).map(File::toPath).toList();
  }

  private static Optional<Entry> read(Path folder) {
    try {
      Path file = folder.resolve(RECORD);
      List<String> lines = Files.readAllLines(file);
      return lines.size() < 3 || !lines.get(1).matches("\\d{1,18}")
          ? Optional.empty()
          : Optional.of(
              new Entry(
                  String.valueOf(folder.getFileName()),
                  Path.of(lines.get(2)),
                  lines.get(0),
                  Long.parseLong(lines.get(1)),
                  Files.getLastModifiedTime(file).toInstant()));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** One change at a time, whichever thread or process makes it. */
  private void locked(Progress progress, Runnable change) {
    try {
      while (!TURN.tryAcquire(200, TimeUnit.MILLISECONDS)) {
        progress.checkCancelled();
      }
      try (var channel =
          FileChannel.open(
              Files.createDirectories(root).resolve(".lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE)) {
        while (channel.tryLock() == null) {
          progress.report("Waiting for another Inquest to finish fetching", -1);
          progress.checkCancelled();
          Thread.sleep(200);
        }
        change.run();
      } finally {
        TURN.release();
      }
    } catch (IOException e) {
      throw UserError.cannot("write to " + root, e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
