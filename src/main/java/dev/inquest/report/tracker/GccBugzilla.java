package dev.inquest.report.tracker;

import dev.inquest.model.Failure;
import dev.inquest.report.ReportSection;
import dev.inquest.report.content.Material;
import dev.inquest.report.content.Titles;
import java.util.List;

/** GCC's Bugzilla. It wants the preprocessed source attached by itself, not in an archive. */
final class GccBugzilla extends Bugzilla {
  @Override
  public String id() {
    return "gcc";
  }

  @Override
  public String name() {
    return "GCC";
  }

  @Override
  public String title(Material material) {
    Failure failure = material.failure();
    if (failure == null || !material.isCompilerCrash()) {
      return Titles.plain(material);
    }
    String message = material.message();
    String pass = failure.pass() == null ? "" : " (during pass " + failure.pass() + ")";
    return (message.startsWith("in ") ? "ICE " : "ICE: ")
        + message
        + Titles.placeIfVague(failure)
        + pass;
  }

  @Override
  public List<HeadedSections> parts() {
    return List.of(
        HeadedSections.of("", ReportSection.ANSWER, ReportSection.NOTES),
        HeadedSections.of("Version and system", ReportSection.ENVIRONMENT, ReportSection.VERSIONS),
        HeadedSections.of("Command line and source", ReportSection.COMMAND, ReportSection.INPUT),
        HeadedSections.of(
            "Compiler output",
            ReportSection.OUTPUT,
            ReportSection.STACK,
            ReportSection.OTHER_STACKS),
        HeadedSections.of("Findings", ReportSection.FINDINGS, ReportSection.OTHER_FAILURES));
  }

  @Override
  public List<Ask> asks() {
    return List.of(Ask.VERSION, Ask.COMMAND, Ask.REPRODUCER, Ask.REDUCED, Ask.OTHER_VERSIONS);
  }

  @Override
  public Site site(String project) {
    return Site.onBugzilla("https://gcc.gnu.org/bugzilla", "gcc");
  }

  @Override
  public String projectExample() {
    return "";
  }
}
