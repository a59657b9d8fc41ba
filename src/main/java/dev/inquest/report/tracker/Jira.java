package dev.inquest.report.tracker;

import dev.inquest.report.page.JiraMarkup;
import dev.inquest.report.page.Markup;
import org.jspecify.annotations.Nullable;

/** An issue in any Jira that takes wiki markup. */
final class Jira implements Tracker {
  @Override
  public String id() {
    return "jira";
  }

  @Override
  public String name() {
    return "Jira";
  }

  @Override
  public Markup markup() {
    return new JiraMarkup();
  }

  @Override
  public String extension() {
    return "txt";
  }

  /** The stated limit is 32,767, but descriptions just under it have been refused. */
  @Override
  public int limit() {
    return 30_000;
  }

  /** Filling the page in would take the project's internal number. */
  @Override
  public @Nullable Site site(String project) {
    if (project.isBlank()) {
      return null;
    }
    String root = Site.root(project);
    return new Site(
        root + "/secure/CreateIssue!default.jspa",
        "",
        root + "/issues/?jql=text%20~%20%22{words}%22");
  }

  @Override
  public String projectExample() {
    return "https://example.org/jira";
  }
}
