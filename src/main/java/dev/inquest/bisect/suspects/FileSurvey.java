package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.FileChange;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.util.IntList;
import org.eclipse.jgit.util.RawParseUtils;

/**
 * Which of the failure's names and terms a file contains, and which of them differ between its
 * first and last version in the range. That picks the few files worth diffing at every commit.
 */
final class FileSurvey {
  private static final int FEWEST_PAIRS = 2;

  final String path;
  final int size;

  /** The wanted names that it holds or held. */
  final Set<String> mentions = new HashSet<>();

  final Set<String> defines = new HashSet<>();

  /** The names on lines that only one end has. */
  final Set<String> changedNames = new HashSet<>();

  /** The indexes of the {@link Terms} that it holds or held. */
  final BitSet terms = new BitSet();

  final BitSet changedTerms = new BitSet();

  /** Its string or assertion that reads most like the report: the line's number, or 0. */
  int messageLine;

  /** How many pairs of words that line shares with the report. */
  int messagePairs;

  /** {@code changes} are the file's, newest first. */
  FileSurvey(ChangeReader reader, List<FileChange> changes, NameSet names, Terms wanted) {
    FileChange newest = changes.getFirst();
    ObjectId oldest = changes.getLast().before();
    boolean cameAndWent = newest.deletes() && oldest.equals(ObjectId.zeroId());
    var first = new Version(reader, cameAndWent ? newest.before() : oldest);
    var last = new Version(reader, newest.after());
    path = newest.path();
    size = Math.max(first.text.length, last.text.length);
    for (int line = 1; line <= last.lines(); line++) {
      read(last, line, !first.has(last.hashes[line]), names, wanted);
      int pairs = last.quotes.get(line) ? sharedPairs(last, line, wanted) : 0;
      if (pairs >= FEWEST_PAIRS && pairs > messagePairs) {
        messagePairs = pairs;
        messageLine = line;
      }
    }
    for (int line = 1; line <= first.lines(); line++) {
      if (!last.has(first.hashes[line])) {
        read(first, line, true, names, wanted);
      }
    }
    terms.or(changedTerms);
  }

  private void read(Version version, int line, boolean changed, NameSet names, Terms wanted) {
    int start = version.starts.get(line);
    int end = version.starts.get(line + 1);
    wanted.find(version.text, start, end, (changed ? changedTerms : terms)::set);
    names.find(
        version.text,
        start,
        end,
        (name, _) -> {
          mentions.add(name);
          if (changed) {
            changedNames.add(name);
          }
          if (!defines.contains(name)
              && FunctionScope.defines(
                  new String(version.text, start, end - start, ISO_8859_1), name)) {
            defines.add(name);
          }
        });
  }

  /**
   * How many word pairs a line shares with the report; 0 unless they are 70% of its string or
   * condition.
   */
  private static int sharedPairs(Version version, int line, Terms wanted) {
    byte[] text = version.text;
    int from = version.starts.get(line);
    int end = version.starts.get(line + 1);
    if (text[from] == '#') {
      return 0;
    }
    while (from < end && text[from] != '(' && text[from] != '"') {
      from++;
    }
    var shared = new BitSet();
    IntConsumer count =
        index -> {
          Terms.Term term = wanted.get(index);
          if (term.isPair && term.weight(Terms.Origin.REPORT) > 0) {
            shared.set(index);
          }
        };
    int pairs = wanted.find(text, from, end, count) - 1;
    return shared.cardinality() * 10 >= pairs * 7 ? shared.cardinality() : 0;
  }

  /** One version of a file, as lines numbered from 1. White space does not tell lines apart. */
  private static final class Version {
    final byte[] text;
    final IntList starts;
    final int[] hashes;

    /** The lines that have a string or an assertion. */
    final BitSet quotes = new BitSet();

    /** An open hash table of the hashes, which are odd. */
    private final int[] table;

    Version(ChangeReader reader, ObjectId id) {
      byte[] content = reader.content(id);
      text = content == null ? new byte[0] : content;
      starts = RawParseUtils.lineMap(text, 0, text.length);
      hashes = new int[lines() + 1];
      table = new int[Integer.highestOneBit(hashes.length) * 4];
      for (int line = 1; line <= lines(); line++) {
        int hash = 0;
        for (int i = starts.get(line), end = starts.get(line + 1); i < end; i++) {
          byte c = text[i];
          if (c > ' ') {
            hash = 31 * hash + c;
            if (c == '"' || (c == '(' && followsAssert(i))) {
              quotes.set(line);
            }
          }
        }
        hashes[line] = hash * 2 + 1;
        table[slot(hashes[line])] = hashes[line];
      }
    }

    int lines() {
      return starts.size() - 2;
    }

    boolean has(int hash) {
      return table[slot(hash)] != 0;
    }

    private int slot(int hash) {
      int slot = ((hash * 0x9E3779B1) >>> 8) & (table.length - 1);
      while (table[slot] != 0 && table[slot] != hash) {
        slot = (slot + 1) & (table.length - 1);
      }
      return slot;
    }

    /** {@code assert(} or {@code assert!(}, known by three of their letters. */
    private boolean followsAssert(int parenthesis) {
      int end = (parenthesis > 0 && text[parenthesis - 1] == '!') ? parenthesis - 1 : parenthesis;
      return end > 4 && text[end - 1] == 't' && text[end - 2] == 'r' && text[end - 4] == 's';
    }
  }
}
