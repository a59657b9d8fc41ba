package dev.inquest.cases;

import dev.inquest.model.Failure;
import dev.inquest.triage.Comparison.Verdict;
import dev.inquest.triage.signature.BugMatcher;
import dev.inquest.triage.signature.Fingerprint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;

/**
 * Sorts failures by bug. Each is compared only with the few bugs that share its signature or a
 * clue, so the work grows with the number of failures and no faster.
 */
public final class BugSorter {
  private static final int MOST_PER_KEY = 16;

  private final List<Pile> piles = new ArrayList<>();
  private final Map<String, List<Pile>> bySignature = new HashMap<>();
  private final Map<String, List<Pile>> byClue = new HashMap<>();

  private static final class Pile {
    final SequencedSet<Path> files = new LinkedHashSet<>();
    Fingerprint example;
    boolean certain = true;

    Pile(Fingerprint example) {
      this.example = example;
    }
  }

  public void add(Path file, Fingerprint print) {
    Pile pile = pileFor(print);
    pile.files.add(file);
    if (Bug.CLARITY.compare(print.failure(), pile.example.failure()) > 0) {
      pile.example = print;
      pile.files.addFirst(file);
    }
  }

  /** The most frequent first. */
  public List<Bug> bugs() {
    return piles.stream()
        .map(pile -> new Bug(pile.example.failure(), List.copyOf(pile.files), pile.certain))
        .sorted(Comparator.comparingInt(bug -> -bug.files().size()))
        .toList();
  }

  private Pile pileFor(Fingerprint print) {
    Failure failure = print.failure();
    for (Pile pile : bySignature.getOrDefault(failure.signature(), List.of())) {
      Verdict verdict = verdict(pile, print);
      if (verdict != Verdict.DIFFERENT) {
        pile.certain &= verdict == Verdict.SAME;
        return pile;
      }
    }
    // A stack with names and one without can be one bug under two signatures.
    List<String> clues = Clues.of(failure);
    Pile pile =
        clues.stream()
            .flatMap(clue -> byClue.getOrDefault(clue, List.of()).stream())
            .distinct()
            .filter(candidate -> verdict(candidate, print) == Verdict.SAME)
            .findFirst()
            .orElseGet(() -> newPile(print));
    file(bySignature, failure.signature(), pile);
    clues.forEach(clue -> file(byClue, clue, pile));
    return pile;
  }

  private Pile newPile(Fingerprint print) {
    piles.add(new Pile(print));
    return piles.getLast();
  }

  private static Verdict verdict(Pile pile, Fingerprint print) {
    return BugMatcher.of(pile.example, print).verdict();
  }

  private static void file(Map<String, List<Pile>> index, String key, Pile pile) {
    List<Pile> filed = index.computeIfAbsent(key, _ -> new ArrayList<>());
    if (!filed.contains(pile)) {
      if (filed.size() == MOST_PER_KEY) {
        filed.removeLast();
      }
      filed.add(pile);
    }
  }
}
