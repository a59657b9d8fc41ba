package dev.inquest.workbench;

import dev.inquest.demangle.Demangler;
import dev.inquest.ir.IrListing;
import dev.inquest.ir.IrModule;
import dev.inquest.model.Case;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.Span;
import dev.inquest.model.Symbol;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Some IR that a case holds. Making one reads nothing. */
public sealed interface IrSource {
  String title();

  /** One text of IR, as opposed to the changes between two. */
  sealed interface Text extends IrSource {
    Document document();

    default IrModule read(Progress progress) {
      return IrModule.of(document().bytes(), progress);
    }
  }

  /** What the failing program printed, under comments that say what it found wrong, and where. */
  record Printed(List<Excerpt> excerpts) implements Text {
    static Printed of(Failure failure) {
      var excerpts = new ArrayList<Excerpt>();
      excerpts.add(
          new Excerpt(
              "; " + String.valueOf(failure.message()).lines().findFirst().orElse(""), null));
      for (Symbol subject : failure.symbols()) {
        excerpts.add(
            new Excerpt("; in " + Demangler.shortForm(subject.demangled()), subject.span()));
      }
      excerpts.addAll(failure.ir());
      return new Printed(excerpts);
    }

    @Override
    public String title() {
      return "IR in the report";
    }

    @Override
    public Document document() {
      return Document.of(
          title(),
          excerpts.stream().map(e -> e.text().stripTrailing()).collect(Collectors.joining("\n")));
    }

    /** The place in the original text of the excerpt that holds a line. */
    public Optional<Span> spanOf(int line) {
      long end = 0;
      for (Excerpt excerpt : excerpts) {
        end += Math.max(1, excerpt.text().stripTrailing().lines().count());
        if (line < end) {
          return Optional.ofNullable(excerpt.span());
        }
      }
      return Optional.empty();
    }
  }

  /** A file that the user gave. */
  record Given(Input input) implements Text {
    @Override
    public String title() {
      return input.name();
    }

    @Override
    public Document document() {
      return Intake.document(input);
    }
  }

  /** A file that a search made. */
  record Captured(Artifact artifact) implements Text {
    @Override
    public String title() {
      return artifact.title();
    }

    @Override
    public Document document() {
      return Document.open(title(), Path.of(artifact.path()));
    }
  }

  record Changes(String title, Text before, Text after) implements IrSource {}

  /** The most useful first: what a guilty pass changed, then the report's own lines. */
  static List<IrSource> of(Case subject, @Nullable Failure failure) {
    var sources = new ArrayList<IrSource>();
    if (failure != null && !failure.ir().isEmpty()) {
      sources.add(Printed.of(failure));
    }
    List<Given> given =
        subject.inputs().stream()
            .filter(input -> input.kind() == Input.Kind.IR)
            .map(Given::new)
            .toList();
    sources.addAll(given);
    for (int i = 1; i < given.size(); i++) {
      sources.add(
          new Changes(
              "Changes from " + given.get(i - 1).title() + " to " + given.get(i).title(),
              given.get(i - 1),
              given.get(i)));
    }
    for (SearchResult result : subject.results()) {
      List<Captured> captured =
          result.artifacts().stream().filter(Artifact::holdsIr).map(Captured::new).toList();
      sources.addAll(captured);
      withRole(captured, Artifact.Role.IR_BEFORE)
          .flatMap(
              before ->
                  withRole(captured, Artifact.Role.IR_AFTER)
                      .map(after -> new Changes("What the pass changed", before, after)))
          .ifPresent(sources::addFirst);
    }
    return sources;
  }

  default IrListing list(boolean withDebugInfo, Progress progress) {
    return switch (this) {
      case Text text -> IrListing.of(text.read(progress), withDebugInfo);
      case Changes changes ->
          IrListing.ofChanges(
              changes.before().read(progress), changes.after().read(progress), progress);
    };
  }

  private static Optional<Captured> withRole(List<Captured> captured, Artifact.Role role) {
    return captured.stream().filter(file -> file.artifact().role() == role).findFirst();
  }
}
