package dev.inquest.workbench;

import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Complaint;
import dev.inquest.model.search.IssueVerdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/**
 * The issue that a case's text holds.
 *
 * @param leads whether the case should open on the Issue pane
 */
public record CaseIssue(Issue issue, boolean leads) {
  /** A longer text is a log, which is not worth reading as Markdown on every opening. */
  static final long LONGEST = 1 << 20;

  /** Empty when the text is no report about a compiler, or its sources came as files. */
  public static Optional<CaseIssue> of(Case subject) {
    boolean tried = IssueVerdict.latestIn(subject.results()).isPresent();
    boolean hasFiles =
        subject.inputs().stream()
            .map(Input::kind)
            .anyMatch(
                EnumSet.of(Input.Kind.SOURCE, Input.Kind.SCRIPT, Input.Kind.IR, Input.Kind.DUMP)
                    ::contains);
    if (!tried
        && (hasFiles
            || Reproductions.textOf(subject).filter(text -> text.size() <= LONGEST).isEmpty())) {
      return Optional.empty();
    }
    Issue issue = Reproductions.issueOf(subject).orElse(null);
    if (issue == null) {
      return Optional.empty();
    }
    boolean crashed =
        subject.analysis().failures().stream()
            .anyMatch(failure -> failure.kind() == Failure.Kind.COMPILER_CRASH);
    boolean ofCompiler =
        crashed || subject.analysis().failures().isEmpty() || issue.complaint() != Complaint.CRASH;
    boolean leads =
        (tried && !hasFiles)
            || (ofCompiler && issue.recipes().stream().anyMatch(IssueRecipe::whole));
    boolean offered =
        tried
            || (ofCompiler && (crashed || !issue.recipes().isEmpty() || !issue.links().isEmpty()));
    return offered ? Optional.of(new CaseIssue(issue, leads)) : Optional.empty();
  }

  /** The verdict on an issue that holds no code, for which nothing has to be run. */
  public SearchResult withoutCode() {
    var verdict =
        new IssueVerdict(
            IssueVerdict.Status.NO_REPRODUCER,
            issue.complaint(),
            "",
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            null,
            issue.links());
    return new SearchResult(
        "",
        SearchResult.Space.TOOLCHAINS,
        SearchResult.Outcome.NOT_REPRODUCED,
        List.of(verdict),
        null,
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        null,
        List.of());
  }
}
