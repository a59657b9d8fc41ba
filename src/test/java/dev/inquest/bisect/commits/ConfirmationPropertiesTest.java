package dev.inquest.bisect.commits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.history.GitRepository;
import dev.inquest.history.ScratchRepository;
import dev.inquest.model.SearchResult;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Investigated;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Recipe;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Folders;
import dev.inquest.report.search.Summary;
import dev.inquest.report.tracker.Site;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole search, over random histories whose builds and tests are simulated and mislead. */
class ConfirmationPropertiesTest {
  private static final String WANTED = "app: parse.c:9: parse: Assertion `depth > 0' failed.\n";
  private static final String OTHER = "app: print.c:70: print: Assertion `width < 80' failed.\n";

  /** A program whose build may miss a change, and whose test may miss the bug or hit another. */
  private static final class World implements CommitBuilds {
    final Random random;
    final ScratchRepository repository;
    final Set<String> bad = new HashSet<>();
    final Set<String> otherwiseBroken = new HashSet<>();
    final String changed;
    final boolean fix;
    final double rate;
    final double otherRate;
    final double staleness;
    final boolean stale;

    /** The commit whose program is in the build folder. */
    @Nullable String built;

    World(Random random, Path folder) {
      this.random = random;
      repository = new ScratchRepository(folder).filler(1);
      while (repository.commits.size() < 14) {
        String fork = repository.last();
        String branch = repository.filler(1 + random.nextInt(3)).last();
        if (random.nextInt(3) == 0) {
          repository.from(fork).filler(1 + random.nextInt(2)).merge(branch, "Merge");
        }
      }
      List<String> commits = repository.commits;
      changed = commits.get(1 + random.nextInt(commits.size() - 1));
      fix = random.nextInt(4) == 0;
      try (var git = GitRepository.open(folder)) {
        commits.stream().filter(c -> git.isAncestor(changed, c) != fix).forEach(bad::add);
      }
      int from = 1 + random.nextInt(commits.size() - 2);
      otherwiseBroken.addAll(
          commits.subList(from, Math.min(from + random.nextInt(4), commits.size() - 1)));
      rate = random.nextBoolean() ? 1 : random.nextDouble(0.15, 1);
      otherRate = random.nextBoolean() ? 1 : 0.3;
      stale = random.nextBoolean();
      staleness = stale ? random.nextDouble(0.2, 1) : 0;
    }

    @Override
    public Judgement withCommit(
        RunningProbe running, String hash, boolean clean, Function<Site, Judgement> work) {
      String program = build(hash, clean);
      return work.apply(
          new Site(
              repository.folder,
              List.of(new Probe.Step("building", _ -> exit(""))),
              new Probe.Step("testing", _ -> exit(run(program))),
              null,
              _ -> exit(""),
              Optional::empty));
    }

    private synchronized String build(String hash, boolean clean) {
      String program = clean || built == null || random.nextDouble() >= staleness ? hash : built;
      built = program;
      return program;
    }

    private String run(String program) {
      if (otherwiseBroken.contains(program) && random.nextDouble() < otherRate) {
        return OTHER;
      }
      return bad.contains(program) && random.nextDouble() < rate ? WANTED : "";
    }

    private static Exit exit(String output) {
      return new Exit(output.isEmpty() ? 0 : 1, false, output, false, 0);
    }

    SearchResult search(Path home, int jobs) {
      String old = repository.first();
      String recent = repository.last();
      var plan =
          new CommitPlan(
              new Range(
                  repository.folder.toString(),
                  fix ? recent : old,
                  fix ? old : recent,
                  fix,
                  Range.Steps.ALL_COMMITS,
                  List.of()),
              new Recipe("make", List.of("./app"), null, List.of(), List.of(), null, null),
              new CommitPlan.Verdicts(CommitPlan.Rule.SIGNATURE, false, null, true),
              new CommitPlan.Crash(Exits.failures(exit(WANTED)), "", Investigated.NOTHING),
              jobs);
      try (Run run = Run.create(Folders.under(home), CommitRun.KIND, plan);
          var git = GitRepository.open(repository.folder)) {
        return new CommitSearch(new CommitRun(run), git, this, _ -> {}, _ -> {}).toEnd();
      }
    }
  }

  @Test
  void neverConfirmsAWrongCulprit(@TempDir Path temp) {
    int tries = Integer.getInteger("inquest.tries", 60);
    int confirmed = 0;
    int recovered = 0;
    for (int seed = 0; seed < tries; seed++) {
      var world =
          new World(new Random(new SplittableRandom(seed).nextLong()), temp.resolve("r" + seed));
      SearchResult result = world.search(temp.resolve("home"), seed % 5 == 0 ? 2 : 1);
      String story = "seed " + seed + ": " + Summary.of(result);
      if (result.outcome() == SearchResult.Outcome.FOUND && !result.isProvisional()) {
        assertThat(result.culprit()).as(story).isEqualTo(world.changed);
        confirmed++;
        recovered += result.conclusion(CommitConclusion.StaleBuilds.class).isPresent() ? 1 : 0;
      } else {
        assertThat(world.otherwiseBroken)
            .as("only the other failure hides it, " + story)
            .isNotEmpty();
        assertThat(result.culprit() == null ? result.candidates() : List.of(result.culprit()))
            .as(story)
            .contains(world.changed);
      }
    }
    assertThat(confirmed).isGreaterThan(tries * 2 / 3);
    assertThat(recovered).isGreaterThan(tries / 10);
  }
}
