package dev.inquest.report.share;

import dev.inquest.command.Family;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.report.share.Attachment.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Finds the ways to see a failure again among a case's searches, commands and files. */
public final class ReproducerFinder {
  private final Case subject;
  private final List<Attachment> attachments;
  private final @Nullable Failure failure;

  public ReproducerFinder(Disclosure disclosure, @Nullable Failure failure) {
    subject = disclosure.original();
    attachments = disclosure.attachments();
    this.failure = failure;
  }

  /** The command that the user knows, with the fewest flags that are known to fail. */
  public Optional<Reproducer> original() {
    return found(Space.FLAGS)
        .or(() -> found(Space.TOOLCHAINS))
        .map(result -> seen(result, Role.TRIED))
        .map(
            seen ->
                seen.files().isEmpty()
                    ? new Reproducer(seen.setup(), seen.command(), sources(), seen.run())
                    : seen)
        .or(() -> reported().map(line -> new Reproducer(List.of(), line, sources(), null)));
  }

  /** On the reduced input, or else on the IR that the guilty pass was given. */
  public Optional<Reproducer> smallest() {
    return made(Space.INPUT, Role.REDUCED).or(() -> made(Space.PASSES, Role.IR_BEFORE));
  }

  /** For when no command goes with them: the reduced input, or else the sources. */
  public List<Attachment> files() {
    List<Attachment> reduced = withRole(Role.REDUCED);
    return reduced.isEmpty() ? sources() : List.of(reduced.getFirst());
  }

  /**
   * The files that the compiler failed on. A case can hold other sources, such as those of a folder
   * that was dropped for its logs, and they are not for sharing.
   */
  private List<Attachment> sources() {
    List<Attachment> tried = withRole(Role.TRIED);
    if (!tried.isEmpty() || (failure != null && failure.kind() != Failure.Kind.COMPILER_CRASH)) {
      return tried;
    }
    List<Attachment> sources = withRole(Role.SOURCE);
    if (sources.size() == 1
        && subject.inputs().stream().noneMatch(input -> input.kind() == Input.Kind.CONTAINER)) {
      return sources;
    }
    // clang's script names the preprocessed source, which the failure's own command does not.
    var commands = new ArrayList<>(subject.analysis().commands());
    reported().ifPresent(commands::addFirst);
    return commands.stream()
        .map(command -> namedBy(command, sources))
        .filter(named -> !named.isEmpty())
        .findFirst()
        .map(named -> withIncluded(named, sources))
        .orElse(List.of());
  }

  private Optional<Reproducer> made(Space space, Role role) {
    return found(space).map(result -> seen(result, role)).filter(seen -> !seen.files().isEmpty());
  }

  private Reproducer seen(SearchResult result, Role role) {
    Invocation command = Objects.requireNonNull(result.command());
    Set<String> paths =
        subject.results().stream()
            .filter(other -> other.run().equals(result.run()))
            .flatMap(other -> other.artifacts().stream())
            .map(Artifact::path)
            .collect(Collectors.toSet());
    List<Attachment> ofRun =
        attachments.stream()
            .filter(
                file ->
                    paths.contains(file.path()) || Objects.equals(file.path(), result.reduced()))
            .toList();
    var named =
        new ArrayList<>(namedBy(command, ofRun.stream().filter(f -> f.role() == role).toList()));
    List<Attachment> tried = ofRun.stream().filter(file -> file.role() == Role.TRIED).toList();
    List<Invocation> setup = named.stream().anyMatch(Attachment::isIr) ? List.of() : setup();
    if (role == Role.TRIED && named.isEmpty()) {
      named.addAll(tried); // cargo names no file.
    }
    if (!named.isEmpty()) {
      Stream.concat(Stream.of(command), setup.stream())
          .flatMap(line -> namedBy(line, tried).stream())
          .distinct()
          .filter(file -> !named.contains(file))
          .toList()
          .forEach(named::add);
    }
    return new Reproducer(setup, command, withIncluded(named, tried), result.run());
  }

  /** All the commands of the issue that was tried, but the last. */
  private List<Invocation> setup() {
    List<Invocation> all =
        IssueVerdict.latestIn(subject.results())
            .flatMap(result -> result.conclusion(IssueVerdict.class))
            .map(IssueVerdict::commands)
            .orElse(List.of());
    return all.subList(0, Math.max(0, all.size() - 1));
  }

  private static List<Attachment> namedBy(Invocation command, List<Attachment> files) {
    return files.stream()
        .filter(file -> command.arguments().stream().anyMatch(file::isNamedBy))
        .toList();
  }

  /** With the headers and modules that they name, and those that these name. */
  private static List<Attachment> withIncluded(List<Attachment> named, List<Attachment> others) {
    var files = new ArrayList<>(named);
    for (int at = 0; at < files.size(); at++) {
      String text = Objects.requireNonNullElse(files.get(at).text(), "");
      others.stream()
          .filter(other -> !files.contains(other) && includes(text, other.given()))
          .forEach(files::add);
    }
    return List.copyOf(files);
  }

  private static boolean includes(String text, String path) {
    String stem = FilenameUtils.getBaseName(path);
    return path.endsWith(".rs")
        ? text.contains("mod " + stem + ";")
            || text.contains("crate " + stem + ";")
            || text.contains(stem + "::")
        : text.lines()
            .anyMatch(
                line ->
                    line.contains("include")
                        && line.contains(FilenameUtils.getName(path))
                        && line.stripLeading().startsWith("#"));
  }

  private List<Attachment> withRole(Role role) {
    return attachments.stream().filter(file -> file.role() == role).toList();
  }

  private Optional<SearchResult> found(Space space) {
    return subject.results().reversed().stream()
        .filter(result -> result.space() == space && result.command() != null)
        .filter(result -> result.outcome() != SearchResult.Outcome.NOT_REPRODUCED)
        .findFirst();
  }

  /** The failure's own command, or else the last that ran its tool. */
  private Optional<Invocation> reported() {
    if (failure != null && failure.command() != null) {
      return Optional.of(failure.command());
    }
    String tool = failure == null || failure.tool() == null ? null : failure.tool().name();
    return subject.analysis().commands().reversed().stream()
        .filter(command -> failure == null || Family.toolName(command.program()).equals(tool))
        .findFirst();
  }
}
