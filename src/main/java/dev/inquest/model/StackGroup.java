package dev.inquest.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Threads that stand at the same place and wait for the same thing, as the idle workers of a pool
 * do.
 *
 * @param stacks indexes into the failure's stacks, in order
 */
public record StackGroup(List<Integer> stacks) {
  /** The stack that crashed comes first, and always by itself. */
  public static List<StackGroup> of(Failure failure) {
    var groups = new LinkedHashMap<List<?>, List<Integer>>();
    for (int i = 0; i < failure.stacks().size(); i++) {
      var places = new ArrayList<Object>();
      places.add(i == 0);
      places.add(failure.stacks().get(i).waiting());
      for (Frame frame : failure.stacks().get(i).frames()) {
        places.add(Arrays.asList(frame.address(), frame.label(), frame.location()));
      }
      groups.computeIfAbsent(places, _ -> new ArrayList<>()).add(i);
    }
    return groups.values().stream().map(StackGroup::new).toList();
  }

  public int first() {
    return stacks.getFirst();
  }
}
