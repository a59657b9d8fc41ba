package dev.inquest.report.share;

import dev.inquest.model.Tool;
import dev.inquest.text.Document;
import dev.inquest.text.clean.Cleaner;
import dev.inquest.text.clean.Line;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code rustc -vV} printed, which rustc's maintainers ask for. */
public final class RustcVersion {
  /** It is pasted into an issue, or saved by a search; a longer text is a build's log. */
  private static final long LONGEST_TEXT = 1 << 20;

  private static final Pattern FIRST =
      Pattern.compile("rustc (\\S++)(?: \\((\\p{XDigit}++) ([\\d-]++)\\))?(?: \\([^()]{1,60}\\))?");
  private static final Pattern FIELD =
      Pattern.compile(
          "binary: rustc|commit-hash: (?:\\p{XDigit}{40}|unknown)|commit-date:"
              + " (?:[\\d-]{10}|unknown)|host: \\w++(?:-[\\w.]++){1,4}|(?:release|LLVM version):"
              + " \\d[\\w.-]*+");
  private static final int FEWEST_LINES = 6;

  private RustcVersion() {}

  /** The lines that this very compiler printed, or none. */
  public static List<Line> in(Document text, Tool tool) {
    if (tool.version() == null
        || text.size() > LONGEST_TEXT
        || !text.text(0, text.size()).contains("commit-hash: ")) {
      return List.of();
    }
    List<Line> lines = Cleaner.clean(text.bytes(), 0, text.size());
    for (int start = 0; start < lines.size(); start++) {
      Matcher first = FIRST.matcher(lines.get(start).text());
      if (first.matches() && isOf(tool, first)) {
        int end = start + 1;
        while (end < lines.size() && FIELD.matcher(lines.get(end).text()).matches()) {
          end++;
        }
        List<Line> block = lines.subList(start, end);
        if (block.size() >= FEWEST_LINES) {
          return block;
        }
      }
    }
    return List.of();
  }

  /** Every nightly of six weeks has the same version, so a search adds the date to it. */
  private static boolean isOf(Tool tool, Matcher first) {
    String commit = first.group(2);
    return (first.group(1).equals(tool.version())
            || (first.group(1) + "-" + first.group(3)).equals(tool.version()))
        && (commit == null || tool.commit() == null || tool.commit().startsWith(commit));
  }
}
