package dev.inquest.report.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.model.Case;
import dev.inquest.report.Choices;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Exports;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipInputStream;

/** All that an export holds, as one text. */
final class Exported {
  private Exported() {}

  static String inEveryForm(Case subject, Choices choices) {
    return List.of("github", "rust", "json", "zip", "case").stream()
        .map(form -> "== " + form + "\n" + as(form, subject, choices))
        .collect(Collectors.joining("\n"));
  }

  static String as(String form, Case subject, Choices choices) {
    var exports = new Exports(subject, choices);
    var out = new ByteArrayOutputStream();
    try {
      switch (form) {
        case "json" -> exports.writeJson(out);
        case "zip" -> exports.writeZip(out);
        case "case" -> exports.writeCase(out);
        default ->
            out.write(exports.report(Trackers.named(form).orElseThrow()).text().getBytes(UTF_8));
      }
      return form.equals("zip") || form.equals("case") ? unzipped(out) : out.toString(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String unzipped(ByteArrayOutputStream bytes) throws IOException {
    var text = new StringBuilder();
    try (var zip = new ZipInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        text.append(entry.getName()).append('\n').append(new String(zip.readAllBytes(), UTF_8));
      }
    }
    return text.toString();
  }
}
