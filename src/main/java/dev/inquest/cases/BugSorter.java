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

  private final List<Bucket> buckets = new ArrayList<>();
  private final Map<String, List<Bucket>> bySignature = new HashMap<>();
  private final Map<String, List<Bucket>> byClue = new HashMap<>();

  private static final class Bucket {
    final SequencedSet<Path> files = new LinkedHashSet<>();
    Fingerprint example;
    boolean certain = true;

    Bucket(Fingerprint example) {
      this.example = example;
    }
  }

  public void add(Path file, Fingerprint print) {
    Bucket bucket = bucketFor(print);
    bucket.files.add(file);
    if (Bug.CLARITY.compare(print.failure(), bucket.example.failure()) > 0) {
      bucket.example = print;
      bucket.files.addFirst(file);
    }
  }

  /** The most frequent first. */
  public List<Bug> bugs() {
    return buckets.stream()
        .map(bucket -> new Bug(bucket.example.failure(), List.copyOf(bucket.files), bucket.certain))
        .sorted(Comparator.comparingInt(bug -> -bug.files().size()))
        .toList();
  }

  private Bucket bucketFor(Fingerprint print) {
    Failure failure = print.failure();
    for (Bucket bucket : bySignature.getOrDefault(failure.signature(), List.of())) {
      Verdict verdict = verdict(bucket, print);
      if (verdict != Verdict.DIFFERENT) {
        bucket.certain &= verdict == Verdict.SAME;
        return bucket;
      }
    }
    // A stack with names and one without can be one bug under two signatures.
    List<String> clues = Clues.of(failure);
    Bucket bucket =
        clues.stream()
            .flatMap(clue -> byClue.getOrDefault(clue, List.of()).stream())
            .distinct()
            .filter(candidate -> verdict(candidate, print) == Verdict.SAME)
            .findFirst()
            .orElseGet(() -> newBucket(print));
    addTo(bySignature, failure.signature(), bucket);
    clues.forEach(clue -> addTo(byClue, clue, bucket));
    return bucket;
  }

  private Bucket newBucket(Fingerprint print) {
    buckets.add(new Bucket(print));
    return buckets.getLast();
  }

  private static Verdict verdict(Bucket bucket, Fingerprint print) {
    return BugMatcher.of(bucket.example, print).verdict();
  }

  private static void addTo(Map<String, List<Bucket>> index, String key, Bucket bucket) {
    List<Bucket> indexed = index.computeIfAbsent(key, _ -> new ArrayList<>());
    if (!indexed.contains(bucket)) {
      if (indexed.size() == MOST_PER_KEY) {
        indexed.removeLast();
      }
      indexed.add(bucket);
    }
  }
}
