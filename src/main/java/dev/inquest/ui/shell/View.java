package dev.inquest.ui.shell;

import dev.inquest.model.Analysis;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.triage.findings.Findings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a pane draws from, at one moment. {@code current} is null on the first screen. */
public record View(@Nullable Case current, Selection selection, NameStyle names) {
  public static final View EMPTY = new View(null, Selection.NONE, NameStyle.SHORT);

  public boolean hasCase() {
    return current != null;
  }

  public boolean hasFailure() {
    return failure() != null;
  }

  public @Nullable String caseId() {
    return current == null ? null : current.id();
  }

  public Analysis analysis() {
    return current == null ? Analysis.EMPTY : current.analysis();
  }

  /** The results of the case's searches that still stand, oldest first. */
  public List<SearchResult> results() {
    return current == null ? List.of() : IssueVerdict.standing(current.results());
  }

  /** The latest result of trying the case as an issue. */
  public Optional<SearchResult> verdict() {
    return IssueVerdict.latestIn(results());
  }

  public @Nullable Failure failure() {
    var failures = analysis().failures();
    return selection.failure() < failures.size() ? failures.get(selection.failure()) : null;
  }

  /** Those that bear on the selected failure. */
  public List<Finding> findings() {
    return Findings.about(analysis(), failure());
  }

  public @Nullable CallStack stack() {
    Failure failure = failure();
    return failure != null && selection.stack() < failure.stacks().size()
        ? failure.stacks().get(selection.stack())
        : null;
  }

  public @Nullable Frame frame() {
    CallStack stack = stack();
    return stack == null || selection.frame() < 0 ? null : stack.frames().get(selection.frame());
  }

  /**
   * Whether a pane that showed {@code before} must redraw this part: {@code differs(before,
   * View::failure)}. Of another case every part differs, which spares comparing long stacks.
   */
  public boolean differs(View before, Function<View, @Nullable Object> part) {
    return !Objects.equals(caseId(), before.caseId())
        || !Objects.equals(part.apply(this), part.apply(before));
  }

  /** Whether any part differs. */
  public boolean differs(View before) {
    return differs(before, view -> view);
  }
}
