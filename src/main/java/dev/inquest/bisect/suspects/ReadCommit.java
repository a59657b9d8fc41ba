package dev.inquest.bisect.suspects;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.FileChange;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What is read of every commit: the paths that it changes, and its message.
 *
 * @param terms those in the message
 * @param subject in lower case
 * @param proseLength of the message, without trailers
 * @param claimsNoChange whether the message says "NFC" or "no functional change"
 */
record ReadCommit(
    List<FileChange> changes,
    BitSet terms,
    String subject,
    int proseLength,
    boolean claimsNoChange) {
  private static final int LONGEST_MESSAGE = 1500;

  static ReadCommit of(
      ChangeReader reader,
      CommitGraph graph,
      int index,
      Predicate<String> worthEntering,
      Terms terms) {
    String whole = reader.message(graph.hash(index));
    var found = new BitSet();
    terms.find(whole, found::set);
    String message = StringUtils.left(whole, LONGEST_MESSAGE);
    String subject = StringUtils.substringBefore(message, '\n');
    int body =
        message.lines().skip(1).filter(line -> !isTrailer(line)).mapToInt(String::length).sum();
    return new ReadCommit(
        reader.changes(graph, index, worthEntering),
        found,
        subject.toLowerCase(Locale.ROOT),
        subject.length() + body,
        Stream.of("NFC", "o function", "o intended function").anyMatch(message::contains));
  }

  /** Such as {@code Signed-off-by: …} or {@code Differential Revision: …}. */
  private static boolean isTrailer(String line) {
    int colon = line.indexOf(": ");
    return colon > 0
        && line.lastIndexOf(' ', colon) == (line.indexOf(' ') < colon ? line.indexOf(' ') : -1);
  }
}
