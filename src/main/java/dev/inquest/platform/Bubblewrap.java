package dev.inquest.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sandbox on Linux: new namespaces, and an empty root into which files are bound at their own
 * paths. bwrap reports a fatal signal as a shell does, as 128 plus its number.
 *
 * <p>It needs no {@link GuardedSession}: the kernel ends all of a PID namespace with its first
 * process, and that process ends with Inquest.
 */
final class Bubblewrap implements ProcessTree {
  static final String PROGRAM = "bwrap";

  /** Of /etc, only what loaders and compiler drivers read. */
  private static final List<Path> SYSTEM =
      Stream.of(
              """
              /usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /etc/alternatives
              /etc/ld.so.cache /etc/clang /etc/env.d/gcc /etc/debian_version /etc/lsb-release
              /etc/redhat-release /etc/os-release\
              """
                  .split("\\s+", -1))
          .map(Path::of)
          .filter(Files::exists)
          .toList();

  /**
   * --die-with-parent fires when the starting thread exits, so one permanent thread starts them
   * all.
   */
  private static final ExecutorService STARTER =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("sandboxes").factory());

  private @Nullable Process process;

  /** {@code readable} maps each path, as it was named, to its real path. */
  static List<String> command(
      Path writable,
      SortedMap<Path, Path> readable,
      Path home,
      Path folder,
      Map<String, String> environment,
      List<String> arguments)
      throws IOException {
    var words = new ArrayList<String>();
    add(words, Processes.find(PROGRAM).map(Path::toString).orElse(PROGRAM));
    add(words, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--hostname", "sandbox");
    // As root, the files under /proc/sys could be written with no capability at all.
    add(words, "--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev");
    var present = new ArrayList<Path>();
    for (Path path : SYSTEM) {
      Path real = path.toRealPath();
      boolean link = !real.equals(path) && within(present, real);
      add(words, link ? "--symlink" : "--ro-bind", real, path);
      present.add(path);
    }
    boolean masked = within(present, home) && !present.contains(home) && Files.isDirectory(home);
    if (masked) {
      add(words, "--tmpfs", home);
    }
    Path own = writable.toRealPath();
    var bound = new ArrayList<Path>();
    for (Path real : new TreeSet<>(readable.values())) {
      boolean seen = within(present, real) && !(masked && real.startsWith(home));
      if (!seen && !within(bound, real) && !real.startsWith(own)) {
        add(words, "--ro-bind", real, real);
        bound.add(real);
      }
    }
    add(words, "--bind", own, own);
    present.addAll(bound);
    present.add(own);
    readable.put(writable.normalize(), own);
    // Links stay links, since a compiler finds its libraries from its real path.
    readable.forEach(
        (named, real) -> {
          if (!within(present, named)) {
            add(words, "--symlink", real, named);
            present.add(named);
          }
        });
    add(words, "--remount-ro", "/", "--chdir", folder.toRealPath());
    environment.forEach((name, value) -> add(words, "--setenv", name, value));
    add(words, "--");
    words.addAll(arguments);
    return words;
  }

  private static boolean within(List<Path> folders, Path path) {
    return folders.stream().anyMatch(path::startsWith);
  }

  private static void add(List<String> words, Object... more) {
    for (Object word : more) {
      words.add(word.toString());
    }
  }

  @Override
  public Process start(ProcessBuilder builder) throws IOException {
    // In a session of its own it cannot reach the terminal, nor receive its Ctrl+C.
    builder.command(GuardedSession.inNewSession(Host.LINUX, builder.command()));
    var started = new CompletableFuture<Process>();
    STARTER.execute(
        () -> {
          try {
            started.complete(builder.start());
          } catch (IOException | RuntimeException e) {
            started.completeExceptionally(e);
          }
        });
    try {
      process = started.join();
      return process;
    } catch (CompletionException e) {
      throw new IOException(e.getCause());
    }
  }

  @Override
  public void close() {
    if (process != null && process.isAlive()) {
      var inside = process.descendants().toList();
      process.toHandle().destroyForcibly();
      inside.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
