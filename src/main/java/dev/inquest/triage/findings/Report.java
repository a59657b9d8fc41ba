package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the rules about a text as a whole look at. */
record Report(
    List<Failure> failures,
    List<Invocation> commands,
    List<Excerpt> prose,
    List<Excerpt> sentences) {
  /** People write shorter paragraphs; longer lines are some program's output. */
  private static final int LONGEST_LINE = 2000;

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.?!]) ++(?=[A-Z@`])");

  static Report of(List<Failure> failures, List<Invocation> commands, List<Excerpt> lines) {
    List<Excerpt> prose =
        lines.stream().filter(line -> line.text().length() <= LONGEST_LINE).toList();
    var sentences = new ArrayList<Excerpt>();
    // Words about versions and commits mean nothing in a text that reports no trouble.
    if (!failures.isEmpty() || !commands.isEmpty()) {
      for (Excerpt line : prose) {
        for (String sentence : SENTENCE_END.split(line.text().strip(), -1)) {
          sentences.add(new Excerpt(sentence, line.span()));
        }
      }
    }
    Stream<Invocation> failed = failures.stream().map(Failure::command).filter(Objects::nonNull);
    return new Report(
        failures, Stream.concat(commands.stream(), failed).distinct().toList(), prose, sentences);
  }

  /** Words of a command, as evidence that leads to the command. */
  static Excerpt excerpt(Invocation command, String words) {
    return new Excerpt(command.programName() + " … " + words, command.span());
  }
}
