package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.ToolchainSearch.Row;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Cc1Line;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Symptom;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes sure that a command fails here, and does so every time, before anything is searched. */
final class Baseline {
  private static final Space SPACE = Space.TOOLCHAINS;
  private static final int QUICK_SECONDS = 5;

  sealed interface Finding {}

  /**
   * @param row the run with frames named, against which other versions are compared
   * @param failing what the searches within this version start from
   */
  record Fails(Row row, Failing failing, List<String> notes) implements Finding {}

  record DoesNot(Row row, Symptom wanted) implements Finding {}

  record Sometimes(int failed, int runs) implements Finding {}

  private final Prober prober;
  private final ToolchainSearch versions;
  private final List<String> notes = new ArrayList<>();

  Baseline(Prober prober, ToolchainSearch versions) {
    this.prober = prober;
    this.versions = versions;
  }

  Finding establish(Plan plan) {
    prober.run().report("Trying the command", -1);
    Symptom wanted =
        plan.crash() == null ? new Symptom.Any() : new Symptom.Crash(plan.crash(), false);
    Row first = versions.first(wanted);
    first.changes().forEach(change -> notes.add(change.text() + "."));
    if (first.trial().judgement().outcome() != Outcome.TIMED_OUT && !hangs(first)) {
      prober.calibrate(first.trial().seconds(), first.trial().seconds());
    }
    Optional<Row> bad = Optional.of(first).filter(Row::isBad);
    if (plan.crash() != null) {
      bad = bad.or(() -> withVerifier(first, wanted)).or(() -> onAnotherVersion(first, wanted));
    }
    return bad.map(this::repeat)
        .orElseGet(() -> new DoesNot(first, plan.crash() == null ? new Symptom.None() : wanted));
  }

  private static boolean hangs(Row row) {
    return row.isBad()
        && Optional.ofNullable(row.trial().judgement().failure())
            .filter(failure -> failure.kind() == Failure.Kind.HANG)
            .isPresent();
  }

  /**
   * Release builds do not check their IR, so they crash later, or not at all, where others say why.
   */
  private Optional<Row> withVerifier(Row plain, Symptom wanted) {
    Optional<Compilation> verifying = verifying(plain.compilation());
    if (verifying.isEmpty() || plain.trial().judgement().outcome() == Outcome.ERROR) {
      return Optional.empty();
    }
    String point = plain.trial().point() + " with the IR verifier on";
    ProbeResult trial =
        prober.probe(SPACE, point, prober.execution(verifying.get()).symbolized(), wanted);
    if (trial.verdict() != Verdict.BAD) {
      return Optional.empty();
    }
    Judgement own = plain.trial().judgement();
    if (own.failure() == null) {
      notes.add("It fails only with the IR verifier on, which release builds leave off.");
      return Optional.of(new Row(verifying.get(), List.of(), trial));
    }
    notes.add(
        "With the IR verifier on it gives the reported failure. Release builds leave that off, and"
            + " crash later on the broken IR.");
    String reason = new Symptom.Crash(own.failure(), true).describe();
    return Optional.of(plain.judged(new Judgement(Outcome.FAILED, reason, own.failure())));
  }

  private Optional<Compilation> verifying(Compilation compilation) {
    if (compilation.compiler() == Compiler.RUSTC) {
      return Optional.of(compilation.plus("-Zverify-llvm-ir").unstable());
    } else if (compilation.compiler() != Compiler.CLANG) {
      return Optional.empty();
    }
    return Cc1Line.of(prober, SPACE, compilation)
        .filter(line -> line.flags().contains("-disable-llvm-verifier"))
        .map(line -> line.without(option -> option.name().equals("-disable-llvm-verifier")));
  }

  private Optional<Row> onAnotherVersion(Row first, Symptom wanted) {
    List<Row> rows = versions.table(first, wanted);
    int own = rows.indexOf(first);
    List<Row> byDistance =
        rows.stream()
            .sorted(Comparator.comparingInt(row -> Math.abs(rows.indexOf(row) - own)))
            .toList();
    Optional<Row> nearest = byDistance.stream().filter(Row::isBad).findFirst();
    for (Row row : byDistance) {
      if (nearest.isEmpty() && !row.equals(first) && row.trial().judgement().failure() != null) {
        nearest = withVerifier(row, wanted);
      }
    }
    nearest.ifPresent(
        row ->
            notes.add(
                first.trial().point()
                    + " does not give the failure, so "
                    + row.trial().point()
                    + " is used."));
    return nearest;
  }

  /**
   * Waiting for a hang again would prove little; a crash is repeated, more often if that is cheap.
   */
  private Finding repeat(Row row) {
    Symptom named = Symptom.shownBy(row.trial().judgement());
    if (hangs(row)) {
      return new Fails(row, new Failing(row.compilation(), named), notes);
    }
    int times = row.trial().seconds() < QUICK_SECONDS ? 4 : 2;
    var again = new Failing(row.compilation(), named);
    List<ProbeResult> repeats =
        prober.each(
            IntStream.rangeClosed(2, times + 1).boxed().toList(),
            n -> prober.probe(SPACE, row.trial().point() + ", run " + n, again));
    int failed = (int) repeats.stream().filter(trial -> trial.verdict() == Verdict.BAD).count();
    if (failed < times) {
      return new Sometimes(failed + 1, times + 1);
    }
    prober.calibrate(repeats.getLast().seconds(), row.trial().seconds());
    var failing = new Failing(row.compilation(), Symptom.shownBy(repeats.getFirst().judgement()));
    return new Fails(row, oneInput(failing), notes);
  }

  private Failing oneInput(Failing failing) {
    List<Source> inputs = failing.compilation().inputs();
    for (Source input : inputs.size() > 1 ? inputs : List.<Source>of()) {
      Failing alone = failing.with(failing.compilation().withInput(input));
      if (prober.probe(SPACE, input.word() + " alone", alone).verdict() == Verdict.BAD) {
        notes.add("Of the inputs, " + input.word() + " fails by itself.");
        return alone;
      }
    }
    return failing;
  }
}
