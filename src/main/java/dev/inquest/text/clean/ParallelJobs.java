package dev.inquest.text.clean;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the lines of each parallel job together. */
final class ParallelJobs {
  private ParallelJobs() {}

  static List<WorkingLine> untangle(List<WorkingLine> rows) {
    var ordered = new ArrayList<WorkingLine>(rows.size());
    var run = new LinkedHashMap<String, List<WorkingLine>>();
    for (WorkingLine row : rows) {
      if (row.job != null) {
        run.computeIfAbsent(row.job, _ -> new ArrayList<>()).add(row);
      } else {
        flush(run, ordered);
        ordered.add(row);
      }
    }
    flush(run, ordered);
    return ordered;
  }

  private static void flush(Map<String, List<WorkingLine>> run, List<WorkingLine> ordered) {
    if (!run.isEmpty()) {
      run.values().forEach(ordered::addAll);
      run.clear();
    }
  }
}
