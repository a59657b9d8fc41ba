package dev.inquest.report.tracker;

import dev.inquest.model.Failure;
import dev.inquest.report.ReportSection;
import dev.inquest.report.content.Material;
import dev.inquest.report.content.Titles;
import java.util.List;

/** rustc's template for an internal compiler error. */
final class Rust implements Tracker {
  @Override
  public String id() {
    return "rust";
  }

  @Override
  public String name() {
    return "Rust";
  }

  @Override
  public String title(Material material) {
    Failure failure = material.failure();
    return failure == null || !material.isCompilerCrash()
        ? Titles.plain(material)
        : "ICE: " + material.message() + Titles.placeIfVague(failure);
  }

  @Override
  public List<HeadedSections> parts() {
    return List.of(
        HeadedSections.of("", ReportSection.ANSWER, ReportSection.NOTES),
        HeadedSections.of("Code", ReportSection.INPUT, ReportSection.COMMAND)
            .orElse("There is no reproducer yet."),
        HeadedSections.of("Meta", ReportSection.ENVIRONMENT, ReportSection.VERSIONS)
            .orElse("The version is not known."),
        HeadedSections.of(
            "Error output", ReportSection.OUTPUT, ReportSection.STACK, ReportSection.OTHER_STACKS),
        HeadedSections.of("Findings", ReportSection.FINDINGS, ReportSection.OTHER_FAILURES));
  }

  @Override
  public List<Ask> asks() {
    return List.of(
        Ask.SYMBOLS, Ask.VERSION, Ask.COMMAND, Ask.REPRODUCER, Ask.REDUCED, Ask.OTHER_VERSIONS);
  }

  /** The template brings its labels, which most people may not set through the address. */
  @Override
  public Site site(String project) {
    return Site.onGitHub("https://github.com/rust-lang/rust", "ice.md");
  }
}
