package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Frame;
import dev.inquest.model.Input;
import dev.inquest.model.Span;
import dev.inquest.platform.UserError;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.text.Document;
import dev.inquest.text.clean.Cleaner;
import dev.inquest.text.clean.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts a case and its logs down to what an export needs, before anything is redacted. */
final class Trimming implements ModelTree.Rewriter {
  private final Omitted omitted;
  private final Choices choices;
  private final Case subject;
  private final Vocabulary exportedWords;
  private final DebuggerStrings strings;
  private final Map<String, Abridged> logs = new HashMap<>();
  private final List<String> leftOut = new ArrayList<>();

  /** {@code subject} is what is left of {@code omitted}'s case. */
  Trimming(Case subject, Omitted omitted, Choices choices) {
    this.omitted = omitted;
    this.choices = choices;
    this.subject = choices.has(Extra.WHOLE_TEXT) ? subject : NeededCommands.only(subject);
    strings = new DebuggerStrings(subject.analysis().failures());
    exportedWords = Vocabulary.of(ModelTree.rewrite(this.subject.analysis().failures(), this));
  }

  /** Returns the case with the trimmed text of each readable log in its input. */
  Case apply(Function<Input, Document> texts, long largest) {
    var inputs = new ArrayList<Input>();
    for (Input input : neededInputs()) {
      boolean log =
          input.kind() == Input.Kind.TEXT && (input.text() != null || input.path() != null);
      try {
        inputs.add(log ? trimmed(input, texts.apply(input), largest) : input);
      } catch (UserError _) {
        leftOut.add(input.name() + " is left out: it can no longer be read.");
        inputs.add(new Input(input.name(), input.kind(), null, null, 0, input.summary()));
      }
    }
    return ModelTree.rewrite(subject.withInputs(List.copyOf(inputs)), this);
  }

  /**
   * A folder that was dropped for its logs also brings sources that have no part in the failure.
   */
  private List<Input> neededInputs() {
    List<Input> inputs = subject.inputs();
    if (choices.has(Extra.WHOLE_TEXT)
        || inputs.stream().noneMatch(input -> input.kind() == Input.Kind.CONTAINER)) {
      return inputs;
    }
    Vocabulary named = Vocabulary.of(List.of(subject.analysis(), subject.results()));
    return inputs.stream()
        .filter(
            input ->
                (input.kind() != Input.Kind.SOURCE && input.kind() != Input.Kind.IR)
                    || named.coversAllOf(ForeignPaths.fileName(input.name())))
        .toList();
  }

  List<String> leftOut() {
    return leftOut;
  }

  private Input trimmed(Input input, Document log, long largest) {
    boolean whole = choices.has(Extra.WHOLE_TEXT) && log.size() <= largest;
    if (choices.has(Extra.WHOLE_TEXT) && !whole) {
      leftOut.add(
          "Only the failures of %s are included: it is larger than %d MiB."
              .formatted(input.name(), largest >> 20));
    }
    var cut = new Ranges(here(omitted.spans(), log));
    List<Span> frameSpans =
        ModelTree.all(subject.analysis(), Frame.class).stream()
            .map(Frame::span)
            .filter(Objects::nonNull)
            .toList();
    var frames = new Ranges(here(frameSpans, log));
    var abridged = new Abridged(log);
    for (Line line : whole ? allLines(log) : new LogLines(subject, log, exportedWords).needed()) {
      String text =
          choices.has(Extra.VALUES)
              ? line.text()
              : strings.next(
                  line.text(), line.indent() > 0, frames.overlap(line.start(), line.end()));
      if (!cut.overlap(line.start(), line.end()) && !omitted.repeats().test(line.text())) {
        boolean verbatim = whole && text.equals(line.text());
        abridged.add(
            line, verbatim ? log.text(line.start(), line.end()) : " ".repeat(line.indent()) + text);
      }
    }
    logs.put(input.name(), abridged);
    String text = abridged.finish();
    return new Input(
        input.name(), input.kind(), input.path(), text, Offsets.bytes(text), input.summary());
  }

  private static List<Span> here(List<Span> spans, Document log) {
    return spans.stream().filter(span -> span.input().equals(log.name())).toList();
  }

  /** Also those that the cleaner drops, such as the second of a line that a logger doubled. */
  private static List<Line> allLines(Document log) {
    var cleaned = new ArrayList<>(Cleaner.clean(log.bytes(), 0, log.size()));
    cleaned.sort(Comparator.comparingLong(Line::start));
    cleaned.add(new Line("", 0, log.size(), log.size()));
    var lines = new ArrayList<Line>();
    long at = 0;
    for (Line line : cleaned) {
      String between = line.start() > at ? log.text(at, line.start()) : "";
      if (!between.isBlank()) {
        long start = at + between.length() - between.stripLeading().length();
        long end = line.start() - (between.length() - between.stripTrailing().length());
        lines.add(new Line(between.strip(), 1, start, end));
      }
      if (line.start() >= at && line.start() < log.size()) {
        lines.add(line);
      }
      at = Math.max(at, line.end());
    }
    return lines;
  }

  @Override
  public @Nullable Object replace(Object node) {
    return switch (node) {
      case Span span -> {
        Abridged log = logs.get(span.input());
        yield log == null ? span : log.moved(span);
      }
      case Frame frame when !choices.has(Extra.VALUES) ->
          ModelTree.rewriteParts(
              frame.toBuilder()
                  .function(frame.function() == null ? null : strings.inFunction(frame.function()))
                  .variables(List.of())
                  .build(),
              this);
      case Failure failure when !choices.has(Extra.VALUES) -> {
        var details = new LinkedHashMap<>(failure.details());
        details.computeIfPresent(Failure.SOURCE_LINE, (_, line) -> strings.emptied(line));
        yield ModelTree.rewriteParts(failure.toBuilder().details(details).build(), this);
      }
      default -> null;
    };
  }
}
