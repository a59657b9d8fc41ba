package dev.inquest.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;

/** Threads that wait for each other for ever. Each waits for at most one other. */
public final class WaitCycles {
  private WaitCycles() {}

  /** For each stack, the index of the one that it waits for with no time limit, or -1. */
  public static int[] holders(List<CallStack> stacks) {
    var byTitle = new HashMap<String, Integer>();
    for (int i = 0; i < stacks.size(); i++) {
      byTitle.put(stacks.get(i).title(), i);
    }
    return stacks.stream()
        .map(CallStack::waiting)
        .mapToInt(
            wait -> wait == null || wait.timed() ? -1 : byTitle.getOrDefault(wait.holder(), -1))
        .toArray();
  }

  /** Each cycle as indexes of stacks, from the lowest, of which each waits for the next. */
  public static List<List<Integer>> of(List<CallStack> stacks) {
    int[] holders = holders(stacks);
    int[] reachedFrom = new int[holders.length];
    Arrays.fill(reachedFrom, -1);
    var cycles = new ArrayList<List<Integer>>();
    for (int start = 0; start < holders.length; start++) {
      var path = new ArrayList<Integer>();
      int at = start;
      for (; at >= 0 && reachedFrom[at] < 0; at = holders[at]) {
        reachedFrom[at] = start;
        path.add(at);
      }
      if (at >= 0 && reachedFrom[at] == start) {
        var cycle = new ArrayList<>(path.subList(path.indexOf(at), path.size()));
        Collections.rotate(cycle, -cycle.indexOf(Collections.min(cycle)));
        cycles.add(cycle);
      }
    }
    return cycles;
  }
}
