package dev.inquest.workbench;

import dev.inquest.issue.Issue;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.report.page.Printable;
import dev.inquest.triage.Headline;
import java.util.List;

/** A case is named after what it holds, until it is given another name. */
public final class CaseTitles {
  private CaseTitles() {}

  /** Gives {@code after} a new automatic title, unless the user had renamed {@code before}. */
  public static Case follow(Case before, Case after) {
    return isAutomatic(before) ? after.withTitle(of(after)) : after;
  }

  public static Case ofIssue(Case subject, Issue issue) {
    return isAutomatic(subject) && !issue.title().isBlank()
        ? subject.withTitle(Printable.clip(Printable.line(issue.title()), 160))
        : subject;
  }

  private static boolean isAutomatic(Case subject) {
    String title = subject.title();
    return title.isEmpty()
        || subject.inputs().isEmpty()
        || title.equals(firstName(subject))
        || title.equals(of(subject));
  }

  private static String of(Case subject) {
    List<Failure> failures = subject.analysis().failures();
    return failures.isEmpty() ? firstName(subject) : Headline.of(failures.getFirst()).title();
  }

  private static String firstName(Case subject) {
    return subject.inputs().isEmpty() ? "Empty case" : subject.inputs().getFirst().name();
  }
}
