package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.text.event.CommonLines;
import dev.inquest.text.match.Regex;
import dev.inquest.triage.prose.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** What the rules about a text as a whole look at. */
record TextContext(
    List<Failure> failures,
    List<Invocation> commands,
    List<Excerpt> prose,
    List<Sentence> sentences) {
  /** People write shorter paragraphs; longer lines are some program's output. */
  private static final int LONGEST_LINE = 2000;

  /** No thread has more lines of discussion; a log has none, however long it is. */
  private static final int MOST_DISCUSSION_LINES = 3000;

  private static final Pattern SENTENCE_END =
      Pattern.compile(
          "[.?!](?:(?<!(?:\\b[ei]\\.[eg]|\\bvs|\\betc|\\.).) ++(?=[a-z])| ++(?=[A-Z@`#\\d]))");

  private static final Regex TEST_RESULT =
      Regex.of("^(?:PASS|FAIL|XFAIL|XPASS|UNSUPPORTED|SKIP): |^test \\S++ \\.\\.\\. ");

  static TextContext of(List<Failure> failures, List<Invocation> commands, List<Excerpt> lines) {
    List<Excerpt> prose =
        lines.stream().filter(line -> line.text().length() <= LONGEST_LINE).toList();
    // Words about versions and commits mean nothing in a text that reports no trouble.
    boolean trouble = !failures.isEmpty() || !commands.isEmpty();
    Stream<Invocation> failed = failures.stream().map(Failure::command).filter(Objects::nonNull);
    return new TextContext(
        failures,
        Stream.concat(commands.stream(), failed).distinct().toList(),
        prose,
        trouble ? sentences(prose).stream().map(Sentence::new).toList() : List.of());
  }

  private static List<Excerpt> sentences(List<Excerpt> prose) {
    var sentences = new ArrayList<Excerpt>();
    for (Excerpt line :
        prose.stream().filter(TextContext::mayBeDiscussion).limit(MOST_DISCUSSION_LINES).toList()) {
      String text = line.text().strip();
      int start = 0;
      for (Matcher end = SENTENCE_END.matcher(text); end.find(); start = end.end()) {
        sentences.add(new Excerpt(text.substring(start, end.start() + 1), line.span()));
      }
      sentences.add(new Excerpt(text.substring(start), line.span()));
    }
    return sentences;
  }

  /** Build tools start their lines with a counter in brackets, or with a path. */
  private static boolean mayBeDiscussion(Excerpt line) {
    String text = line.text().strip();
    return text.indexOf(' ') > 0
        && text.charAt(0) != '/'
        && (text.charAt(0) != '[' || Character.isLetter(text.charAt(1)))
        && !CommonLines.isProgress(text)
        && !TEST_RESULT.isIn(text);
  }

  /** The lines that contain one of the words: a cheap filter before a rule's patterns. */
  List<Excerpt> linesWith(String... words) {
    return prose.stream().filter(line -> Strings.CS.containsAny(line.text(), words)).toList();
  }

  /** Words of a command, as evidence that leads to the command. */
  static Excerpt excerpt(Invocation command, String words) {
    return new Excerpt(command.programName() + " … " + words, command.span());
  }
}
