package dev.inquest.ui.bisect;

import dev.inquest.model.Location;
import dev.inquest.ui.controls.CodeView;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a unified diff, for showing. */
final class DiffText {
  static final int LINE_LIMIT = 5_000;

  private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d{1,9})");

  private DiffText() {}

  static List<CodeView.Line> styled(List<String> lines) {
    var styled = new ArrayList<CodeView.Line>();
    boolean header = false;
    for (String line : lines) {
      header = line.startsWith("diff ") || (header && !line.startsWith("@@"));
      String style =
          switch (header || line.isEmpty() ? '@' : line.charAt(0)) {
            case '+' -> "added";
            case '-' -> "removed";
            case ' ' -> "context";
            default -> line.startsWith("diff ") ? "emphasis" : "comment";
          };
      styled.add(CodeView.Line.styled(line, style));
    }
    if (lines.size() == LINE_LIMIT) {
      styled.add(CodeView.Line.styled("[The rest is left out.]", "comment"));
    }
    return styled;
  }

  /** The changed line that is closest to a place in the source; -1 when its file is not changed. */
  static int nearest(List<String> lines, @Nullable Location place) {
    if (place == null) {
      return -1;
    }
    int wanted = place.line() == null ? 0 : place.line();
    int best = -1;
    int closest = Integer.MAX_VALUE;
    int number = -1;
    boolean inFile = false;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher hunk = HUNK.matcher(line);
      if (line.startsWith("diff ")) {
        inFile = line.endsWith("/" + place.fileName());
        number = -1;
      } else if (hunk.lookingAt()) {
        number = Integer.parseInt(hunk.group(1));
      } else if (inFile && number >= 0) {
        if (!line.startsWith(" ") && Math.abs(number - wanted) <= closest) {
          closest = Math.abs(number - wanted);
          best = i;
        }
        number += line.startsWith("-") ? 0 : 1;
      }
    }
    return best;
  }
}
