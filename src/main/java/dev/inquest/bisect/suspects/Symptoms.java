package dev.inquest.bisect.suspects;

import dev.inquest.bisect.suspects.Terms.Origin;
import dev.inquest.model.Failure;
import dev.inquest.model.commits.Investigated;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that is known of a regression before any commit is read.
 *
 * @param failures the first is the one that is looked for
 * @param report the text that they were read from, which helps even if none was
 */
record Symptoms(List<Failure> failures, String report, Investigated investigated) {
  private static final int LONGEST_TEXT = 8000;

  /** The weight of a report's words outside its message and frames, if it has those. */
  private static final double PROSE = 0.3;

  private static final double NEEDED_FLAG = 2;

  private static final Pattern FOLDERS =
      Pattern.compile("(?<!\\S)\\S{0,300}[/\\\\](?=(?:[^\\s/\\\\]++[/\\\\]){2})");
  private static final Pattern ADDRESSES = Pattern.compile("0x\\p{XDigit}++|\\b[0-9a-f]{12,}+\\b");
  private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+(?:;|//).*+");
  private static final Pattern TRIPLE = Pattern.compile("triple.*+");
  private static final Pattern UNLINKED =
      Pattern.compile("(?i)undefined (?:ref|sym)|unresolved ext");

  boolean isEmpty() {
    return failures.isEmpty() && report.isEmpty() && investigated.equals(Investigated.NOTHING);
  }

  boolean isFailedLink() {
    return (!failures.isEmpty() && failures.getFirst().kind() == Failure.Kind.LINK_ERROR)
        || UNLINKED.matcher(start(report)).find();
  }

  /** Those of the test case if it names any, since a report also names the host. */
  Set<String> targets() {
    Stream<String> triples = TRIPLE.matcher(investigated.input()).results().map(MatchResult::group);
    Set<String> tested =
        Architectures.namedIn(
            Stream.concat(investigated.flags().stream(), triples).collect(Collectors.joining(" ")));
    return tested.isEmpty() ? Architectures.namedIn(start(report)) : tested;
  }

  /** The words of each clue count as much as the clue does. */
  Terms terms(List<CluePlace> places) {
    var terms = new Terms();
    List<String> messages =
        failures.stream().map(Failure::message).filter(Objects::nonNull).toList();
    terms.add(investigated.pass(), Origin.REPORT, 1);
    messages.forEach(message -> terms.add(plain(message), Origin.REPORT, 1));
    investigated.flags().forEach(flag -> terms.add(flag, Origin.INPUT, NEEDED_FLAG));
    for (CluePlace place : places) {
      Stream.of(place.function(), place.clue().owner(), place.path())
          .filter(Objects::nonNull)
          .forEach(text -> terms.add(text, Origin.REPORT, Math.min(1, place.clue().weight())));
    }
    String input = plain(COMMENT.matcher(investigated.input()).replaceAll(""));
    terms.add(input.substring(0, Math.min(input.length(), LONGEST_TEXT / 2)), Origin.INPUT, 1);
    // Mail and commit messages wrap a message in the middle.
    boolean unread = messages.isEmpty() && places.size() < 3;
    terms.add(plain(report).replace('\n', ' '), Origin.REPORT, unread ? 1 : PROSE);
    return terms;
  }

  /** Without addresses, and the folders of the machine that built the program. */
  private static String plain(String text) {
    return ADDRESSES.matcher(FOLDERS.matcher(start(text)).replaceAll("")).replaceAll("");
  }

  private static String start(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
  }
}
