package dev.inquest.report.tracker;

import dev.inquest.report.Section;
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
  public List<Part> parts() {
    return List.of(
        Part.of(
            "Summary",
            Section.ANSWER,
            Section.NOTES,
            Section.INPUT,
            Section.COMMAND,
            Section.VERSIONS),
        Part.of("Version", Section.ENVIRONMENT).orElse("The version is not known."),
        Part.of(
            "Error output",
            Section.OUTPUT,
            Section.STACK,
            Section.OTHER_STACKS,
            Section.FINDINGS,
            Section.OTHER_FAILURES));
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
