package dev.inquest.ui.investigate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.ui.investigate.InvestigationState.Control;
import dev.inquest.ui.investigate.InvestigationState.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The pane's state, through random starts, answers, stops and resumptions. */
class InvestigationStateTest {
  @Test
  void itsRowsAndButtonsAlwaysAgreeWithTheRun() {
    for (int seed = 0; seed < 300; seed++) {
      var random = new Random(seed);
      var results = new ArrayList<SearchResult>();
      for (int number = 0; number < 3; number++) {
        String run = "run" + number;
        List<Space> steps =
            random.nextBoolean()
                ? Space.OF_A_COMPILER
                : List.of(Space.OF_A_COMPILER.get(random.nextInt(4)));
        for (int done = 0; done < steps.size(); done++) {
          Space step = steps.get(done);
          List<Space> left = steps.subList(done, steps.size());
          checkRunning(state(results, run, steps, "Working"), left);
          if (random.nextInt(3) == 0) {
            results.add(result(run, step, Outcome.STOPPED));
            assertThat(state(results, run, steps, null).controls())
                .containsExactlyInAnyOrder(Control.RESUME, Control.CHANGE_COMMAND);
            checkRunning(state(results, run, steps, "Resumed"), left);
          }
          results.add(result(run, step, Outcome.FOUND));
        }
        InvestigationState finished = state(results, run, steps, null);
        assertThat(finished.status()).isEqualTo("Finished.");
        assertThat(finished.controls()).contains(Control.REPORT).doesNotContain(Control.RESUME);
        assertThat(finished.showsProbes()).isFalse();
        assertThat(steps).allMatch(step -> finished.answer(step).run().equals(run));
      }
    }
  }

  @Test
  void aFailureThatWasNotReproducedLeavesNothingToResumeOrReport() {
    var results = List.of(result("run", Space.TOOLCHAINS, Outcome.NOT_REPRODUCED));
    assertThat(state(results, "run", Space.OF_A_COMPILER, null).controls())
        .containsExactly(Control.CHANGE_COMMAND);
  }

  private static void checkRunning(InvestigationState state, List<Space> left) {
    assertThat(state.controls()).containsExactly(Control.PAUSE, Control.STOP);
    assertThat(state.open()).isEqualTo(left.getFirst());
    assertThat(state.showsProbes()).isEqualTo(left.getFirst() != Space.INPUT);
    assertThat(Space.OF_A_COMPILER.stream().filter(space -> state.phase(space) == Phase.RUNNING))
        .containsExactly(left.getFirst());
    assertThat(Space.OF_A_COMPILER).noneMatch(space -> state.phase(space) == Phase.IDLE);
    assertThat(left).as("an earlier run's answers").allMatch(step -> state.answer(step) == null);
  }

  private static InvestigationState state(
      List<SearchResult> results, String run, List<Space> steps, String activity) {
    return new InvestigationState(List.copyOf(results), run, steps, activity, false, null, false);
  }

  private static SearchResult result(String run, Space space, Outcome outcome) {
    return new SearchResult(
        run, space, outcome, List.of(), null, List.of(), List.of(), null, List.of(), List.of(),
        null, List.of());
  }
}
