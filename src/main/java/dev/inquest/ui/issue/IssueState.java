package dev.inquest.ui.issue;

import dev.inquest.issue.Issue;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.Plurals;
import dev.inquest.report.search.Summary;
import dev.inquest.workbench.CaseIssue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the Issue pane draws from.
 *
 * @param result the latest verdict of the case
 * @param attempt set while the issue is being tried
 * @param typed what the user has put in the editor since that verdict
 */
record IssueState(
    String caseId,
    CaseIssue reading,
    @Nullable SearchResult result,
    @Nullable LiveReproduction attempt,
    @Nullable EditedCode typed) {

  Issue issue() {
    return reading.issue();
  }

  @Nullable IssueVerdict verdict() {
    return result == null ? null : result.conclusion(IssueVerdict.class).orElseThrow();
  }

  EditedCode code() {
    return typed != null ? typed : EditedCode.of(issue(), verdict());
  }

  /** Whether there is a verdict, and it is for the code and command now in the editor. */
  boolean isAnswered() {
    return attempt == null
        && result != null
        && (typed == null || typed.runsLike(EditedCode.of(issue(), verdict())));
  }

  boolean showsFailure() {
    return isAnswered() && result != null && result.outcome() == SearchResult.Outcome.FOUND;
  }

  boolean hasNoCode() {
    return result == null && issue().recipes().isEmpty() && code().isEmpty();
  }

  boolean lacksCompiler(Installed installed) {
    return installed.isMissing() && attempt == null && !isAnswered();
  }

  /** The tiles: those of the run, or of the verdict, or else those that a run would try. */
  List<IssueVerdict.Version> versions(Installed installed) {
    IssueVerdict verdict = verdict();
    if (attempt != null && !attempt.versions().isEmpty()) {
      return attempt.versions();
    }
    return isAnswered() && verdict != null ? verdict.versions() : installed.versions();
  }

  /** The line above the tiles. The verdict itself is the headline. */
  String status(Installed installed) {
    if (lacksCompiler(installed)) {
      return "No " + installed.compiler() + " was found on this machine.";
    } else if (attempt != null && attempt.offer() != null) {
      return "Waiting for your answer";
    } else if (attempt != null) {
      return attempt.job().cancelled() ? "Stopping…" : attempt.job().activity() + "…";
    } else if (hasNoCode()) {
      return "This issue holds no code to run.";
    } else if (isAnswered() && result != null) {
      IssueVerdict verdict = Objects.requireNonNull(verdict());
      long failing =
          verdict.versions().stream()
              .filter(one -> one.result() == IssueVerdict.Result.FAILS)
              .count();
      return "Fails on "
          + failing
          + " of "
          + Plurals.count(verdict.versions().size(), "version")
          + ".";
    }
    return result != null ? "Edited since the last run." : "Nothing has been run yet.";
  }

  /** What the headline leaves unsaid. */
  String remarks() {
    if (hasNoCode()) {
      return Summary.afterHeadline(reading.withoutCode());
    }
    return isAnswered() && result != null ? Summary.afterHeadline(result) : "";
  }
}
