package dev.inquest.report.content;

import static dev.inquest.report.page.Run.code;
import static dev.inquest.report.page.Run.words;

import dev.inquest.command.CommandLines;
import dev.inquest.model.SearchResult;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Run;
import dev.inquest.report.search.Summary;
import dev.inquest.report.share.Attachment;
import dev.inquest.report.share.Reproducer;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** How to see the failure again: the input, the command, and the versions that show it. */
final class Reproduction {
  private static final int MOST_COMMANDS = 4;
  private static final int OPEN_LINES = 60;
  private static final int MOST_LINES = 400;
  private static final int MOST_CHARACTERS = 19_000;

  private Reproduction() {}

  static List<Block> input(Material material) {
    if (material.disclosure().withholdsResults()) {
      return List.of(
          Block.Paragraph.of(
              words(
                  "The reduced input is left out: it was made from files that were not cleared for"
                      + " sharing.")));
    }
    Reproducer smallest = material.smallest();
    Attachment file = smallest != null ? smallest.file() : material.source();
    if (file == null) {
      return List.of();
    }
    var blocks = new ArrayList<>(file(material, file));
    if (smallest != null) {
      blocks.add(new Block.Code("console", "$ " + smallest.line(material.disclosure())));
      material
          .result(SearchResult.Space.INPUT)
          .ifPresent(result -> blocks.add(Block.Paragraph.of(words(Summary.of(result)))));
    }
    return blocks;
  }

  private static List<Block> file(Material material, Attachment file) {
    String text = material.disclosure().content(file);
    long lines = text == null ? 0 : text.lines().count();
    if (text == null || lines > MOST_LINES || text.length() > MOST_CHARACTERS) {
      return List.of(
          Block.Paragraph.of(
              code(file.name()), words(" is too long to show here; see the attachment.")));
    }
    String what =
        switch (file.role()) {
          case REDUCED -> ", reduced:";
          case IR_BEFORE -> ", the IR that it fails on:";
          default -> ":";
        };
    var listing = new Block.Code(language(file.name()), text);
    return List.of(
        Block.Paragraph.of(code(file.name()), words(what)),
        lines > OPEN_LINES ? new Block.Fold(lines + " lines", List.of(listing)) : listing);
  }

  private static String language(String name) {
    return switch (FilenameUtils.getExtension(name)) {
      case "ll" -> "llvm";
      case "rs" -> "rust";
      case "swift" -> "swift";
      case "c", "i" -> "c";
      case "cc", "cpp", "cxx", "ii" -> "cpp";
      default -> "";
    };
  }

  static List<Block> command(Material material) {
    Reproducer original = material.original();
    if (original != null) {
      var line = new Block.Code("console", "$ " + original.line(material.disclosure()));
      return material.smallest() == null
          ? List.of(line)
          : List.of(Block.Paragraph.of(words("On the original input:")), line);
    }
    // A failure in a build has no command of its own: the build's first steps are the way to it.
    List<String> lines =
        material.subject().analysis().commands().stream()
            .map(command -> "$ " + CommandLines.display(command))
            .distinct()
            .limit(MOST_COMMANDS)
            .toList();
    return lines.isEmpty()
        ? List.of()
        : List.of(
            Block.Paragraph.of(words("Commands that the log mentions:")),
            new Block.Code("console", String.join("\n", lines)));
  }

  static List<Block> versions(Material material) {
    var rows = new ArrayList<List<Run>>();
    rows.add(List.of(words("Compiler"), words("Result")));
    material
        .result(SearchResult.Space.TOOLCHAINS)
        .ifPresent(
            r ->
                r.probes()
                    .forEach(
                        p ->
                            rows.add(
                                List.of(
                                    words(p.point()),
                                    words(
                                        p.isBad()
                                            ? p.judgement().outcome().words()
                                            : p.judgement().reason())))));
    return rows.size() == 1 ? List.of() : List.of(new Block.Table(rows));
  }
}
