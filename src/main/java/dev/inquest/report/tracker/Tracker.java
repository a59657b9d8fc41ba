package dev.inquest.report.tracker;

import dev.inquest.report.ReportSection;
import dev.inquest.report.content.Contents;
import dev.inquest.report.content.Material;
import dev.inquest.report.content.Titles;
import dev.inquest.report.page.Block;
import dev.inquest.report.page.Markdown;
import dev.inquest.report.page.Markup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place that reports go to, and its form. The defaults are those of an issue on GitHub. */
public interface Tracker {
  /** As {@code --to} spells it. */
  String id();

  String name();

  default Markup markup() {
    return new Markdown();
  }

  default String extension() {
    return "md";
  }

  /** The most characters that a report may have. */
  default int limit() {
    return 65_536;
  }

  default String title(Material material) {
    return Titles.plain(material);
  }

  default List<HeadedSections> parts() {
    return List.of(
        HeadedSections.of("", ReportSection.ANSWER),
        HeadedSections.of("Notes", ReportSection.NOTES),
        HeadedSections.of(
            "To reproduce", ReportSection.INPUT, ReportSection.COMMAND, ReportSection.VERSIONS),
        HeadedSections.of(
            "Output", ReportSection.OUTPUT, ReportSection.STACK, ReportSection.OTHER_STACKS),
        HeadedSections.of("Findings", ReportSection.FINDINGS, ReportSection.OTHER_FAILURES));
  }

  /** What a section holds in this form. */
  default List<Block> contents(ReportSection section, Material material) {
    return Contents.of(section, material);
  }

  /** Whether each part goes into a field of its own, and not into one body. */
  default boolean isForm() {
    return false;
  }

  default List<Ask> asks() {
    return List.of(Ask.SYMBOLS, Ask.VERSION, Ask.COMMAND, Ask.REPRODUCER);
  }

  /**
   * The tracker's pages, for the project address that the user gave. Null if it has none, or if it
   * needs an address and got none.
   */
  @Nullable Site site(String project);

  /** What the project's address looks like, for a tracker that many projects use; else empty. */
  default String projectExample() {
    return "";
  }
}
