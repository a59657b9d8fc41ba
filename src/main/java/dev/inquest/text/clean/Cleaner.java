package dev.inquest.text.clean;

import dev.inquest.binary.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Turns bytes into the lines that were printed, each with its place in the bytes. */
public final class Cleaner {
  private Cleaner() {}

  /** The lines of parallel jobs come out job by job, so not always in the order of the bytes. */
  public static List<Line> clean(Bytes bytes, long start, long end) {
    List<Row> rows = LineBreaks.split(bytes, start, end);
    Prefixes.strip(rows);
    QuotedText.unquoteLists(rows);
    LearnedPrefixes.strip(rows);
    for (Row row : rows) {
      row.text = Markup.withoutFences(row.text);
    }
    var lines = new ArrayList<Line>(rows.size());
    for (Row row : Jobs.untangle(Doubles.undo(Wraps.undo(rows)))) {
      row.text = QuotedText.withoutOuterQuotes(Markup.withoutDecoration(row.text));
      lines.add(row.toLine());
    }
    return lines;
  }
}
