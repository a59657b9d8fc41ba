package dev.inquest.report;

import dev.inquest.cases.Batch;
import dev.inquest.cases.Bug;
import dev.inquest.platform.Plurals;
import dev.inquest.report.page.Printable;
import dev.inquest.triage.Headline;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code group} prints. */
public final class BatchReport {
  public static final String UNCERTAIN =
      "These look alike, but say too little to be sure of one bug.";

  private static final int FILES_SHOWN = 3;
  private static final int WIDTH = 160;

  private BatchReport() {}

  /** {@code 3 bugs in 120 files; 4 with no failure}. */
  public static String totals(Batch batch) {
    return Plurals.count(batch.bugs().size(), "bug")
        + " in "
        + Plurals.count(batch.files(), "file")
        + (batch.clean().isEmpty() ? "" : "; " + batch.clean().size() + " with no failure")
        + (batch.problems().isEmpty() ? "" : "; " + batch.problems().size() + " unreadable");
  }

  /** {@code full} names every file. */
  public static String text(Batch batch, boolean full) {
    var lines = new ArrayList<>(List.of(totals(batch)));
    for (Bug bug : batch.bugs()) {
      Headline headline = Headline.of(bug.example());
      lines.add("");
      lines.add(
          String.format(
              Locale.ROOT, "%6d  %s", bug.files().size(), Printable.line(headline.title())));
      lines.add(indented(Printable.clip(headline.message(), WIDTH)));
      if (!bug.certain()) {
        lines.add(indented(UNCERTAIN));
      }
      files(bug.files(), full, lines);
    }
    if (full && !batch.clean().isEmpty()) {
      lines.add(String.format(Locale.ROOT, "\n%6d  No failure", batch.clean().size()));
      files(batch.clean(), true, lines);
    }
    return String.join("\n", lines) + "\n";
  }

  public static void writeJson(Batch batch, OutputStream out) {
    JsonOutput.document(
        out,
        json -> {
          json.number("files", batch.files());
          json.objects(
              "groups",
              batch.bugs(),
              bug -> {
                Headline headline = Headline.of(bug.example());
                json.number("count", bug.files().size());
                json.text("signature", bug.example().signature());
                json.text("kind", bug.example().kind().id());
                json.text("title", headline.title());
                json.text("message", headline.message());
                json.flag("uncertain", !bug.certain());
                json.texts("files", names(bug.files()));
              });
          json.texts("noFailure", names(batch.clean()));
          json.texts("problems", batch.problems());
        });
  }

  private static void files(List<Path> files, boolean full, List<String> lines) {
    int shown = full || files.size() <= FILES_SHOWN + 1 ? files.size() : FILES_SHOWN;
    files.subList(0, shown).forEach(file -> lines.add(indented("  " + file)));
    if (shown < files.size()) {
      lines.add(indented("  ... " + (files.size() - shown) + " more (--full names them)"));
    }
  }

  private static List<String> names(List<Path> files) {
    return files.stream().map(Path::toString).toList();
  }

  private static String indented(String text) {
    return "        " + Printable.line(text);
  }
}
