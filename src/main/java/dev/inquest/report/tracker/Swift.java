package dev.inquest.report.tracker;

import dev.inquest.report.ReportSection;
import java.util.List;

/** Swift's crash form. Its fields have no ids, so they are copied one by one. */
final class Swift implements Tracker {
  @Override
  public String id() {
    return "swift";
  }

  @Override
  public String name() {
    return "Swift";
  }

  @Override
  public List<HeadedSections> parts() {
    return List.of(
        HeadedSections.of("Description", ReportSection.ANSWER, ReportSection.NOTES),
        HeadedSections.of("Reproduction", ReportSection.INPUT, ReportSection.COMMAND)
            .orElse("There is no reproducer yet."),
        HeadedSections.of("Stack dump", ReportSection.OUTPUT, ReportSection.STACK)
            .orElse("There is none.")
            .asVerbatim(),
        HeadedSections.of("Expected behavior").orElse("It should not crash."),
        HeadedSections.of("Environment", ReportSection.ENVIRONMENT, ReportSection.VERSIONS)
            .orElse("The version is not known."),
        HeadedSections.of(
            "Additional information",
            ReportSection.FINDINGS,
            ReportSection.OTHER_FAILURES,
            ReportSection.OTHER_STACKS));
  }

  @Override
  public boolean isForm() {
    return true;
  }

  @Override
  public Site site(String project) {
    return Site.onGitHub("https://github.com/swiftlang/swift", "crash-report.yml");
  }
}
