package dev.inquest.bisect.suspects;

import dev.inquest.history.FileChange;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;

/** Measures each {@link Trait} of each commit. */
final class Traits {
  private static final int SWEEP = 12;
  private static final double USUAL_FILE = 10_000;
  private static final double USUAL_MESSAGE = 100;
  private static final List<String> TIDYING =
      List.of(
          "typo",
          "comment",
          "whitespace",
          "cleanup",
          "clean up",
          "tidy",
          "renam",
          "reformat",
          "clang-format",
          "unused",
          "dead code",
          "spelling",
          "warning",
          "80 col",
          "80-col",
          "indent");

  private record Edit(ObjectId before, ObjectId after) {}

  /** What is known of a path, which many commits change. */
  private record PathFacts(boolean isSource, boolean isBuildFile, Set<String> targets) {
    static PathFacts of(String path) {
      boolean source = SourcePaths.isCode(path) && !SourcePaths.isTest(path);
      return new PathFacts(
          source, SourcePaths.isBuildFile(path), source ? Architectures.namedIn(path) : Set.of());
    }
  }

  private final Scores scores;
  private final boolean link;
  private final Set<String> targets;
  private final Map<String, Integer> sizes;
  private final Map<String, PathFacts> paths = new HashMap<>();
  private final Set<Edit> later = new HashSet<>();

  private Traits(Scores scores, Symptoms symptoms, Map<String, Integer> sizes) {
    this.scores = scores;
    this.link = symptoms.isFailedLink();
    this.targets = symptoms.targets();
    this.sizes = sizes;
  }

  /** {@code commits} are oldest first, and {@code sizes} are those of files, by path. */
  static void addTo(
      Scores scores, List<ReadCommit> commits, Symptoms symptoms, Map<String, Integer> sizes) {
    var traits = new Traits(scores, symptoms, sizes);
    for (int index = commits.size() - 1; index >= 0; index--) {
      traits.ofFiles(index, commits.get(index).changes());
      traits.ofMessage(index, commits.get(index));
    }
  }

  private void ofFiles(int commit, List<FileChange> changes) {
    List<FileChange> code = changes.stream().filter(change -> facts(change).isSource()).toList();
    boolean builds = changes.stream().anyMatch(change -> facts(change).isBuildFile());
    set(Trait.NO_CODE, commit, code.isEmpty() && !builds);
    set(Trait.BUILD_FILE_FOR_LINK, commit, link && builds);
    if (code.isEmpty()) {
      return;
    }
    int largest = 0;
    boolean undone = true;
    boolean onlyTargets = true;
    var touched = new HashSet<String>();
    for (FileChange change : code) {
      largest = Math.max(largest, change.adds() ? 0 : sizes.getOrDefault(change.path(), 0));
      undone &= later.contains(new Edit(change.after(), change.before()));
      onlyTargets &= !facts(change).targets().isEmpty();
      touched.addAll(facts(change).targets());
    }
    code.forEach(change -> later.add(new Edit(change.before(), change.after())));
    set(Trait.SWEEPING, commit, Math.max(0, Math.log((1.0 + code.size()) / SWEEP)));
    set(Trait.LARGE_FILE, commit, Math.log1p(largest / USUAL_FILE));
    set(Trait.ADDS_FILE, commit, code.stream().anyMatch(FileChange::adds));
    set(Trait.UNDONE, commit, undone);
    boolean own = !Collections.disjoint(targets, touched);
    // A change to an interface touches every target.
    set(Trait.OWN_TARGET, commit, own && touched.size() < 3);
    set(targets.isEmpty() ? Trait.SOME_TARGET : Trait.OTHER_TARGET, commit, onlyTargets && !own);
  }

  private void ofMessage(int index, ReadCommit commit) {
    String subject = commit.subject();
    set(Trait.LONG_MESSAGE, index, Math.log1p(commit.proseLength() / USUAL_MESSAGE));
    set(
        Trait.TIDIES,
        index,
        commit.claimsNoChange() || TIDYING.stream().anyMatch(subject::contains));
    set(Trait.ENABLES, index, Stream.of("enabl", "turn on", "default").anyMatch(subject::contains));
    boolean reverts = Stream.of("revert", "back out").anyMatch(subject::startsWith);
    set(Trait.REVERTS, index, reverts && !subject.startsWith("revert \"revert"));
  }

  private PathFacts facts(FileChange change) {
    return paths.computeIfAbsent(change.path(), PathFacts::of);
  }

  private void set(Trait trait, int commit, boolean has) {
    set(trait, commit, has ? 1 : 0);
  }

  private void set(Trait trait, int commit, double value) {
    if (value != 0) {
      scores.scale(trait)[commit] = (float) value;
    }
  }
}
