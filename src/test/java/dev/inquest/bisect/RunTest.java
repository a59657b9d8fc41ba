package dev.inquest.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
  @TempDir Path home;

  private Run create() {
    return Run.create(Folders.under(home), "test", "the plan");
  }

  private Run reopen(Run run) {
    run.close();
    return Run.open(Folders.under(home), run.id());
  }

  private static ProbeResult probe(Run run, String point, Verdict verdict) {
    return run.probe(
        Space.PASSES,
        point,
        attempt -> {
          attempt.note("output of " + point);
          return Judgement.byHand(verdict);
        });
  }

  @Test
  void remembersProbesFactsAndUndoing() {
    Run first = create();
    probe(first, "1", Verdict.GOOD);
    first.undo(probe(first, "2", Verdict.GOOD));
    first.remember("limit", 7);
    try (Run run = reopen(first)) {
      ProbeResult kept = probe(run, "1", Verdict.BAD);
      assertThat(kept.verdict()).isEqualTo(Verdict.GOOD);
      assertThat(run.log(kept.number())).isEqualTo("output of 1\n");
      assertThat(probe(run, "2", Verdict.BAD).verdict()).isEqualTo(Verdict.BAD);
      assertThat(run.recall("limit", Integer.class)).contains(7);
      assertThat(run.plan(String.class)).isEqualTo("the plan");
    }
  }

  @Test
  void aJournalCutAnywhereKeepsItsWholeLinesAndGoesOn() throws IOException {
    Run first = create();
    probe(first, "1", Verdict.GOOD);
    probe(first, "2", Verdict.BAD);
    Path file = first.folder().resolve("journal.jsonl");
    byte[] whole = Files.readAllBytes(file);
    int firstLine = Files.readAllLines(file).getFirst().length() + 1;
    for (int length : List.of(0, 1, firstLine - 1, firstLine, firstLine + 9, whole.length - 1)) {
      Files.write(file, Arrays.copyOf(whole, length));
      Run cut = reopen(first);
      probe(cut, "3", Verdict.SKIP);
      try (Run run = reopen(cut)) {
        assertThat(run.results().stream().map(ProbeResult::point))
            .isEqualTo(length < firstLine ? List.of("3") : List.of("1", "3"));
      }
    }
  }

  @Test
  void isHeldByOneAtATime() {
    try (Run run = create()) {
      assertThatThrownBy(() -> Run.open(Folders.under(home), "last"))
          .hasMessageContaining(run.id() + " is already");
      assertThatThrownBy(() -> Run.open(Folders.under(home), "../runs/" + run.id()))
          .hasMessageContaining("no run");
    }
  }

  @Test
  void aPauseHoldsProbesBackAndAStopRefusesThem() throws Exception {
    try (Run run = create()) {
      run.setPaused(true);
      var held = CompletableFuture.supplyAsync(() -> probe(run, "1", Verdict.GOOD));
      assertThatThrownBy(() -> held.get(200, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      run.setPaused(false);
      assertThat(held.get().verdict()).isEqualTo(Verdict.GOOD);
      run.stop();
      assertThatThrownBy(() -> probe(run, "2", Verdict.GOOD))
          .isInstanceOf(CancellationException.class);
    }
  }
}
