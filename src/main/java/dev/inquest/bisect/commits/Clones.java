package dev.inquest.bisect.commits;

import dev.inquest.history.FileTrees;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The folders that a run builds in. Each is used again, so that builds are incremental, but not
 * after a build in it was cut short: make takes a half-written object for up to date. A note beside
 * each folder says how far it got, so this holds after a kill too.
 */
final class Clones {
  enum State {
    BUILDING,
    /** The build is whole. The folder is sound unless the test has written to it. */
    TESTING,
    READY
  }

  private final Path root;
  private final Set<Path> taken = new HashSet<>();

  Clones(Path runFolder) {
    root = runFolder.resolve("clones");
  }

  /** A folder for one probe, in the state {@link State#BUILDING}. */
  synchronized Lease take(boolean clean) {
    try {
      Files.createDirectories(root);
      for (Path slot : slots()) {
        if (taken.contains(slot)) {
          continue;
        }
        var lease = new Lease(slot);
        if (!clean && lease.isSound()) {
          return lease.begin();
        }
        Files.deleteIfExists(lease.stateFile);
        FileTrees.delete(slot);
      }
      // A new name, because what is left of a killed build may still be writing to the old one.
      return new Lease(Files.createTempDirectory(root, "")).begin();
    } catch (IOException e) {
      throw UserError.cannot("make a checkout in " + root, e);
    }
  }

  private List<Path> slots() throws IOException {
    try (var list = Files.list(root)) {
      return list.sorted().toList();
    }
  }

  synchronized void deleteAll() {
    FileTrees.delete(root);
  }

  final class Lease implements AutoCloseable {
    final Path folder;
    private final Path slot;
    private final Path stateFile;

    private Lease(Path slot) {
      this.slot = slot;
      folder = slot.resolve("tree");
      stateFile = slot.resolve("state");
    }

    private boolean isSound() throws IOException {
      String state = Files.exists(stateFile) ? Files.readString(stateFile) : "";
      if (!state.equals(State.TESTING.name())) {
        return state.equals(State.READY.name());
      }
      FileTime since = Files.getLastModifiedTime(stateFile);
      try (var written =
          Files.find(
              folder,
              Integer.MAX_VALUE,
              (_, file) -> file.lastModifiedTime().compareTo(since) >= 0)) {
        return written.findAny().isEmpty();
      } catch (UncheckedIOException _) {
        return false;
      }
    }

    private Lease begin() {
      mark(State.BUILDING);
      taken.add(slot);
      return this;
    }

    /**
     * Writes the state, and waits for the file system's clock to tick so that later files are
     * newer.
     */
    void mark(State state) {
      try {
        // Where the file system's clock is coarse, make would miss a change within the same tick.
        // The make that comes with macOS compares whole seconds.
        TimeUnit tick =
            Host.CURRENT == Host.MAC && state == State.BUILDING
                ? TimeUnit.SECONDS
                : TimeUnit.NANOSECONDS;
        long now = write(state).to(tick);
        while (write(state).to(tick) == now) {
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
      } catch (IOException e) {
        throw UserError.cannot("write " + stateFile, e);
      }
    }

    private FileTime write(State state) throws IOException {
      AtomicFiles.write(stateFile, state.name());
      return Files.getLastModifiedTime(stateFile);
    }

    @Override
    public void close() {
      synchronized (Clones.this) {
        taken.remove(slot);
      }
    }
  }
}
