package dev.inquest.report.content;

import static dev.inquest.report.page.Inline.code;
import static dev.inquest.report.page.Inline.words;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import dev.inquest.issue.FileType;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Reduced;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Inline;
import dev.inquest.report.share.Attachment;
import dev.inquest.report.share.Reproducer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How to see the failure again: the input, the command, and the versions that show it. */
final class ReproductionSteps {
  private static final int MOST_COMMANDS = 4;
  private static final int OPEN_LINES = 60;
  private static final int MOST_LINES = 400;
  private static final int MOST_CHARACTERS = 19_000;

  private ReproductionSteps() {}

  /**
   * The reproducers to show, the one that a reader takes in soonest first. IR does not replace the
   * source that it was made from, as a reduced source does.
   */
  static List<Reproducer> shown(Material material) {
    Reproducer smallest = material.smallest();
    Reproducer original = material.original();
    if (smallest == null || original == null) {
      return Stream.of(smallest, original).filter(Objects::nonNull).toList();
    } else if (!fits(original.files())) {
      return List.of(smallest);
    } else if (!fits(smallest.files())) {
      return List.of(original);
    } else if (smallest.files().getFirst().isIr() == original.files().getFirst().isIr()) {
      return List.of(smallest);
    }
    return lines(original.files()) <= lines(smallest.files())
        ? List.of(original, smallest)
        : List.of(smallest, original);
  }

  static List<Block> input(Material material) {
    if (material.disclosure().withholdsResults()) {
      return List.of(
          Block.Paragraph.of(
              words(
                  "The reduced input is left out: it was made from files that were not cleared for"
                      + " sharing.")));
    }
    List<Reproducer> shown = shown(material);
    return listings(
        material, shown.isEmpty() ? material.files() : shown.getFirst().files(), OPEN_LINES);
  }

  static List<Block> command(Material material) {
    var blocks = new ArrayList<>(ownCommand(material));
    material.bisection().ifPresent(how -> blocks.addAll(bisection(how)));
    return blocks;
  }

  private static List<Block> ownCommand(Material material) {
    List<Reproducer> shown = shown(material);
    if (shown.isEmpty()) {
      return mentioned(material);
    }
    // For wrong code the report opens with the commands.
    var blocks =
        new ArrayList<>(
            Outputs.of(material).isPresent()
                ? afterRedaction(material, shown.getFirst())
                : line(material, shown.getFirst()));
    if (shown.size() > 1) {
      Reproducer other = shown.getLast();
      var inner = new ArrayList<>(listings(material, other.files(), MOST_LINES));
      inner.addAll(line(material, other));
      triedWith(material, other).ifPresent(inner::add);
      blocks.add(new Block.Fold(other.files().getFirst().isIr() ? "As IR" : "The source", inner));
    }
    return blocks;
  }

  private static List<Block> line(Material material, Reproducer reproducer) {
    var line = new Block.Code("console", "$ " + reproducer.line(material.disclosure()));
    return Stream.concat(Stream.of(line), afterRedaction(material, reproducer).stream()).toList();
  }

  /** Reduced IR is run with opt or llc, whose version the rest of the report does not give. */
  static Optional<Block> triedWith(Material material, Reproducer reproducer) {
    Attachment file = reproducer.files().getFirst();
    return material
        .result(SearchResult.Space.INPUT)
        .filter(_ -> file.isIr() && file.role() == Attachment.Role.REDUCED)
        .flatMap(result -> result.conclusion(Reduced.class))
        .map(reduced -> Block.Paragraph.of(words("It fails on " + reduced.failsOn() + ".")));
  }

  /** A sentence, if redaction changed a reproducer that was run. */
  static List<Block> afterRedaction(Material material, Reproducer reproducer) {
    String remark =
        switch (material.disclosure().afterRedaction(reproducer)) {
          case UNCHANGED -> "";
          case STILL_FAILS ->
              "Private values in this reproducer were replaced, and it still fails in the same"
                  + " way.";
          case NO_LONGER_FAILS ->
              "Private values in this reproducer were replaced, and it no longer fails in this"
                  + " way.";
          case NOT_RUN -> "Private values in this reproducer were replaced after it was last run.";
        };
    return remark.isEmpty() ? List.of() : List.of(Block.Paragraph.of(words(remark)));
  }

  private static List<Block> bisection(CommitConclusion.Searched how) {
    String lines =
        Stream.of(how.build(), Syntax.POSIX.join(how.test()))
            .filter(line -> line != null && !line.isEmpty())
            .map(line -> "$ " + line)
            .collect(Collectors.joining("\n"));
    return lines.isEmpty()
        ? List.of()
        : List.of(
            Block.Paragraph.of(words("At each commit, the bisection ran:")),
            new Block.Code("console", lines));
  }

  /** A failure in a build has no command of its own: the build's steps are the way to it. */
  private static List<Block> mentioned(Material material) {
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

  private static boolean fits(List<Attachment> files) {
    return !files.isEmpty()
        && files.stream()
                .mapToLong(f -> f.text() == null ? Integer.MAX_VALUE : f.text().length())
                .sum()
            <= MOST_CHARACTERS
        && lines(files) <= MOST_LINES;
  }

  private static long lines(List<Attachment> files) {
    return files.stream().mapToLong(f -> f.text() == null ? 0 : f.text().lines().count()).sum();
  }

  /** A file of more than {@code open} lines is folded. */
  private static List<Block> listings(Material material, List<Attachment> files, int open) {
    var blocks = new ArrayList<Block>();
    for (Attachment file : files) {
      String text = fits(files) ? material.disclosure().content(file) : null;
      if (text == null) {
        blocks.add(
            Block.Paragraph.of(
                code(file.name()), words(" is too long to show here; see the attachment.")));
        continue;
      }
      String what =
          switch (file.role()) {
            case REDUCED -> file.name().startsWith("reduced") ? ":" : ", reduced:";
            case IR_BEFORE -> ", the IR that it fails on:";
            default -> ":";
          };
      long lines = text.lines().count();
      var listing = new Block.Code(file.isIr() ? "llvm" : language(file.name()), text);
      blocks.add(Block.Paragraph.of(code(file.name()), words(what)));
      blocks.add(lines > open ? new Block.Fold(lines + " lines", List.of(listing)) : listing);
    }
    return blocks;
  }

  /** The word after a Markdown fence. */
  static String language(String name) {
    return name.endsWith(".swift")
        ? "swift"
        : FileType.ofFile(name).map(FileType::label).orElse("");
  }

  /** Versions in a row that do the same share a line. */
  static List<Block> versions(Material material) {
    List<ProbeResult> probes =
        material.result(SearchResult.Space.TOOLCHAINS).map(SearchResult::probes).orElse(List.of());
    var rows = new ArrayList<List<Inline>>();
    rows.add(List.of(words("Compiler"), words("Result")));
    for (int at = 0; at < probes.size(); ) {
      String result = result(probes.get(at));
      var names = new StringBuilder(probes.get(at).point());
      String tool = names.substring(0, names.indexOf(" ") + 1);
      while (++at < probes.size()
          && result(probes.get(at)).equals(result)
          && probes.get(at).point().startsWith(tool)) {
        names.append(", ").append(probes.get(at).point().substring(tool.length()));
      }
      rows.add(List.of(words(names.toString()), words(result)));
    }
    // Versions say nothing of a program that is itself at fault.
    return rows.size() == 1 || material.undefinedBehaviour().isPresent()
        ? List.of()
        : List.of(new Block.Table(rows));
  }

  private static String result(ProbeResult probe) {
    return probe.isBad() ? probe.judgement().outcome().words() : probe.judgement().reason();
  }
}
