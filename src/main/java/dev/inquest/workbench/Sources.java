package dev.inquest.workbench;

import dev.inquest.history.GitRepository;
import dev.inquest.history.LineOrigins;
import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.Location;
import dev.inquest.model.PathIndex;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.source.SourceFile;
import dev.inquest.source.SourceFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The source of a case's frames: from its repository, the user's others, or the files that came
 * with it.
 */
public final class Sources {

  private final SourceFinder finder = new SourceFinder();

  public Optional<SourceFile> find(
      Settings settings, Case subject, @Nullable Failure failure, Location location) {
    List<Path> roots =
        Stream.concat(Stream.ofNullable(subject.repository()), settings.repositories().stream())
            .distinct()
            .map(Path::of)
            .toList();
    Optional<SourceFile> found =
        finder.find(location, failure == null ? null : failure.tool(), roots);
    return found
        .filter(file -> file.doubt() == null)
        .or(() -> attached(subject, location))
        .or(() -> found);
  }

  private static Optional<SourceFile> attached(Case subject, Location location) {
    List<Input> sources =
        subject.inputs().stream().filter(input -> input.kind() == Input.Kind.SOURCE).toList();
    List<String> names =
        new PathIndex(sources.stream().map(Input::name).toList()).find(location.file()).paths();
    return sources.stream()
        .filter(input -> names.contains(input.name()))
        .findFirst()
        .flatMap(
            input -> {
              Path file = input.path() == null ? null : Path.of(input.path());
              String origin = "from this case";
              if (input.text() != null) {
                return Optional.of(
                    new SourceFile(
                        input.name(), input.text().lines().toList(), origin, null, file, null));
              }
              return file == null
                  ? Optional.empty()
                  : SourceFinder.read(file, input.name(), origin, null);
            });
  }

  /**
   * Who last changed the lines from {@code from} up to {@code to}, counted from 0. Empty unless the
   * file is from a commit.
   */
  public static Map<Integer, Commit> blame(SourceFile file, int from, int to, Progress progress) {
    SourceFile.Revision revision = file.revision();
    if (revision == null) {
      return Map.of();
    }
    try (GitRepository git = GitRepository.open(revision.repository())) {
      return LineOrigins.of(git, revision.commit(), file.path(), from, to, progress);
    }
  }
}
