package dev.inquest.report;

import dev.inquest.report.content.Material;
import dev.inquest.report.content.Titles;
import dev.inquest.report.share.Attachment;
import dev.inquest.report.share.Disclosure;
import dev.inquest.report.share.Reproducer;
import java.io.OutputStream;

/** What {@code report --to json} prints: the analysis, the searches and the reproducer. */
public final class ReportJson {
  private ReportJson() {}

  public static void write(Material material, OutputStream out) {
    JsonOutput.document(
        out,
        json -> {
          json.text("title", Titles.fitted(Titles.plain(material)));
          if (!material.subject().notes().isEmpty()) {
            json.text("notes", material.subject().notes());
          }
          new AnalysisJson(json).fields(material.subject());
          json.objects("searches", material.subject().results(), new SearchJson(json)::fields);
          Reproducer smallest = material.smallest();
          if (smallest != null) {
            reproducer(smallest, material.disclosure(), json);
          }
        });
  }

  private static void reproducer(Reproducer reproducer, Disclosure disclosure, JsonOutput json) {
    json.start("reproducer");
    new AnalysisJson(json).command("command", reproducer.portable(disclosure));
    file(reproducer.files().getFirst(), disclosure, json);
    if (reproducer.files().size() > 1) {
      json.objects(
          "otherFiles",
          reproducer.files().subList(1, reproducer.files().size()),
          file -> file(file, disclosure, json));
    }
    Reproducer.Redacted state = disclosure.afterRedaction(reproducer);
    json.text("afterRedaction", state == Reproducer.Redacted.UNCHANGED ? null : Ids.of(state));
    json.end();
  }

  private static void file(Attachment file, Disclosure disclosure, JsonOutput json) {
    json.text("name", file.name());
    json.text("text", disclosure.content(file));
  }
}
