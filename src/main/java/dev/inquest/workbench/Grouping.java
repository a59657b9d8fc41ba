package dev.inquest.workbench;

import dev.inquest.cases.Batch;
import dev.inquest.cases.BugSorter;
import dev.inquest.platform.Parallel;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.triage.signature.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Sorts a batch of logs and dumps by bug. It keeps one failure of each bug, and no file's text. */
public final class Grouping {
  /** The files that one thread reads before it drops its loaded symbols. */
  private static final int BATCH = 500;

  private static final int SAMPLE = 50;
  private static final int FEWEST_IN_A_BATCH = 3;

  private final Intake intake;
  private final Progress progress;
  private final Progress quiet;
  private final AtomicInteger done = new AtomicInteger();
  private final SequencedSet<Path> files = new LinkedHashSet<>();
  private final List<String> problems = new ArrayList<>();

  private record Read(Path file, List<Fingerprint> failures, @Nullable String problem) {}

  private Grouping(Intake intake, Progress progress) {
    this.intake = intake;
    this.progress = progress;
    quiet =
        new Progress() {
          @Override
          public void report(String activity, double fraction) {}

          @Override
          public boolean cancelled() {
            return progress.cancelled();
          }
        };
  }

  /** Folders are searched at any depth, but for hidden files and links to folders. */
  public static Batch sort(Intake intake, List<Path> paths, Progress progress) {
    var grouping = new Grouping(intake, progress);
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new UserError("Cannot read " + path + ": no such file or folder");
      }
      grouping.list(path, Integer.MAX_VALUE);
    }
    return grouping.sort();
  }

  /** Whether a folder holds many crashes, and not the several files of one. */
  public static boolean isBatch(Workspace workspace, List<Path> paths, Progress progress) {
    if (paths.stream().noneMatch(Files::isDirectory)) {
      return false;
    }
    var grouping = new Grouping(Intake.temporary(workspace), progress);
    paths.forEach(path -> grouping.list(path, SAMPLE));
    return grouping.files.stream()
            .filter(file -> !grouping.read(grouping.intake, file).failures().isEmpty())
            .limit(FEWEST_IN_A_BATCH)
            .count()
        == FEWEST_IN_A_BATCH;
  }

  private void list(Path path, int most) {
    progress.checkCancelled();
    if (!Files.isDirectory(path)) {
      files.add(path.normalize());
      return;
    }
    try (var entries = Files.list(path)) {
      for (Path entry : entries.sorted().toList()) {
        boolean wanted =
            Files.isRegularFile(entry) || Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
        if (wanted && files.size() < most && !String.valueOf(entry.getFileName()).startsWith(".")) {
          list(entry, most);
        }
      }
    } catch (IOException e) {
      problems.add(UserError.cannot("list " + path, e).getMessage());
    }
  }

  private Batch sort() {
    var sorter = new BugSorter();
    var clean = new ArrayList<Path>();
    List<Path> all = List.copyOf(files);
    int size = Math.clamp(Math.ceilDiv(all.size(), Parallel.CORES), 1, BATCH);
    var rounds =
        all.stream()
            .gather(Gatherers.windowFixed(size))
            .gather(Gatherers.windowFixed(Parallel.CORES));
    for (List<List<Path>> round : rounds.toList()) {
      // Read side by side, but sorted in order, so that the result is the same every time.
      for (Read read : round.parallelStream().map(this::read).flatMap(List::stream).toList()) {
        read.failures().forEach(failure -> sorter.add(read.file(), failure));
        if (read.problem() != null) {
          problems.add(read.problem());
        } else if (read.failures().isEmpty()) {
          clean.add(read.file());
        }
      }
    }
    progress.report("Sorted", 1);
    return new Batch(all.size(), sorter.bugs(), clean, problems);
  }

  private List<Read> read(List<Path> batch) {
    Intake many = intake.forMany(quiet);
    var read = new ArrayList<Read>();
    for (Path file : batch) {
      progress.report(
          "Sorting " + files.size() + " files by bug",
          (double) done.getAndIncrement() / files.size());
      read.add(read(many, file));
    }
    return read;
  }

  private Read read(Intake from, Path file) {

    try {
      var failures = from.open(List.of(file), quiet).analysis().failures();
      return new Read(file, failures.stream().map(Fingerprint::of).toList(), null);
    } catch (UserError e) {
      return new Read(file, List.of(), e.getMessage());
    }
  }
}
