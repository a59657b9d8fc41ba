package dev.inquest.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitCyclesTest {
  /** A thread is in a cycle exactly if following the holders leads back to it. */
  @Test
  void agreesWithFollowingEachChain() {
    var random = new Random(7);
    for (int round = 0; round < 500; round++) {
      int count = 1 + random.nextInt(9);
      int[] next = random.ints(count, 0, count + 2).toArray();
      List<CallStack> stacks =
          IntStream.range(0, count)
              .mapToObj(
                  i ->
                      CallStack.of("T" + i, List.of())
                          .withWaiting(new Wait(Wait.Kind.MUTEX, null, "T" + next[i], false)))
              .toList();
      List<Integer> inCycles =
          IntStream.range(0, count)
              .filter(
                  start ->
                      IntStream.iterate(next[start], at -> at < count, at -> next[at])
                          .limit(count)
                          .anyMatch(at -> at == start))
              .boxed()
              .toList();
      List<List<Integer>> cycles = WaitCycles.of(stacks);
      assertThat(cycles.stream().flatMap(List::stream).sorted().toList()).isEqualTo(inCycles);
      cycles.forEach(cycle -> assertThat(next[cycle.getLast()]).isEqualTo(cycle.getFirst()));
    }
  }
}
