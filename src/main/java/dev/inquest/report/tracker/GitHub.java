package dev.inquest.report.tracker;

import org.jspecify.annotations.Nullable;

/** An issue of any project on GitHub. */
final class GitHub implements Tracker {
  @Override
  public String id() {
    return "github";
  }

  @Override
  public String name() {
    return "GitHub";
  }

  @Override
  public @Nullable Site site(String project) {
    return project.isBlank() ? null : Site.onGitHub(Site.root(project), "");
  }

  @Override
  public String projectExample() {
    return "https://github.com/owner/project";
  }
}
