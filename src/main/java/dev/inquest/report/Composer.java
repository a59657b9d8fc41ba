package dev.inquest.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.report.content.Material;
import dev.inquest.report.content.Titles;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Inline;
import dev.inquest.report.page.PlainText;
import dev.inquest.report.tracker.Ask;
import dev.inquest.report.tracker.HeadedSections;
import dev.inquest.report.tracker.Tracker;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays a case out in a tracker's form, and within its limit. */
public final class Composer {
  private final Tracker tracker;
  private final Material material;
  private final String title;

  private final Map<ReportSection, List<Block>> sections = new EnumMap<>(ReportSection.class);

  private Composer(Tracker tracker, Material material) {
    this.tracker = tracker;
    this.material = material;
    title = Titles.fitted(tracker.title(material));
    for (HeadedSections part : tracker.parts()) {
      for (ReportSection section : part.sections()) {
        List<Block> blocks = isOmitted(section) ? List.of() : tracker.contents(section, material);
        if (!blocks.isEmpty()) {
          sections.put(section, blocks);
        }
      }
    }
  }

  private boolean isOmitted(ReportSection section) {
    return material.disclosure().choices().omitted().contains(section);
  }

  public static Report compose(Tracker tracker, Material material) {
    return new Composer(tracker, material).report();
  }

  private Report report() {
    Cuts cuts = Cuts.fewest(sections, tried -> length(page(tried)) <= tracker.limit());
    var checklist = new EnumMap<Ask, Boolean>(Ask.class);
    tracker.asks().stream()
        .filter(ask -> ask.appliesTo(material))
        .forEach(ask -> checklist.put(ask, ask.isMetBy(material)));
    return new Report(
        tracker,
        title,
        body(cuts),
        page(cuts),
        tracker.isForm() ? fields(cuts) : Map.of(),
        cuts.statement(),
        material.disclosure().warning(),
        checklist,
        Titles.searchWords(material),
        material.disclosure().hidden());
  }

  /** As the strictest server counts: in bytes, with the two that a browser sends for a line end. */
  private static long length(String text) {
    return text.getBytes(UTF_8).length + text.lines().count();
  }

  private String page(Cuts cuts) {
    return title.isEmpty() ? body(cuts) + "\n" : tracker.markup().page(title, body(cuts));
  }

  private String body(Cuts cuts) {
    var texts = new ArrayList<String>();
    for (HeadedSections part : tracker.parts()) {
      List<Block> blocks = blocks(part, cuts);
      if (!blocks.isEmpty()) {
        if (!part.heading().isEmpty()) {
          texts.add(tracker.markup().block(new Block.Heading(part.heading())));
        }
        // Indented, it is code in a Markdown file, and still unfenced for the form.
        texts.add(
            part.verbatim()
                ? verbatim(blocks).indent(4).stripTrailing()
                : tracker.markup().blocks(blocks));
      }
    }
    texts.add(footer(cuts, texts));
    return String.join("\n\n", texts);
  }

  private Map<String, String> fields(Cuts cuts) {
    var fields = new LinkedHashMap<String, String>();
    for (HeadedSections part : tracker.parts()) {
      List<Block> blocks = blocks(part, cuts);
      if (!blocks.isEmpty()) {
        fields.put(
            part.heading(), part.verbatim() ? verbatim(blocks) : tracker.markup().blocks(blocks));
      }
    }
    fields.merge(
        tracker.parts().getLast().heading(),
        footer(cuts, fields.values()),
        (text, end) -> text + "\n\n" + end);
    return fields;
  }

  private List<Block> blocks(HeadedSections part, Cuts cuts) {
    var blocks = new ArrayList<Block>();
    part.sections().forEach(section -> blocks.addAll(cuts.blocks(section)));
    if (blocks.isEmpty()) {
      boolean omitted = part.sections().stream().anyMatch(this::isOmitted);
      return part.otherwise().isEmpty()
          ? blocks
          : List.of(sentence(omitted ? "Left out." : part.otherwise()));
    }

    return blocks;
  }

  /**
   * For a field that the form wraps in a code fence. A zero-width space breaks any fence inside it.
   */
  private static String verbatim(List<Block> blocks) {
    return blocks.stream()
        .flatMap(
            block -> block instanceof Block.Fold fold ? fold.blocks().stream() : Stream.of(block))
        .map(
            block ->
                switch (block) {
                  case Block.Code code -> code.text();
                  default -> new PlainText().block(block);
                })
        .collect(Collectors.joining("\n\n"))
        .replaceAll("`(?=``)", "`\u200B");
  }

  /** Says what was replaced or cut, without promising that nothing private is left. */
  private String footer(Cuts cuts, Collection<String> above) {
    List<String> replaced =
        material.disclosure().hidden().stream()
            .filter(value -> above.stream().anyMatch(text -> text.contains(value.replacement())))
            .map(value -> value.kind().plural())
            .distinct()
            .toList();
    List<String> omitted =
        Stream.of(ReportSection.values())
            .filter(section -> section != ReportSection.NOTES && isOmitted(section))
            .map(section -> section.label().toLowerCase(Locale.ROOT))
            .toList();
    String text =
        "Written with Inquest. "
            + (replaced.isEmpty()
                ? ""
                : "Replaced where recognised: " + String.join(", ", replaced) + ". ")
            + (omitted.isEmpty() ? "" : "Left out by choice: " + String.join(", ", omitted) + ". ");
    return tracker.markup().block(sentence((text + cuts.statement()).strip()));
  }

  private static Block sentence(String text) {
    return Block.Paragraph.of(Inline.words(text));
  }
}
