package dev.inquest.report.tracker;

import dev.inquest.report.ReportSection;
import java.util.List;

/**
 * Sections under one heading.
 *
 * @param heading empty for none
 * @param otherwise what a part that the tracker requires says when it is empty; else empty
 * @param verbatim whether the tracker's form shows the whole part as code by itself
 */
public record HeadedSections(
    String heading, List<ReportSection> sections, String otherwise, boolean verbatim) {
  static HeadedSections of(String heading, ReportSection... sections) {
    return new HeadedSections(heading, List.of(sections), "", false);
  }

  HeadedSections orElse(String text) {
    return new HeadedSections(heading, sections, text, verbatim);
  }

  HeadedSections asVerbatim() {
    return new HeadedSections(heading, sections, otherwise, true);
  }
}
