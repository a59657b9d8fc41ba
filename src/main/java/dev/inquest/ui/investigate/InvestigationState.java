package dev.inquest.ui.investigate;

import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.ProbeResult;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that the Investigation pane draws from.
 *
 * @param results the case's results, oldest first
 * @param run the id of the run that is under way, or else of the last one
 * @param steps what that run was asked to search; null if its journal is not on this machine
 * @param activity what the run is doing; null unless it is under way
 * @param chosen the row that the user chose
 * @param ofIssue whether the command is an issue's, which is edited in the Issue pane
 */
record InvestigationState(
    List<SearchResult> results,
    String run,
    @Nullable List<Space> steps,
    @Nullable String activity,
    boolean paused,
    @Nullable Space chosen,
    boolean ofIssue) {

  /** The buttons above the rows. */
  enum Control {
    PAUSE,
    CONTINUE,
    STOP,
    CHANGE_COMMAND,
    ADOPT,
    RESUME,
    INVESTIGATE,
    REPORT
  }

  enum Phase {
    /** Nothing is running, so this search can be started. */
    IDLE,
    /** Another search is running, and this one is not to follow it. */
    BLOCKED,
    WAITING,
    RUNNING
  }

  boolean running() {
    return activity != null;
  }

  /** The run's searches that have no answer yet. None if the run found nothing to search for. */
  List<Space> remaining() {
    List<SearchResult> answers =
        results.stream()
            .filter(result -> result.run().equals(run) && result.outcome() != Outcome.STOPPED)
            .toList();
    if (steps == null || answers.stream().anyMatch(InvestigationState::endsTheRun)) {
      return List.of();
    }
    return steps.stream()
        .filter(step -> answers.stream().noneMatch(result -> result.space() == step))
        .toList();
  }

  private static boolean endsTheRun(SearchResult result) {
    return result.outcome() == Outcome.NOT_REPRODUCED
        || result.outcome() == Outcome.UNDEFINED_BEHAVIOUR;
  }

  Phase phase(Space space) {
    if (!running()) {
      return Phase.IDLE;
    }
    int place = remaining().indexOf(space);
    return place < 0 ? Phase.BLOCKED : place == 0 ? Phase.RUNNING : Phase.WAITING;
  }

  /** Null if there is none, or the run is about to replace it. */
  @Nullable SearchResult answer(Space space) {
    return running() && remaining().contains(space)
        ? null
        : results.reversed().stream()
            .filter(result -> result.space() == space)
            .findFirst()
            .orElse(null);
  }

  /** The row whose details are shown. */
  @Nullable Space open() {
    if (chosen != null) {
      return chosen;
    } else if (running() && !remaining().isEmpty()) {
      return remaining().getFirst();
    }
    return results.isEmpty() ? null : results.getLast().space();
  }

  /** Until a search has an answer, its probes are all that there is to show of it. */
  boolean showsProbes() {
    Space open = open();
    return running() && (open == null || (open != Space.INPUT && answer(open) == null));
  }

  /** The numbers of the probes that are listed under the open row's details; empty for none. */
  Set<Integer> evidence() {
    Space open = open();
    SearchResult answer = open == null || open == Space.INPUT ? null : answer(open);
    return answer == null || !answer.run().equals(run)
        ? Set.of()
        : answer.probes().stream().map(ProbeResult::number).collect(Collectors.toSet());
  }

  /** The id of the run whose reduction is shown; empty if there is none. */
  String reduction() {
    SearchResult reduced = answer(Space.INPUT);
    return reduced != null ? reduced.run() : remaining().contains(Space.INPUT) ? run : "";
  }

  String status() {
    if (running()) {
      return paused ? "Paused" : activity + "…";
    }
    return switch (outcome()) {
      case STOPPED -> "Stopped. The probes so far are saved.";
      case NOT_REPRODUCED -> "The failure was not reproduced, so nothing was searched.";
      case UNDEFINED_BEHAVIOUR -> "The program has undefined behaviour, so nothing was searched.";
      case FOUND, AMBIGUOUS -> onlyReproduced() ? "Reproduced." : "Finished.";
    };
  }

  Set<Control> controls() {
    if (running()) {
      return EnumSet.of(paused ? Control.CONTINUE : Control.PAUSE, Control.STOP);
    }
    var controls = EnumSet.noneOf(Control.class);
    if (!ofIssue) {
      controls.add(Control.CHANGE_COMMAND);
    }
    if (!remaining().isEmpty()) {
      controls.add(Control.RESUME);
    } else if (onlyReproduced()) {
      controls.add(Control.INVESTIGATE);
    } else if (!results.isEmpty() && outcome() != Outcome.NOT_REPRODUCED) {
      controls.add(Control.REPORT);
    }
    if (steps != null
        && !results.isEmpty()
        && results.getLast().conclusion(Conclusion.Unmatched.class).isPresent()) {
      controls.add(Control.ADOPT);
    }
    return controls;
  }

  private Outcome outcome() {
    return results.isEmpty() || !remaining().isEmpty()
        ? Outcome.STOPPED
        : results.getLast().outcome();
  }

  private boolean onlyReproduced() {
    return steps != null && steps.isEmpty() && outcome() == Outcome.FOUND;
  }
}
