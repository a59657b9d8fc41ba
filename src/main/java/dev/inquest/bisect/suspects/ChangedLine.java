package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.history.FileChange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of code that a commit added or removed.
 *
 * @param text without any white space
 * @param function the one that it is in
 * @param header whether it begins that function
 * @param names those of the wanted names that it holds
 * @param terms the indexes of the {@link Terms} that it holds
 */
record ChangedLine(
    FileChange change,
    boolean added,
    String text,
    @Nullable String function,
    boolean header,
    List<String> names,
    BitSet terms) {

  /** The lines that differ in more than layout and comments. */
  static List<ChangedLine> between(
      FileChange change, byte[] before, byte[] after, NameSet wanted, Terms terms) {
    var old = new Side(change, false, before, wanted, terms);
    var now = new Side(change, true, after, wanted, terms);
    var lines = new ArrayList<ChangedLine>();
    for (Hunk hunk : Hunk.between(before, after)) {
      List<ChangedLine> removed = old.lines(hunk.oldStart(), hunk.oldEnd());
      List<ChangedLine> added = now.lines(hunk.newStart(), hunk.newEnd());
      if (!joined(removed).equals(joined(added))) {
        lines.addAll(removed);
        lines.addAll(added);
      }
    }
    return lines;
  }

  static String squeeze(String line) {
    var text = new StringBuilder(line.length());
    for (int i = 0; i < line.length(); i++) {
      if (line.charAt(i) > ' ') {
        text.append(line.charAt(i));
      }
    }
    return text.toString();
  }

  private static String joined(List<ChangedLine> lines) {
    var text = new StringBuilder();
    lines.forEach(line -> text.append(line.text));
    return text.toString();
  }

  /** One version of a file, read forwards. */
  private static final class Side {
    private final FileChange change;
    private final boolean added;
    private final byte[] text;
    private final NameSet wanted;
    private final Terms terms;
    private FunctionScope scope = new FunctionScope();
    private int position;

    Side(FileChange change, boolean added, byte[] text, NameSet wanted, Terms terms) {
      this.change = change;
      this.added = added;
      this.text = text;
      this.wanted = wanted;
      this.terms = terms;
    }

    List<ChangedLine> lines(int first, int last) {
      var lines = new ArrayList<ChangedLine>();
      if (first == last) {
        return lines;
      }
      skipToFunctionAround(first);
      while (position < last) {
        int begin = position;
        int end = Hunk.lineEnd(text, begin);
        position = end + 1;
        var line = new String(text, begin, end - begin, ISO_8859_1);
        String function = scope.advance(line);
        if (begin >= first && !line.isBlank() && !FunctionScope.isComment(line.strip())) {
          var names = new ArrayList<String>(0);
          wanted.find(text, begin, end, (name, _) -> names.add(name));
          var found = new BitSet(0);
          terms.find(text, begin, end, found::set);
          lines.add(
              new ChangedLine(
                  change, added, squeeze(line), function, scope.starts(), names, found));
        }
      }
      return lines;
    }

    /** After a brace in the first column, no function is open. */
    private void skipToFunctionAround(int target) {
      for (int i = target - 1; i > position; i--) {
        if (text[i] == '}' && text[i - 1] == '\n') {
          position = i;
          scope = new FunctionScope();
          return;
        }
      }
    }
  }
}
