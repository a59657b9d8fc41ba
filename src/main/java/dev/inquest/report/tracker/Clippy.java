package dev.inquest.report.tracker;

import dev.inquest.report.ReportSection;
import dev.inquest.report.content.Material;
import java.util.List;

/**
 * Clippy's form for an internal compiler error. Its lints run inside rustc, but are not rustc's.
 */
final class Clippy implements Tracker {
  private final Tracker rust = new Rust();

  @Override
  public String id() {
    return "clippy";
  }

  @Override
  public String name() {
    return "Clippy";
  }

  @Override
  public String title(Material material) {
    return rust.title(material);
  }

  @Override
  public List<HeadedSections> parts() {
    return List.of(
        HeadedSections.of(
            "Summary",
            ReportSection.ANSWER,
            ReportSection.NOTES,
            ReportSection.INPUT,
            ReportSection.COMMAND,
            ReportSection.VERSIONS),
        HeadedSections.of("Version", ReportSection.ENVIRONMENT).orElse("The version is not known."),
        HeadedSections.of(
            "Error output",
            ReportSection.OUTPUT,
            ReportSection.STACK,
            ReportSection.OTHER_STACKS,
            ReportSection.FINDINGS,
            ReportSection.OTHER_FAILURES));
  }

  @Override
  public boolean isForm() {
    return true;
  }

  @Override
  public List<Ask> asks() {
    return rust.asks();
  }

  @Override
  public Site site(String project) {
    return Site.onGitHub("https://github.com/rust-lang/rust-clippy", "ice.yml");
  }
}
