package dev.inquest.report.tracker;

import dev.inquest.report.ReportSection;
import dev.inquest.report.content.IssueComment;
import dev.inquest.report.content.Material;
import dev.inquest.report.page.Block;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A short comment on the issue whose code was tried. */
final class Comment implements Tracker {
  @Override
  public String id() {
    return "comment";
  }

  @Override
  public String name() {
    return "Comment on the issue";
  }

  @Override
  public int limit() {
    return 4_000;
  }

  @Override
  public String title(Material material) {
    return "";
  }

  @Override
  public List<HeadedSections> parts() {
    return List.of(
        HeadedSections.of(
            "",
            ReportSection.ANSWER,
            ReportSection.VERSIONS,
            ReportSection.INPUT,
            ReportSection.COMMAND));
  }

  @Override
  public List<Block> contents(ReportSection section, Material material) {
    return IssueComment.of(section, material);
  }

  @Override
  public List<Ask> asks() {
    return List.of();
  }

  @Override
  public @Nullable Site site(String project) {
    return null;
  }
}
