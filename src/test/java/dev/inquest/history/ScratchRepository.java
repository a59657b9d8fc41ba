package dev.inquest.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.RealTools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.jspecify.annotations.Nullable;

/** A real repository whose history a test writes, one commit a day from 2024-01-01. */
public final class ScratchRepository {
  public final Path folder;

  /** In the order in which they were made. */
  public final List<String> commits = new ArrayList<>();

  private final Map<String, Map<String, String>> trees = new HashMap<>();
  private Map<String, String> files = new TreeMap<>();
  private @Nullable String head;

  public ScratchRepository(Path folder) {
    this.folder = folder;
    RealTools.run(
        folder.resolve("..").normalize(),
        RealTools.need("git"),
        "init",
        "-q",
        "-b",
        "main",
        folder);
  }

  /** A file that starts with {@code #!} is executable; a hash alone is a submodule. */
  public ScratchRepository write(String path, String text) {
    files.put(path, text);
    return this;
  }

  public ScratchRepository replace(String path, String old, String replacement) {
    return write(path, files.getOrDefault(path, "").replace(old, replacement));
  }

  public ScratchRepository remove(String path) {
    files.remove(path);
    return this;
  }

  public ScratchRepository move(String from, String to) {
    return write(to, files.getOrDefault(from, "")).remove(from);
  }

  /** Commits that have nothing to do with any failure. */
  public ScratchRepository filler(int count) {
    for (int i = 0; i < count; i++) {
      write("other/n" + commits.size() % 5 + ".c", "int n = " + commits.size() + ";\n");
      commit("Change " + commits.size());
    }
    return this;
  }

  /** Goes on from another commit; from none, with no files, for null. */
  public ScratchRepository from(@Nullable String commit) {
    head = commit;
    files = new TreeMap<>(trees.getOrDefault(commit, Map.of()));
    return this;
  }

  /** Takes the files that only the branch has. */
  public String merge(String branch, String message) {
    trees.getOrDefault(branch, Map.of()).forEach(files::putIfAbsent);
    return commit(message, branch);
  }

  public String commit(String message, String... merged) {
    try (var repository = GitRepository.open(folder);
        var inserter = repository.git.newObjectInserter()) {
      var index = DirCache.newInCore();
      var entries = index.builder();
      for (var file : files.entrySet()) {
        var entry = new DirCacheEntry(file.getKey());
        String text = file.getValue();
        boolean link = ObjectId.isId(text);
        entry.setFileMode(
            link
                ? FileMode.GITLINK
                : text.startsWith("#!") ? FileMode.EXECUTABLE_FILE : FileMode.REGULAR_FILE);
        entry.setObjectId(
            link
                ? ObjectId.fromString(text)
                : inserter.insert(Constants.OBJ_BLOB, text.getBytes(UTF_8)));
        entries.add(entry);
      }
      entries.finish();
      var commit = new CommitBuilder();
      Instant time = Instant.parse("2024-01-01T12:00:00Z").plus(Duration.ofDays(commits.size()));
      commit.setAuthor(new PersonIdent("Test", "test@example.invalid", time, ZoneOffset.UTC));
      commit.setCommitter(commit.getAuthor());
      commit.setMessage(message);
      commit.setTreeId(index.writeTree(inserter));
      commit.setParentIds(
          Stream.concat(Stream.ofNullable(head), Stream.of(merged))
              .map(ObjectId::fromString)
              .toList());
      String hash = inserter.insert(commit).name();
      inserter.flush();
      Files.writeString(folder.resolve(".git/refs/heads/main"), hash + "\n");
      trees.put(hash, Map.copyOf(files));
      commits.add(hash);
      head = hash;
      return hash;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String first() {
    return commits.getFirst();
  }

  public String last() {
    return commits.getLast();
  }

  public String git(Object... arguments) {
    return RealTools.run(folder, Stream.concat(Stream.of("git"), Stream.of(arguments)).toArray());
  }

  public Map<String, String> snapshot() throws IOException {
    return snapshot(folder);
  }

  /** Every path under a folder, with its time and a digest of its content. */
  public static Map<String, String> snapshot(Path folder) throws IOException {
    var state = new TreeMap<String, String>();
    try (var paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        String content =
            Files.isRegularFile(path) ? DigestUtils.sha256Hex(Files.readAllBytes(path)) : "";
        state.put(path.toString(), Files.getLastModifiedTime(path) + content);
      }
    }
    return state;
  }
}
