package dev.inquest.cases;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.inquest.model.Case;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Folders;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The saved cases, one file each. Any thread of any running copy may use it. */
public final class CaseStore {
  private static final String EXTENSION = ".json";
  private static final Duration DELETED_ARE_KEPT = Duration.ofDays(30);

  /** A file lock belongs to the whole process, so threads take turns on this first. */
  private static final Object IN_PROCESS = new Object();

  private final Path folder;
  private final Path deleted;

  public CaseStore(Folders folders) {
    folder = folders.cases();
    deleted = folder.resolve("deleted");
  }

  /** Shows that a file has changed, without reading it. */
  record Stamp(FileTime modified, long size, @Nullable Object identity) {}

  private interface Change<T> {
    T make() throws IOException;
  }

  /**
   * Saves a case, and returns what was saved: that includes what another running copy has changed
   * since {@code base} was loaded or saved.
   *
   * @param base null for a new case
   */
  public Case save(Case edited, @Nullable Case base) {
    Path file = file(edited.id());
    return locked(
        "save the case",
        () -> {
          Case result = edited;
          if (Files.exists(file)) {
            Case stored = load(edited.id());
            if (base != null && !stored.equals(base)) {
              result = new CaseMerge(base, edited, stored).merged();
            }
            if (result.equals(stored)) {
              return result;
            }
          }
          Case written = result;
          AtomicFiles.write(file, out -> CaseFormat.write(written, out));
          return written;
        });
  }

  public boolean has(String id) {
    return isId(id) && Files.isRegularFile(file(id));
  }

  public Case load(String id) {
    Path file = file(id);
    try (var in = Files.newInputStream(file)) {
      // The file's name decides, so that a copy made by hand is a case of its own.
      return CaseFormat.read(in, file.toString()).withId(id);
    } catch (IOException e) {
      throw UserError.cannot("open " + file, e);
    }
  }

  /** The id of the saved case that {@code name} stands for: an id, or the path of its file. */
  public Optional<String> identify(String name) {
    if (has(name)) {
      return Optional.of(name);
    }
    Path path = Path.of(name).toAbsolutePath().normalize();
    return Optional.ofNullable(folder.equals(path.getParent()) ? idOf(path) : null);
  }

  /** Sets the case aside, where {@link #restore} finds it for 30 days. */
  public void delete(String id) {
    locked(
        "delete the case",
        () -> {
          Files.createDirectories(deleted);
          Path kept = Files.move(file(id), deleted.resolve(id + EXTENSION), ATOMIC_MOVE);
          return Files.setLastModifiedTime(kept, FileTime.from(Instant.now()));
        });
  }

  public void restore(String id) {
    // Another copy that had the case open may have saved a newer state of it meanwhile.
    locked(
        "restore the case",
        () -> has(id) ? file(id) : Files.move(deleted.resolve(id + EXTENSION), file(id)));
  }

  /** Removes what killed saves left behind, and cases that were deleted long ago. */
  public void tidy() {
    if (!Files.isDirectory(folder)) {
      return;
    }
    locked(
        "tidy " + folder,
        () -> {
          for (Path partial : older(folder, ".*.partial", Duration.ofHours(1))) {
            Files.delete(partial);
          }
          for (Path file : older(deleted, "*" + EXTENSION, DELETED_ARE_KEPT)) {
            String id = idOf(file);
            if (id != null && !has(id)) {
              // What was unpacked for the case.
              FileUtils.deleteDirectory(folder.resolve(id).resolve("files").toFile());
              Files.deleteIfExists(folder.resolve(id));
            }
            Files.delete(file);
          }
          return folder;
        });
  }

  /** Notes which case to show at the next start; empty for none. */
  public void remember(String id) {
    if (id.equals(remembered().orElse(""))) {
      return;
    }
    try {
      AtomicFiles.write(folder.resolve("last"), id);
    } catch (IOException e) {
      throw UserError.cannot("note the open case", e);
    }
  }

  public Optional<String> remembered() {
    try {
      return Optional.of(Files.readString(folder.resolve("last"))).filter(this::has);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  CaseSummary summary(String id) {
    Path file = file(id);
    try (var in = Files.newInputStream(file)) {
      return CaseFormat.readSummary(in, file.toString()).withId(id);
    } catch (IOException e) {
      throw UserError.cannot("open " + file, e);
    }
  }

  /** Each case's id, and the state of its file. */
  Map<String, Stamp> stamps() {
    var stamps = new HashMap<String, Stamp>();
    if (Files.notExists(folder)) {
      return stamps;
    }
    try (var files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String id = idOf(file);
        if (id != null) {
          stamp(file).ifPresent(stamp -> stamps.put(id, stamp));
        }
      }
    } catch (IOException e) {
      throw UserError.cannot("list " + folder, e);
    }
    return stamps;
  }

  private static Optional<Stamp> stamp(Path file) {
    try {
      var facts = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(new Stamp(facts.lastModifiedTime(), facts.size(), facts.fileKey()));
    } catch (IOException _) {
      return Optional.empty(); // Another copy has just deleted it.
    }
  }

  private static @Nullable String idOf(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(EXTENSION) && isId(name)
        ? name.substring(0, name.length() - EXTENSION.length())
        : null;
  }

  private static boolean isId(String id) {
    return !id.isEmpty() && id.chars().noneMatch(c -> c < ' ' || "/\\:".indexOf(c) >= 0);
  }

  private Path file(String id) {
    if (!isId(id)) {
      throw new UserError(id + " is not the id of a case.");
    }
    return folder.resolve(id + EXTENSION);
  }

  private static List<Path> older(Path folder, String glob, Duration age) throws IOException {
    var old = new ArrayList<Path>();
    if (Files.isDirectory(folder)) {
      try (var files = Files.newDirectoryStream(folder, glob)) {
        for (Path file : files) {
          if (Files.getLastModifiedTime(file).toInstant().plus(age).isBefore(Instant.now())) {
            old.add(file);
          }
        }
      }
    }
    return old;
  }

  private <T> T locked(String action, Change<T> change) {
    synchronized (IN_PROCESS) {
      try {
        Files.createDirectories(folder);
        try (var channel =
                FileChannel.open(
                    folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            var _ = channel.lock()) {
          return change.make();
        }
      } catch (IOException e) {
        throw UserError.cannot(action, e);
      }
    }
  }
}
