package dev.inquest.report.tracker;

import dev.inquest.report.Section;
import java.util.List;

/**
 * Sections under one heading.
 *
 * @param heading empty for none
 * @param otherwise what a part that the tracker requires says when it is empty; else empty
 * @param verbatim whether the tracker's form shows the whole part as code by itself
 */
public record Part(String heading, List<Section> sections, String otherwise, boolean verbatim) {
  static Part of(String heading, Section... sections) {
    return new Part(heading, List.of(sections), "", false);
  }

  Part orElse(String text) {
    return new Part(heading, sections, text, verbatim);
  }

  Part asVerbatim() {
    return new Part(heading, sections, otherwise, true);
  }
}
