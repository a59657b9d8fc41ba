package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import dev.inquest.cases.PortableCase;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.platform.LocalUser;
import dev.inquest.platform.UserError;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.report.redact.Hidden;
import dev.inquest.report.redact.Redactor;
import dev.inquest.report.redact.TextKind;
import dev.inquest.report.share.Reproducer.Recipe;
import dev.inquest.report.share.Reproducer.Redacted;
import dev.inquest.text.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The gate that every export passes. It holds a case and its files as they are, and gives them out
 * as the user's choices allow.
 */
public final class Disclosure {
  /** The largest file that a report reads, in bytes. */
  public static final long FOR_REPORT = 1 << 20;

  /** The largest text that a zip or a shared case holds, in bytes. */
  public static final long FOR_ARCHIVE = 32 << 20;

  private static final int HINT_BYTES = 128 << 10;

  private final Case original;
  private final Choices choices;
  private final Reproducer.Rerun rerun;
  private final boolean withholdsResults;
  private final List<Input> inputs;
  private final Function<Input, Document> texts;
  private final List<Attachment> attachments = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();
  private final @Nullable CaseRedaction redaction;
  private final Map<Attachment, List<Redactor.Edit>> edits = new HashMap<>();
  private boolean broken;

  /**
   * {@code whole} is used only to learn private values; the export is made from {@code omitted}.
   */
  public Disclosure(
      Case whole,
      Omitted omitted,
      Choices chosen,
      LocalUser self,
      Function<Input, Document> texts,
      Reproducer.Rerun rerun,
      long largest) {
    this.rerun = rerun;
    choices = chosen.about(omitted.failure());
    this.texts = texts;
    withholdsResults = !choices.has(Extra.OUTSIDE_FILES) && !outsideFiles(whole).isEmpty();
    Case cleared = withholdsResults ? Withholding.apply(omitted.rest(), whole) : omitted.rest();
    var trimming = new Trimming(cleared, omitted, choices);
    Case subject = trimming.apply(texts, largest);
    leftOut.addAll(trimming.leftOut());
    inputs = subject.inputs();
    original = subject.withInputs(subject.inputs().stream().map(Disclosure::withoutText).toList());
    var files = new Attachments(largest);
    files.addResults(subject, withholdsResults);
    files.addInputs(subject, texts);
    leftOut.addAll(files.missing());
    redaction =
        choices.has(Extra.UNREDACTED)
            ? null
            : new CaseRedaction(original, files.found(), hints(whole), self);
    Set<String> taken = new HashSet<>();
    for (Attachment file : files.found()) {
      String name =
          file.role() == Attachment.Role.TRIED
              ? relativePath(file.name(), taken)
              : fileName(file.name(), taken);
      if (file.text() == null) {
        leftOut.add(file.name() + " is left out: it is larger than " + (largest >> 20) + " MiB.");
      }
      attachments.add(file.as(name, file.text()));
    }
  }

  /** The start and end of each log, where prompts and variables show user and host names. */
  private List<String> hints(Case whole) {
    var hints = new ArrayList<String>();
    for (Input input : whole.inputs()) {
      if (input.kind() == Input.Kind.TEXT) {
        try {
          Document log = texts.apply(input);
          long head = Math.min(log.size(), HINT_BYTES);
          hints.add(
              log.text(0, head) + log.text(Math.max(head, log.size() - HINT_BYTES), log.size()));
        } catch (UserError _) {
          // Trimming has said that it cannot be read.
        }
      }
    }
    return hints;
  }

  /** The user's own files that the compiler read while it made the case's reduced input or IR. */
  public static List<String> outsideFiles(Case subject) {
    return subject.results().stream()
        .flatMap(result -> result.artifacts().stream())
        .filter(artifact -> artifact.role() == Artifact.Role.READ_OUTSIDE)
        .map(Artifact::path)
        .distinct()
        .toList();
  }

  /** Whether the files that searches made stay here, as they may hold the user's own. */
  public boolean withholdsResults() {
    return withholdsResults;
  }

  public Choices choices() {
    return choices;
  }

  /** The case to export, not yet redacted, and without its inputs' texts. */
  public Case original() {
    return original;
  }

  /** Their names are redacted; {@link #content} redacts their text. */
  List<Attachment> attachments() {
    return attachments;
  }

  /**
   * What the compilers of the searches say of their versions, and the logs, which may say it too.
   */
  public List<Document> textsOnVersions() {
    return attachments.stream()
        .filter(
            file ->
                file.role() == Attachment.Role.VERSION
                    || (file.role() == Attachment.Role.LOG && file.input() != null))
        .flatMap(file -> Stream.ofNullable(file.text()))
        .map(text -> Document.of("", text))
        .toList();
  }

  /** The part of an input's text to export, not yet redacted. */
  public Optional<Document> document(String input) {
    try {
      return inputs.stream()
          .filter(i -> i.name().equals(input) && i.kind().isText())
          .filter(i -> i.text() != null || i.path() != null)
          .findFirst()
          .map(texts);
    } catch (UserError _) {
      return Optional.empty();
    }
  }

  /** A sentence for each file that the export should hold and does not. */
  public List<String> leftOut() {
    return leftOut;
  }

  /** A string, a list, or any record of the model. */
  public <T> T redact(T value) {
    return redaction == null ? value : ModelTree.rewrite(value, redaction);
  }

  /** Redacts a command so that its file names and macros match the redacted files. */
  public Invocation redactForScript(Invocation command) {
    return redaction == null ? command : redaction.redact(command, TextKind.SCRIPT);
  }

  public @Nullable String content(Attachment file) {
    return file.text() == null ? null : Redactor.apply(file.text(), edits(file));
  }

  List<Redactor.Edit> edits(Attachment file) {
    String text = file.text();
    return redaction == null || text == null
        ? List.of()
        : edits.computeIfAbsent(file, _ -> redaction.redactor().edits(text, file.form()));
  }

  /** Runs a reproducer again if Inquest has seen it fail, and redaction has changed it since. */
  public Redacted afterRedaction(Reproducer reproducer) {
    String run = reproducer.run();
    if (run == null || redaction == null) {
      return Redacted.UNCHANGED;
    }
    var before = new LinkedHashMap<String, String>();
    var after = new LinkedHashMap<String, String>();
    boolean changed =
        !redactForScript(reproducer.command()).arguments().equals(reproducer.command().arguments())
            || !redactForScript(reproducer.command())
                .environment()
                .equals(reproducer.command().environment());
    for (Attachment file : reproducer.files()) {
      String content = content(file);
      if (content == null || file.text() == null) {
        return Redacted.UNCHANGED; // It is too large to export.
      }
      changed |= !content.equals(file.text());
      before.put(file.given(), file.text());
      after.put(file.name(), content);
    }
    if (!changed) {
      return Redacted.UNCHANGED;
    }
    Redacted result =
        rerun.compare(
            run,
            new Recipe(reproducer.setup(), reproducer.command(), before),
            new Recipe(reproducer.portableSetup(this), reproducer.portable(this), after));
    broken |= result == Redacted.NO_LONGER_FAILS;
    return result;
  }

  /** A warning to show before the export is sent; empty if there is none. */
  public String warning() {
    return broken
        ? "With its private values replaced, the reproducer no longer fails. Take them out of the"
            + " input by hand and investigate again, or turn redaction off."
        : "";
  }

  /** All that has been hidden so far. */
  public List<Hidden> hidden() {
    return redaction == null ? List.of() : redaction.redactor().hidden();
  }

  /** The dumps that the user has chosen to send. */
  List<Input> dumps() {
    return original.inputs().stream()
        .filter(
            input ->
                choices.has(Extra.DUMPS) && input.kind() == Input.Kind.DUMP && input.path() != null)
        .toList();
  }

  String fileName(String path, Set<String> taken) {
    return unique(PortableCase.safeName(redactedPath(path)), taken);
  }

  /** A header or a module keeps its folder, by which the other files know it. */
  private String relativePath(String path, Set<String> taken) {
    return unique(
        Stream.of(redactedPath(path).split("/"))
            .map(PortableCase::safeName)
            .collect(Collectors.joining("/")),
        taken);
  }

  private String redactedPath(String path) {
    return redaction == null ? path : redaction.redactor().redact(path, TextKind.SCRIPT);
  }

  private static String unique(String name, Set<String> taken) {
    String unique = name;
    for (int number = 2; !taken.add(unique.toLowerCase(Locale.ROOT)); number++) {
      unique = number + "-" + name;
    }
    return unique;
  }

  private static Input withoutText(Input input) {
    return new Input(input.name(), input.kind(), input.path(), null, input.size(), input.summary());
  }
}
