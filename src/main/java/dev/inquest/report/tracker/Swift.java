package dev.inquest.report.tracker;

import dev.inquest.report.Section;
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
  public List<Part> parts() {
    return List.of(
        Part.of("Description", Section.ANSWER, Section.NOTES),
        Part.of("Reproduction", Section.INPUT, Section.COMMAND)
            .orElse("There is no reproducer yet."),
        Part.of("Stack dump", Section.OUTPUT, Section.STACK).orElse("There is none.").asVerbatim(),
        Part.of("Expected behavior").orElse("It should not crash."),
        Part.of("Environment", Section.ENVIRONMENT, Section.VERSIONS)
            .orElse("The version is not known."),
        Part.of(
            "Additional information",
            Section.FINDINGS,
            Section.OTHER_FAILURES,
            Section.OTHER_STACKS));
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
