package dev.inquest.cli;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.platform.Settings;
import dev.inquest.report.page.Printable;
import dev.inquest.source.SourceFile;
import dev.inquest.workbench.Sources;
import java.util.HashSet;
import java.util.Locale;

/** The source around each failure's blamed line, for a terminal. */
final class BlamedLines {
  private static final int AROUND = 2;
  private static final int MOST_PLACES = 20;
  private static final int WIDTH = 200;

  private BlamedLines() {}

  static String of(Settings settings, Case subject) {
    var text = new StringBuilder();
    var sources = new Sources();
    var shown = new HashSet<String>();
    for (Failure failure : subject.analysis().failures()) {
      Location place = failure.blamedLocation();
      if (place != null
          && place.line() != null
          && shown.size() < MOST_PLACES
          && shown.add(place.toString())) {
        SourceFile file = sources.find(settings, subject, failure, place).orElse(null);
        if (file != null) {
          append(text.append('\n'), file, place.line());
        } else if (subject.repository() != null) {
          text.append("\nSource: ")
              .append(Printable.line(place.fileName()))
              .append(" was not found\n");
        }
      }
    }
    return text.toString();
  }

  private static void append(StringBuilder text, SourceFile file, int line) {
    text.append(Printable.line("Source: " + file.path() + ":" + line + ", " + file.origin()))
        .append('\n');
    if (file.doubt() != null) {
      text.append("  ").append(Printable.line(file.doubt())).append('\n');
    }
    for (int at = Math.max(1, line - AROUND);
        at <= Math.min(file.lines().size(), line + AROUND);
        at++) {
      String code = Printable.clip(Printable.text(file.lines().get(at - 1)), WIDTH);
      text.append(
              String.format(Locale.ROOT, "  %s %5d  %s", at == line ? ">" : " ", at, code)
                  .stripTrailing())
          .append('\n');
    }
  }
}
