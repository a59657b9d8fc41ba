package dev.inquest.text.clean;

import dev.inquest.binary.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Turns bytes into the lines that were printed, each with its place in the bytes. */
public final class Cleaner {
  private Cleaner() {}

  /** The lines of parallel jobs come out job by job, so not always in the order of the bytes. */
  public static List<Line> clean(Bytes bytes, long start, long end) {
    List<WorkingLine> rows = LineBreaks.split(bytes, start, end);
    Prefixes.strip(rows);
    QuotedText.unquoteLists(rows);
    LearnedPrefixes.strip(rows);
    for (WorkingLine row : rows) {
      row.text = MarkupStripper.withoutFences(row.text);
    }
    var lines = new ArrayList<Line>(rows.size());
    for (WorkingLine row : ParallelJobs.untangle(DoubledLines.undo(Wraps.undo(rows)))) {
      row.text = QuotedText.withoutOuterQuotes(MarkupStripper.withoutDecoration(row.text));
      lines.add(row.toLine());
    }
    return lines;
  }
}
