package dev.inquest.bisect.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds a part of a list that still fails, and from which no one item can be taken. */
public final class Subsets {
  private Subsets() {}

  /**
   * @param all which is known to fail
   * @param likely the items that most often matter; they are first tried by themselves
   */
  public static <T> List<T> smallest(List<T> all, Predicate<T> likely, Predicate<List<T>> fails) {
    List<T> kept = all;
    List<T> guess = all.stream().filter(likely).toList();
    if (guess.size() < all.size() && fails.test(guess)) {
      kept = guess;
    }
    if (!kept.isEmpty() && fails.test(List.of())) {
      return List.of();
    }
    for (int size = Math.max(1, kept.size() / 2); ; size = Math.max(1, size / 2)) {
      List<T> before = kept;
      for (int end = kept.size(); end > 0; end -= size) {
        var rest = new ArrayList<>(kept);
        rest.subList(Math.max(0, end - size), end).clear();
        if (fails.test(rest)) {
          kept = rest;
        }
      }
      // Taking one item out can make another needless, as -fno-x does -fx.
      if (size == 1 && kept.size() == before.size()) {
        return List.copyOf(kept);
      }
    }
  }
}
