package dev.inquest.report.content;

import static dev.inquest.report.page.Inline.words;

import dev.inquest.command.CommandLines;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.report.page.Block;
import dev.inquest.report.share.Reproducer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The two builds of a program that goes wrong, each with what it does. */
public final class Outputs {
  private Outputs() {}

  public static List<Block> blocks(WrongOutput wrong) {
    if (wrong.expected().commands().isEmpty()) {
      return List.of(
          new Block.Code("console", session(wrong.actual())),
          Block.Paragraph.of(words("Expected:")),
          new Block.Code("", session(wrong.expected())));
    }
    return List.of(
        new Block.Code("console", session(wrong.expected()) + "\n" + session(wrong.actual())));
  }

  /** As a terminal would show it, with any ending other than success. */
  public static String session(Behaviour behaviour) {
    var lines = new ArrayList<String>();
    if (!behaviour.commands().isEmpty()) {
      lines.add("$ " + commands(behaviour));
    }
    lines.addAll(behaviour.lines());
    if (!Objects.equals(behaviour.status(), 0) || behaviour.lines().isEmpty()) {
      lines.add("[" + behaviour.ending() + "]");
    }
    return String.join("\n", lines);
  }

  public static String commands(Behaviour behaviour) {
    return behaviour.commands().stream()
        .map(CommandLines::display)
        .collect(Collectors.joining(" && "));
  }

  /** The runs on the input that the report shows. */
  static Optional<WrongOutput> of(Material material) {
    List<Reproducer> shown = ReproductionSteps.shown(material);
    boolean reduced = !shown.isEmpty() && shown.getFirst().equals(material.smallest());
    return material.subject().results().reversed().stream()
        .filter(result -> reduced || result.space() != SearchResult.Space.INPUT)
        .flatMap(result -> result.conclusion(WrongOutput.class).stream())
        .findFirst();
  }
}
