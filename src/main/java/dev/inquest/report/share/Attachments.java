package dev.inquest.report.share;

import dev.inquest.model.Case;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.platform.UserError;
import dev.inquest.report.share.Attachment.Role;
import dev.inquest.text.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a case's texts as they are, and lists those that cannot be exported. */
final class Attachments {

  private final long largest;

  private final List<Attachment> found = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();
  private final Set<String> paths = new HashSet<>();

  /** Of a file past {@code largest} bytes, only the name is taken. */
  Attachments(long largest) {
    this.largest = largest;
  }

  List<Attachment> found() {
    return found;
  }

  List<String> missing() {
    return missing;
  }

  void addInputs(Case subject, Function<Input, Document> texts) {
    for (Input input : subject.inputs()) {
      if (input.kind().isText() && (input.text() != null || input.path() != null)) {
        Role role =
            switch (input.kind()) {
              case SCRIPT -> Role.SCRIPT;
              case SOURCE, IR -> Role.SOURCE;
              default -> Role.LOG;
            };
        // Bitcode was read as IR, and is exported as IR.
        String name = input.name().replaceFirst("\\.bc$", ".ll");
        add(
            new Attachment(role, name, input.name(), input.name(), input.path(), null),
            () -> texts.apply(input));
      }
    }
  }

  /** The newest result's files come first. */
  void addResults(Case subject, boolean onlyInputs) {
    for (SearchResult result : subject.results().reversed()) {
      addFile(Role.REDUCED, onlyInputs ? null : result.reduced());
      for (Artifact artifact : result.artifacts()) {
        if (onlyInputs && artifact.role() != Artifact.Role.INPUT) {
          continue;
        }
        switch (artifact.role()) {
          case REDUCED -> addFile(Role.REDUCED, artifact.path());
          case IR_BEFORE, IR_INPUT -> addFile(Role.IR_BEFORE, artifact.path());
          case IR_AFTER -> addFile(Role.IR_AFTER, artifact.path());
          case INPUT -> addFile(Role.TRIED, nameInRun(artifact), artifact.path());
          case VERSION -> addFile(Role.VERSION, artifact.path());
          case DIFF, LOG -> addFile(Role.LOG, artifact.path());
          case READ_OUTSIDE -> {}
        }
      }
    }
  }

  /** Its title is the path by which the command names it, except in a case of release 0.1.0. */
  private static String nameInRun(Artifact input) {
    return input.title().matches("[^ ]+\\.\\w+")
        ? input.title()
        : ForeignPaths.fileName(input.path());
  }

  private void addFile(Role role, @Nullable String path) {
    if (path != null) {
      addFile(role, ForeignPaths.fileName(path), path);
    }
  }

  private void addFile(Role role, String name, String path) {
    if (paths.add(path)) {
      add(
          new Attachment(role, name, name, null, path, null),
          () -> Document.open(name, Path.of(path)));
    }
  }

  private void add(Attachment entry, Supplier<Document> content) {
    try {
      Document document = content.get();
      String text = document.size() > largest ? null : document.text(0, document.size());
      if (text != null && entry.role() != Role.LOG && text.startsWith("BC\uFFFD")) {
        missing.add(entry.name() + " is left out: bitcode cannot be redacted.");
      } else {
        found.add(entry.as(entry.name(), text));
      }
    } catch (UserError _) {
      missing.add(entry.name() + " is left out: it can no longer be read.");
    }
  }
}
