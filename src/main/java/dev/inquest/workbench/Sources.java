package dev.inquest.workbench;

import dev.inquest.history.GitRepository;
import dev.inquest.history.LineOrigins;
import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Location;
import dev.inquest.model.ModuleStatus;
import dev.inquest.model.PathIndex;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.source.SourceFile;
import dev.inquest.source.SourceFinder;
import dev.inquest.triage.Triage;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The source of a case's frames: from its repository, the user's others, or the files that came
 * with it.
 */
public final class Sources {

  /** The headers of the C++ library have no extension. */
  private static final Pattern SOURCE_NAME =
      Pattern.compile(
          "(?i)\\.(?:[ch](?:c|h|pp|xx|\\+\\+)?|cu|cppm|in[cl]|[it]pp|tcc|def|mm?|rs|swift|s|asm|zig|go|d|f\\d*|[ly])$|/include/c\\+\\+/");

  private static final int LONGEST_LINE = 200;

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
        .or(() -> failure == null ? Optional.empty() : whereBuilt(subject, failure, location))
        .or(() -> found);
  }

  /**
   * Gives a dump's failure the text of its blamed line, which reports then show. A stranger's
   * binary could name any file, so the symbols must lie where the process loaded the program from.
   */
  static Failure withBlamedLine(Case subject, Failure failure) {
    Frame frame =
        Inspection.dumpOf(subject, failure).isEmpty() ? null : Triage.of(failure).blamedFrame();
    Location place = frame == null ? null : frame.location();
    Integer line = place == null ? null : place.line();
    if (frame == null
        || place == null
        || line == null
        || subject.modules().stream()
            .noneMatch(
                status ->
                    status.module().path().equals(frame.module()) && liesWhereLoaded(status))) {
      return failure;
    }
    return whereBuilt(subject, failure, place)
        .filter(file -> file.doubt() == null && line >= 1 && line <= file.lines().size())
        .map(
            file -> {
              var details = new LinkedHashMap<>(failure.details());
              details.put(
                  Failure.SOURCE_LINE,
                  place.brief()
                      + ": "
                      + StringUtils.left(file.lines().get(line - 1).strip(), LONGEST_LINE));
              return failure.toBuilder().details(details).build();
            })
        .orElse(failure);
  }

  private static boolean liesWhereLoaded(ModuleStatus status) {
    return status.file() != null
        && Objects.equals(
            new File(status.file()).getParent(), new File(status.module().path()).getParent());
  }

  /**
   * A program that was built on this machine names its sources in its debug information. A path
   * that only a report's text names is not opened, nor a file that is not source code.
   */
  private static Optional<SourceFile> whereBuilt(Case subject, Failure failure, Location location) {
    Set<String> modules =
        failure.stacks().stream()
            .flatMap(stack -> stack.frames().stream())
            .filter(
                frame ->
                    frame.naming() != Frame.Naming.REPORTED
                        && frame.location() != null
                        && frame.location().file().equals(location.file()))
            .map(Frame::module)
            .collect(Collectors.toSet());
    Optional<File> symbols =
        subject.modules().stream()
            .filter(status -> modules.contains(status.module().path()))
            .map(ModuleStatus::file)
            .filter(Objects::nonNull)
            .findFirst()
            .map(File::new);
    return symbols.flatMap(
        built ->
            PathHints.localFile(location.file())
                .filter(file -> SOURCE_NAME.matcher(file.toString()).find())
                .flatMap(
                    file -> {
                      boolean edited =
                          built.exists() && file.toFile().lastModified() > built.lastModified();
                      return SourceFinder.read(
                          file,
                          location.file(),
                          "where it was built",
                          edited
                              ? "The file has changed since the build, so lines may have moved."
                              : null);
                    }));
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
