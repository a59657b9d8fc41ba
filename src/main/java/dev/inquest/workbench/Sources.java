package dev.inquest.workbench;

import dev.inquest.command.Syntax;
import dev.inquest.history.GitRepository;
import dev.inquest.history.LineOrigins;
import dev.inquest.model.Case;
import dev.inquest.model.Commit;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.Location;
import dev.inquest.model.PathIndex;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import dev.inquest.source.SourceFile;
import dev.inquest.source.SourceFinder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
  private static final List<String> KNOWN_EDITORS =
      List.of(
          "code -g {file}:{line}",
          "codium -g {file}:{line}",
          "zed {file}:{line}",
          "subl {file}:{line}",
          "clion --line {line} {file}",
          "idea --line {line} {file}",
          "xed --line {line} {file}",
          "kate --line {line} {file}",
          "gedit +{line} {file}");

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
        .flatMap(input -> {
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

  /** Starts the user's editor. Unlike all else that Inquest runs, it outlives Inquest. */
  public static void edit(Settings settings, Path file, int line) {
    String template =
        !settings.editor().isBlank()
            ? settings.editor()
            : KNOWN_EDITORS.stream()
                .filter(editor -> Processes.find(editor.split(" ")[0]).isPresent())
                .findFirst()
                .orElseThrow(() ->
                    new UserError(
                        "No editor was found. Name yours in the settings, for example: "
                            + KNOWN_EDITORS.getFirst()));
    List<String> words = editorCommand(template, file, line);
    try {
      new ProcessBuilder(words)
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      throw UserError.cannot("start " + words.getFirst(), e);
    }
  }

  /** The file goes in after the split, so its name stays one argument whatever it holds. */
  static List<String> editorCommand(String template, Path file, int line) {
    var words = new ArrayList<String>();
    for (String word :
        Syntax.guess(template)
            .split(template.contains("{file}") ? template : template + " {file}")) {
      words.add(
          word.replace("{line}", Integer.toString(line))
              .replace("{file}", file.toAbsolutePath().toString()));
    }
    return words;
  }
}
