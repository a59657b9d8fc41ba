package dev.inquest.report.tracker;

import dev.inquest.report.page.Markup;
import dev.inquest.report.page.PlainText;
import org.jspecify.annotations.Nullable;

/** A bug in any Bugzilla, whose comments are plain text. */
sealed class Bugzilla implements Tracker permits GccBugzilla {
  @Override
  public String id() {
    return "bugzilla";
  }

  @Override
  public String name() {
    return "Bugzilla";
  }

  @Override
  public Markup markup() {
    return new PlainText();
  }

  @Override
  public String extension() {
    return "txt";
  }

  @Override
  public int limit() {
    return 65_535;
  }

  @Override
  public @Nullable Site site(String project) {
    return project.isBlank() ? null : Site.onBugzilla(Site.root(project), "");
  }

  @Override
  public String projectExample() {
    return "https://example.org/bugzilla";
  }
}
