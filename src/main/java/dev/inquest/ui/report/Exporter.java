package dev.inquest.ui.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.cases.PortableCase;
import dev.inquest.model.Input;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import dev.inquest.report.Report;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Exports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Copies and saves the open case in each form, after asking for any consent that is needed. */
final class Exporter {
  private final Shell shell;
  private final ExportChoices choices;

  /** Returns a sentence for each thing that it left out. */
  private interface Writer {
    List<String> write(Exports exports, OutputStream out) throws IOException;
  }

  Exporter(Shell shell, ExportChoices choices) {
    this.shell = shell;
    this.choices = choices;
  }

  /** A comment has no tracker to open, so the tracker that suits the failure is used. */
  void withNewReport(Consumer<Report> use) {
    Tracker chosen = choices.tracker();
    withReport(
        chosen.equals(Trackers.COMMENT)
            ? Trackers.suiting(shell.session().view().failure())
            : chosen,
        use);
  }

  void withReport(Consumer<Report> use) {
    withReport(choices.tracker(), use);
  }

  private void withReport(Tracker tracker, Consumer<Report> use) {
    withExports(
        false,
        exports -> shell.tasks().run("Writing the report", _ -> exports.report(tracker), use));
  }

  void copyReport() {
    copy(choices.tracker());
  }

  void copyComment() {
    copy(Trackers.COMMENT);
  }

  private void copy(Tracker tracker) {
    String what =
        tracker.equals(Trackers.COMMENT) ? "the comment" : "the report for " + tracker.name();
    withReport(
        tracker,
        report -> shell.copy(report.text(), what + ". " + report.cut() + " " + report.warning()));
  }

  void copyJson() {
    withExports(
        false,
        exports ->
            shell
                .tasks()
                .run(
                    "Writing JSON",
                    _ -> {
                      var json = new ByteArrayOutputStream();
                      exports.writeJson(json);
                      return json.toString(UTF_8);
                    },
                    json -> shell.copy(json, "the case as JSON")));
  }

  void saveReport() {
    saveReport(choices.tracker());
  }

  void saveHtml() {
    saveReport(Trackers.HTML);
  }

  private void saveReport(Tracker tracker) {
    save(
        "report." + tracker.extension(),
        false,
        (exports, out) -> {
          Report report = exports.report(tracker);
          out.write(report.text().getBytes(UTF_8));
          return List.of(report.cut(), report.warning());
        });
  }

  void saveJson() {
    save(
        "report.json",
        false,
        (exports, out) -> {
          exports.writeJson(out);
          return List.of();
        });
  }

  void saveZip() {
    saveArchive("reproducer.zip", Exports::writeZip);
  }

  void saveCase() {
    saveArchive("case" + PortableCase.EXTENSION, Exports::writeCase);
  }

  private void saveArchive(String name, Writer writer) {
    List<String> dumps =
        choices.subject().inputs().stream()
            .filter(input -> input.kind() == Input.Kind.DUMP && input.path() != null)
            .map(Input::name)
            .toList();
    if (dumps.isEmpty()) {
      save(name, false, writer);
    } else {
      Consent.aboutDumps(shell, dumps, included -> save(name, included, writer));
    }
  }

  private void save(String name, boolean dumps, Writer writer) {
    withExports(
        dumps,
        exports ->
            shell
                .dialogs()
                .chooseSaveFile("Export", name)
                .ifPresent(
                    file ->
                        shell
                            .tasks()
                            .run(
                                "Saving " + file.getFileName(),
                                _ -> write(file, exports, writer),
                                shell::tell)));
  }

  private static String write(Path file, Exports exports, Writer writer) {
    var said = new ArrayList<>(List.of("Saved " + file + "."));
    try {
      AtomicFiles.write(file, out -> said.addAll(writer.write(exports, out)));
    } catch (IOException e) {
      throw UserError.cannot("save " + file, e);
    }
    return String.join(" ", said);
  }

  private void withExports(boolean dumps, Consumer<Exports> use) {
    if (choices.mustAsk()) {
      askAboutOutsideFiles(() -> use.accept(choices.exports(dumps)));
    } else {
      use.accept(choices.exports(dumps));
    }
  }

  void askAboutOutsideFiles(Runnable then) {
    List<String> files = Exports.outsideFiles(choices.subject());
    Consent.aboutOutsideFiles(
        shell,
        files,
        allowed -> {
          choices.answerAboutOutsideFiles(files, allowed);
          then.run();
        });
  }
}
