package dev.inquest.report.content;

import static dev.inquest.report.page.Inline.code;
import static dev.inquest.report.page.Inline.words;
import static java.util.stream.Collectors.joining;

import dev.inquest.model.Failure;
import dev.inquest.model.Tool;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Inline;
import dev.inquest.report.share.RustcVersion;
import dev.inquest.text.clean.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The compiler's version. Only what a compiler really printed is shown as its output. */
final class Environment {
  private Environment() {}

  static List<Block> of(Material material) {
    Failure failure = material.failure();
    Tool tool = failure == null ? null : failure.tool();
    if (tool == null || !isKnown(tool)) {
      return List.of();
    }
    return printedByRustc(material)
        .<List<Block>>map(
            text ->
                List.of(
                    Block.Paragraph.of(code("rustc --version --verbose"), words(":")),
                    new Block.Code("", text)))
        .orElseGet(() -> List.of(new Block.Paragraph(describe(tool))));
  }

  static boolean isKnown(Tool tool) {
    return tool.version() != null || tool.commit() != null || tool.target() != null;
  }

  static List<Inline> describe(Tool tool) {
    var runs = new ArrayList<>(List.of(words(tool.nameAndVersion())));
    if (tool.commit() != null) {
      runs.addAll(List.of(words(" at "), Inline.hash(tool.commit())));
    }
    if (tool.target() != null) {
      runs.addAll(List.of(words(" for "), code(tool.target())));
    }
    return runs;
  }

  private static Optional<String> printedByRustc(Material material) {
    Failure failure = material.asRead();
    Tool tool = failure == null ? null : failure.tool();
    if (tool == null) {
      return Optional.empty();
    }
    return material.disclosure().textsOnVersions().stream()
        .map(text -> RustcVersion.in(text, tool))
        .filter(lines -> !lines.isEmpty())
        .findFirst()
        .map(lines -> lines.stream().map(Line::text).collect(joining("\n")))
        .map(material.disclosure()::redact);
  }
}
