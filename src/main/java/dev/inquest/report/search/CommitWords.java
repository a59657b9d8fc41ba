package dev.inquest.report.search;

import dev.inquest.model.Commit;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.Plurals;

/** The conclusions of a search over commits, in words. */
final class CommitWords {
  private CommitWords() {}

  static Wording of(CommitConclusion conclusion) {
    return new Wording(fact(conclusion), advice(conclusion));
  }

  private static String fact(CommitConclusion conclusion) {
    return switch (conclusion) {
      case CommitConclusion.Culprit culprit -> culprit(culprit);
      case CommitConclusion.Confirmed confirmed -> confirmed(confirmed);
      case CommitConclusion.Unconfirmed(var gap) ->
          switch (gap) {
            case NOT_ASKED -> "It has not been confirmed.";
            case BY_HAND -> "It rests on a verdict given by hand.";
            case PARENT_NOT_JUDGED ->
                "It could not be confirmed: a repeated probe had to be skipped.";
          };
      case CommitConclusion.RootCommit _ -> "It is the first commit of the history.";
      case CommitConclusion.InsideMerge(int count) ->
          "Inside this merge, " + count + " commits could not be told apart.";
      case CommitConclusion.Hidden hidden -> hidden(hidden);
      case CommitConclusion.ShallowEnd(Commit first, boolean fix) ->
          edge(first, fix) + ", but the history of this shallow clone ends there.";
      case CommitConclusion.Misfit(Commit commit) ->
          "The verdict of "
              + commit.shortHash()
              + " does not fit the others: the test is unreliable, or the behaviour changed more"
              + " than once.";
      case CommitConclusion.StaleBuilds _ ->
          "A clean build contradicted an incremental one, so the search was repeated with clean"
              + " builds.";
      case CommitConclusion.FlakyTest(int failing, int runs, int passes) ->
          "The test is flaky (%d of %d runs failed), so a good commit had to pass %d times."
              .formatted(failing, runs, passes);
      case CommitConclusion.WrongEnd end -> wrongEnd(end);
      case CommitConclusion.Interrupted _ -> "Stopped.";
      case CommitConclusion.CommitsLeft(int count) ->
          Plurals.count(count, "commit") + (count == 1 ? " was left." : " were left.");
      // Reports show it as commands.
      case CommitConclusion.Searched _ -> "";
    };
  }

  private static String culprit(CommitConclusion.Culprit culprit) {
    Commit commit = culprit.commit();
    String opening =
        culprit.provisional()
            ? culprit.fix() ? "Provisional fix: " : "Provisional culprit: "
            : culprit.fix() ? "Fixed by " : "The first bad commit is ";
    Integer request = commit.pullRequest();
    boolean unnamed = request != null && !commit.subject().contains("#" + request);
    return "%s%s, “%s”%s."
        .formatted(
            opening,
            commit.shortHash(),
            commit.subject(),
            unnamed ? ", from pull request " + request : "");
  }

  private static String confirmed(CommitConclusion.Confirmed proof) {
    String fails =
        proof.runs() == 0 ? "fails" : "fails " + proof.failing() + " of " + proof.runs() + " runs";
    String passes =
        proof.passes() == 0 ? "passes" : "passes " + proof.passes() + " of " + proof.passes();
    return "Confirmed by %s: it %s, and its parent %s."
        .formatted(
            proof.cleanBuilds() ? "clean builds" : "repeated runs",
            proof.fix() ? passes : fails,
            proof.fix() ? fails : passes);
  }

  private static String edge(Commit first, boolean fix) {
    return (fix ? "The failure is gone at " : "The failure first shows at ") + first.shortHash();
  }

  private static String hidden(CommitConclusion.Hidden hidden) {
    return "%s, but %s (%s). Any of %d commits may be the cause.%s"
        .formatted(
            edge(hidden.first(), hidden.fix()),
            hidden.skip().outcome() == Judgement.Outcome.OTHER_FAILURE
                ? "it fails differently before this commit"
                : "the commits before it cannot be judged",
            hidden.skip().reason(),
            hidden.candidates(),
            hidden.unprobed() == 0
                ? ""
                : " Of these, "
                    + hidden.unprobed()
                    + " lie between skipped ones and were not probed.");
  }

  private static String wrongEnd(CommitConclusion.WrongEnd wrong) {
    Judgement judgement = wrong.judgement();
    String problem =
        switch (judgement.verdict()) {
          case GOOD -> "does not fail";
          case BAD -> "fails too";
          case SKIP -> wrong.badEnd() ? "does not show the failure" : "cannot be judged";
        };
    return "The %s end %s %s (%s)."
        .formatted(
            wrong.badEnd() ? "bad" : "good", wrong.end().shortHash(), problem, judgement.reason());
  }

  private static String advice(CommitConclusion conclusion) {
    if (!(conclusion instanceof CommitConclusion.WrongEnd wrong)) {
      return conclusion instanceof CommitConclusion.ShallowEnd
          ? "git fetch --unshallow brings the rest."
          : "";
    }
    return switch (wrong.judgement().outcome()) {
      case PASSED -> "Are the ends swapped? If it fails rarely, set a confidence (--confidence).";
      case FAILED -> "Give an older one, or none, so that the search goes back to find one.";
      case CANNOT_TELL ->
          "Have the test print a stack, or judge by exit code (--verdict exit-code).";
      case ERROR ->
          wrong.badEnd()
              ? "If that is the failure, judge by exit code (--verdict exit-code)."
              : "If that error is the right behaviour, let errors pass (--errors-pass).";
      default -> "";
    };
  }
}
