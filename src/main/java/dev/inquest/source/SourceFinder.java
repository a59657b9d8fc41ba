package dev.inquest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.history.GitRepository;
import dev.inquest.model.Location;
import dev.inquest.model.PathIndex;
import dev.inquest.model.Tool;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a reported file in the user's repositories and folders. It keeps the last few trees'
 * listings, so reuse it.
 */
public final class SourceFinder {
  private static final int TREES_KEPT = 6;
  private static final int MOST_FILES = 1_000_000;
  private static final int LARGEST_FILE = 32 << 20;

  private final SequencedMap<String, PathIndex> trees = new LinkedHashMap<>();

  private record Candidate(
      PathIndex.Match match, boolean exact, Supplier<Optional<SourceFile>> reader) {
    int rank() {
      return 4 * match.shared() + (exact ? 2 : 0) + (match.whole() ? 1 : 0);
    }
  }

  /**
   * Reads the file at the commit that the report names where a repository has it, and else as it is
   * now.
   */
  public synchronized Optional<SourceFile> find(
      Location location, @Nullable Tool tool, List<Path> roots) {
    Candidate best = null;
    for (Path root : roots) {
      if (Files.isDirectory(root)) {
        // A file that is not committed yet is only in the work tree.
        Candidate candidate =
            inRepository(root, location, tool)
                .map(
                    committed ->
                        committed.match().paths().isEmpty()
                            ? uncommitted(root, location)
                            : committed)
                .orElseGet(() -> inFolder(root, location));
        if (!candidate.match().paths().isEmpty()
            && (best == null || candidate.rank() > best.rank())) {
          best = candidate;
        }
      }
    }
    return best == null ? Optional.empty() : best.reader().get();
  }

  private Optional<Candidate> inRepository(Path root, Location location, @Nullable Tool tool) {
    // A folder inside some repository may hold untracked sources, so only a repository's top
    // counts.
    boolean bare = Files.isDirectory(root.resolve("objects")) && Files.exists(root.resolve("HEAD"));
    if (!bare && !Files.exists(root.resolve(".git"))) {
      return Optional.empty();
    }
    try (GitRepository git = GitRepository.open(root)) {
      List<String> named = ReportedRevisions.of(tool, location.file());
      Optional<String> name =
          named.stream().filter(revision -> git.lookUp(revision).isPresent()).findFirst();
      return git.lookUp(name.orElse("HEAD"))
          .map(
              commit -> {
                PathIndex.Match match = tree(commit, () -> git.files(commit)).find(location.file());
                String doubt =
                    name.isPresent() || named.isEmpty()
                        ? null
                        : "The repository does not have "
                            + named.getFirst()
                            + ", which the report names, so lines may have moved.";
                return new Candidate(
                    match,
                    name.isPresent(),
                    () -> atCommit(root, commit, name.orElse("HEAD"), match, doubt));
              });
    }
  }

  private static Optional<SourceFile> atCommit(
      Path root, String commit, String name, PathIndex.Match match, @Nullable String doubt) {
    String path = match.paths().getFirst();
    Path onDisk = root.resolve(path);
    try (GitRepository git = GitRepository.open(root)) {
      Optional<List<String>> lines = git.read(commit, path).map(SourceFinder::lines);
      // With no commit named, the crash is likely of the user's own build, edits and all.
      if (name.equals("HEAD") && Files.isRegularFile(onDisk)) {
        Optional<SourceFile> edited = read(onDisk, path, "edited since HEAD", doubt(match, doubt));
        if (!edited.map(SourceFile::lines).equals(lines)) {
          return edited;
        }
      }
      String origin = "at " + (commit.startsWith(name) ? commit.substring(0, 10) : name);
      return lines.map(
          text ->
              new SourceFile(
                  path,
                  text,
                  origin,
                  doubt(match, doubt),
                  Files.isRegularFile(onDisk) ? onDisk : null,
                  new SourceFile.Revision(root, commit)));
    }
  }

  /**
   * A work tree can hold a whole build, so it is not listed: each end of the path is tried in it.
   */
  private static Candidate uncommitted(Path root, Location location) {
    List<String> parts = List.of(location.file().split("[/\\\\]+", -1));
    List<String> present =
        IntStream.range(0, parts.size())
            .mapToObj(start -> parts.subList(start, parts.size()))
            .filter(end -> end.stream().allMatch(part -> part.matches("[\\w+-][\\w.+ -]*")))
            .map(end -> String.join("/", end))
            .filter(path -> Files.isRegularFile(root.resolve(path)))
            .toList();
    return onDisk(root, new PathIndex(present).find(location.file()), "not committed");
  }

  private Candidate inFolder(Path root, Location location) {
    boolean listed = trees.containsKey(root.toString());
    PathIndex.Match match = tree(root.toString(), () -> list(root)).find(location.file());
    if (listed && (match.paths().isEmpty() || doubt(match, null) != null)) {
      // The file may have been added since.
      trees.remove(root.toString());
      return inFolder(root, location);
    }
    return onDisk(root, match, "in " + root.getFileName());
  }

  private static Candidate onDisk(Path root, PathIndex.Match match, String origin) {
    return new Candidate(
        match,
        false,
        () -> {
          String path = match.paths().getFirst();
          return read(root.resolve(path), path, origin, doubt(match, null));
        });
  }

  private static @Nullable String doubt(PathIndex.Match match, @Nullable String otherwise) {
    if (match.paths().size() > 1) {
      return match.paths().size()
          + " files match the reported path equally well; this is the first.";
    }
    return match.shared() == 1 && !match.whole()
        ? "Only the file name matches the reported path."
        : otherwise;
  }

  /** Reads a file from the disk; empty if it is gone, or too large to be source. */
  public static Optional<SourceFile> read(
      Path file, String path, String origin, @Nullable String doubt) {
    try {
      return Files.isRegularFile(file) && Files.size(file) <= LARGEST_FILE
          ? Optional.of(
              new SourceFile(path, lines(Files.readAllBytes(file)), origin, doubt, file, null))
          : Optional.empty();
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  private static List<String> lines(byte[] content) {
    return new String(content, UTF_8).lines().toList();
  }

  private PathIndex tree(String key, Supplier<List<String>> files) {
    PathIndex index = trees.computeIfAbsent(key, _ -> new PathIndex(files.get()));
    trees.putLast(key, index);
    if (trees.size() > TREES_KEPT) {
      trees.pollFirstEntry();
    }
    return index;
  }

  private static List<String> list(Path root) {
    var paths = new ArrayList<String>();
    try {
      Path real = root.toRealPath();
      Files.walkFileTree(
          real,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              return folder.endsWith(".git")
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              paths.add(real.relativize(file).toString().replace('\\', '/'));
              return paths.size() < MOST_FILES
                  ? FileVisitResult.CONTINUE
                  : FileVisitResult.TERMINATE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw UserError.cannot("list " + root, e);
    }
    paths.sort(null);
    return paths;
  }
}
