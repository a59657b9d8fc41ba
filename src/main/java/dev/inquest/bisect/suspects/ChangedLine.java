package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.history.FileChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.util.IntList;
import org.eclipse.jgit.util.RawParseUtils;
import org.jspecify.annotations.Nullable;

/**
 * A line of code that a commit added or removed.
 *
 * @param text without any white space
 * @param function the one that it is in
 * @param header whether it begins that function
 * @param names those of the wanted names that it holds
 */
record ChangedLine(
    FileChange change,
    boolean added,
    String text,
    @Nullable String function,
    boolean header,
    List<String> names) {

  /** The lines that differ in more than layout and comments. */
  static List<ChangedLine> between(FileChange change, byte[] before, byte[] after, NameSet wanted) {
    // Most changes are small and most files large, so only the middle is split into lines.
    int differs = Arrays.mismatch(before, after);
    if (differs < 0) {
      return List.of();
    }
    int start = lineStart(before, differs);
    int tail = commonTail(before, after, start);
    var old = new Side(change, false, before, start, before.length - tail, wanted);
    var now = new Side(change, true, after, start, after.length - tail, wanted);
    var diff = new HistogramDiff();
    // The fallback for very repetitive text is quadratic.
    diff.setFallbackAlgorithm(null);
    var lines = new ArrayList<ChangedLine>();
    for (Edit edit : diff.diff(RawTextComparator.DEFAULT, old.middle, now.middle)) {
      List<ChangedLine> removed = old.lines(edit.getBeginA(), edit.getEndA());
      List<ChangedLine> added = now.lines(edit.getBeginB(), edit.getEndB());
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

  static int lineStart(byte[] text, int position) {
    int start = position;
    while (start > 0 && text[start - 1] != '\n') {
      start--;
    }
    return start;
  }

  static int lineEnd(byte[] text, int position) {
    int end = position;
    while (end < text.length && text[end] != '\n') {
      end++;
    }
    return end;
  }

  /** How many bytes of whole lines both end with, to within a block. */
  private static int commonTail(byte[] a, byte[] b, int start) {
    int block = 256;
    int most = Math.min(a.length, b.length) - start;
    int tail = 0;
    while (tail + block <= most
        && Arrays.equals(
            a,
            a.length - tail - block,
            a.length - tail,
            b,
            b.length - tail - block,
            b.length - tail)) {
      tail += block;
    }
    return Math.max(0, a.length - lineEnd(a, a.length - tail) - 1);
  }

  /** One version of a file, read forwards. */
  private static final class Side {
    private final FileChange change;
    private final boolean added;
    private final byte[] text;
    private final int start;
    private final NameSet wanted;
    private final RawText middle;
    private final IntList starts;
    private Scope scope = new Scope();
    private int position;

    Side(FileChange change, boolean added, byte[] text, int start, int end, NameSet wanted) {
      this.change = change;
      this.added = added;
      this.text = text;
      this.start = start;
      this.wanted = wanted;
      byte[] part = Arrays.copyOfRange(text, start, end);
      starts = RawParseUtils.lineMap(part, 0, part.length);
      middle = new RawText(part, starts);
    }

    List<ChangedLine> lines(int from, int to) {
      var lines = new ArrayList<ChangedLine>();
      if (from == to) {
        return lines;
      }
      int first = start + starts.get(from + 1);
      skipToFunctionAround(first);
      for (int last = start + starts.get(to + 1); position < last; ) {
        int begin = position;
        int end = lineEnd(text, begin);
        position = end + 1;
        var line = new String(text, begin, end - begin, ISO_8859_1);
        String function = scope.advance(line);
        if (begin >= first && !line.isBlank() && !Scope.isComment(line.strip())) {
          var names = new ArrayList<String>(0);
          wanted.find(text, begin, end, (name, _) -> names.add(name));
          lines.add(new ChangedLine(change, added, squeeze(line), function, scope.starts(), names));
        }
      }
      return lines;
    }

    /** After a brace in the first column, no function is open. */
    private void skipToFunctionAround(int target) {
      for (int i = target - 1; i > position; i--) {
        if (text[i] == '}' && text[i - 1] == '\n') {
          position = i;
          scope = new Scope();
          return;
        }
      }
    }
  }
}
