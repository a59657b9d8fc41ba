package dev.inquest.bisect.compiler;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.ToolchainSearch.Row;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.passes.Blame;
import dev.inquest.bisect.compiler.passes.PassSearch;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Symptom;
import dev.inquest.bisect.compiler.reduce.Reduction;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Runs the searches of a {@link Plan}, each on what the one before it left. Versions come first, on
 * the untouched input: a reduced one can fail where the original does not.
 */
public final class Investigation {
  /** How the compiler failed here. {@code output} holds what it printed, with its frames named. */
  public record Seen(Toolchain toolchain, @Nullable String target, Path output) {}

  /** Hears of an investigation's steps as they end, on its thread. */
  public interface Listener {
    default void reproduced(Seen seen) {}

    void ended(SearchResult result);
  }

  private final Run run;
  private final Plan plan;
  private final Prober prober;
  private final Toolchains toolchains;
  private final ToolchainSearch versions;
  private final List<SearchResult> results = new ArrayList<>();
  private final Listener listener;
  private final List<String> notes = new ArrayList<>();
  private List<Row> table = List.of();
  private List<String> outside = List.of();
  private Space step;

  public Investigation(Run run, Toolchains toolchains, Listener listener) {
    this.run = run;
    this.toolchains = toolchains;
    this.listener = listener;
    Plan given = run.plan(Plan.class);
    Integer seconds = given.limits().probeSeconds();
    prober =
        new Prober(
            run, given.limits().jobs(), seconds == null ? null : Duration.ofSeconds(seconds));
    plan = given.with(onCopies(given.compilation()));
    versions = new ToolchainSearch(prober, toolchains, plan.compilation());
    step = plan.steps().isEmpty() ? Space.TOOLCHAINS : plan.steps().getFirst();
  }

  /** A result for each step that was reached. When the run is stopped, the last one says so. */
  public List<SearchResult> search() {
    try {
      var baseline = new Baseline(prober, versions).establish(plan);
      List<ProbeResult> tries = run.probes(Space.TOOLCHAINS);
      // Any result may quote the compiler, which quotes what the input includes.
      outside =
          OutsideFiles.of(
              prober,
              switch (baseline) {
                case Baseline.Fails fails -> fails.failing().compilation();
                case Baseline.DoesNot(Row row, var _) -> row.compilation();
                case Baseline.Sometimes _ -> plan.compilation();
              });
      switch (baseline) {
        case Baseline.Fails fails -> steps(fails);
        case Baseline.DoesNot(Row row, Symptom wanted) -> notReproduced(row, wanted);
        case Baseline.Sometimes(int failed, int runs) ->
            end(
                new Answer(run, step)
                    .probes(tries)
                    .say(
                        "It fails only sometimes: in the same way in "
                            + failed
                            + " of "
                            + runs
                            + " runs. A search would blame the wrong thing.")
                    .say(
                        "Try a build of the compiler with assertions or sanitizers, or turn address"
                            + " randomisation off (setarch -R).")
                    .end(Outcome.NOT_REPRODUCED));
      }
    } catch (CancellationException _) {
      end(new Answer(run, step).say("Stopped.").end(Outcome.STOPPED));
    }
    return List.copyOf(results);
  }

  private Seen seen(Row row) {
    Toolchain toolchain = row.compilation().toolchain();
    Path output = prober.file("output", "output of " + toolchain.name() + ".txt");
    AtomicFiles.save(output, run.log(row.trial().number()));
    return new Seen(toolchain, row.compilation().target(), output);
  }

  private void steps(Baseline.Fails fails) {
    listener.reproduced(seen(fails.row()));
    notes.addAll(fails.notes());
    Failing failing = fails.failing();
    if (plan.steps().isEmpty()) {
      end(
          new Answer(run, step)
              .probes(List.of(fails.row().trial().withoutFailure()))
              .say(
                  fails.row().trial().point()
                      + " gives it every time: "
                      + failing.symptom().describe()
                      + ".")
              .command(failing.compilation())
              .end(Outcome.FOUND));
    }
    if (begin(Space.TOOLCHAINS)) {
      Failure named = fails.row().trial().judgement().failure();
      table =
          versions.table(
              fails.row(), named == null ? new Symptom.Hang() : new Symptom.Crash(named, false));
      end(versions.answer(table).command(failing.compilation()).end(Outcome.FOUND));
    }
    if (begin(Space.FLAGS)) {
      FlagSearch.Found found = FlagSearch.run(prober, failing, plan.works());
      failing = found.smallest();
      end(found.result());
    }

    if (begin(Space.PASSES)) {
      Blame blame = new PassSearch(prober, toolchains, failing).run();
      end(blame.result());
      if (blame.alone() != null && Reduction.canReduce(blame.alone().compilation(), toolchains)) {
        failing = blame.alone();
      }
    }
    if (begin(Space.INPUT)) {
      var reduction = new Reduction(prober, toolchains, plan.limits().reducerSeconds());
      end(reduction.run(failing, perhapsGood(failing.compilation().toolchain())));
    }
  }

  private void notReproduced(Row row, Symptom wanted) {
    boolean all = plan.steps().contains(Space.TOOLCHAINS) || plan.crash() != null;
    List<Row> rows = all ? versions.table(row, wanted) : List.of(row);
    var answer =
        new Answer(run, step)
            .probes(rows.stream().map(each -> each.trial().withoutFailure()).toList())
            .command(row.compilation());
    answer.say(
        "Not reproduced: "
            + row.trial().point()
            + (row.trial().judgement().failure() == null ? " " : " gives ")
            + row.trial().judgement().reason()
            + ".");
    Advice.of(plan, row, rows).forEach(answer::say);
    end(answer.end(Outcome.NOT_REPRODUCED));
  }

  /** Versions that may pass, the likeliest first: those seen to, then newer ones, then older. */
  private List<Toolchain> perhapsGood(Toolchain bad) {
    if (plan.good() != null) {
      return toolchains.sameLlvm(plan.good(), bad.compiler()).stream().toList();
    }
    List<Toolchain> all = toolchains.versionsOf(bad);
    int own = all.indexOf(bad);
    return all.stream()
        .filter(other -> !other.equals(bad) && (table.isEmpty() || seenToPass(other)))
        .sorted(
            Comparator.comparing((Toolchain other) -> all.indexOf(other) < own)
                .thenComparingInt(other -> Math.abs(all.indexOf(other) - own)))
        .toList();
  }

  private boolean seenToPass(Toolchain candidate) {
    return table.stream()
        .filter(Row::isGood)
        .map(row -> row.compilation().toolchain())
        .anyMatch(
            good ->
                good.compiler() == candidate.compiler()
                    ? good.equals(candidate)
                    : good.llvm() == candidate.llvm());
  }

  private boolean begin(Space space) {
    boolean planned = plan.steps().contains(space);
    if (planned) {
      step = space;
    }
    return planned;
  }

  /** The first result also says what had to be done to make the command fail here. */
  private void end(SearchResult result) {
    var all = new ArrayList<Conclusion>(notes.stream().map(Conclusion.Verbatim::new).toList());
    all.addAll(result.conclusions());
    var artifacts = new ArrayList<>(result.artifacts());
    if (results.isEmpty()) {
      plan.compilation().inputs().stream()
          .filter(Source::copied)
          .forEach(
              input ->
                  artifacts.add(new Artifact(Artifact.Role.INPUT, input.word(), input.path())));
    }
    outside.forEach(
        path -> artifacts.add(new Artifact(Artifact.Role.READ_OUTSIDE, "Read by the input", path)));
    SearchResult whole = Answer.amended(result, all, artifacts);
    notes.clear();
    results.add(whole);
    listener.ended(whole);
  }

  /** The run keeps its own copies, so that it resumes on the same input whatever the user edits. */
  private Compilation onCopies(Compilation compilation) {
    var copies = new ArrayList<Source>();
    for (Source input : compilation.inputs()) {
      Path copy = input.copied() ? prober.file("input", input.word()) : Path.of(input.path());
      try {
        if (input.copied() && !Files.exists(copy)) {
          AtomicFiles.write(copy, out -> Files.copy(Path.of(input.path()), out));
        }
      } catch (IOException e) {
        throw UserError.cannot("copy " + input.path(), e);
      }
      copies.add(new Source(input.word(), copy.toString()));
    }
    return compilation.withInputs(copies);
  }
}
