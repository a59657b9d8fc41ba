package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.local.Change;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Adaptation;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Symptom;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Runs one command on every installed version. */
final class ToolchainSearch {
  private static final Space SPACE = Space.TOOLCHAINS;

  /** What one version did, with the command as it accepted it. */
  record Row(Compilation compilation, List<Change> changes, ProbeResult trial) {
    boolean isBad() {
      return trial.verdict() == Verdict.BAD;
    }

    boolean isGood() {
      return trial.verdict() == Verdict.GOOD;
    }

    /** The first run had nothing to be compared with, and is now what the others are. */
    ProbeResult toProbe() {
      return trial.withoutFailure();
    }

    Row judged(Judgement judgement) {
      return new Row(
          compilation,
          changes,
          new ProbeResult(trial.number(), SPACE, trial.point(), judgement, trial.seconds()));
    }
  }

  private record Accepted(Compilation compilation, List<Change> changes) {}

  private final Prober prober;
  private final Toolchains toolchains;
  private final Compilation given;

  ToolchainSearch(Prober prober, Toolchains toolchains, Compilation given) {
    this.given = given;
    this.prober = prober;
    this.toolchains = toolchains;
  }

  /** The run of the version that the user chose. */
  Row first(Symptom wanted) {
    return row(given.toolchain().name(), new Failing(given, wanted), adaptation -> adaptation);
  }

  /** A row for each version, oldest first. */
  List<Row> table(Row known, Symptom wanted) {
    prober.run().report("Trying other versions", -1);
    // Until something fails, an option that one version lacks may be just what another needs.
    Compilation own = known.isBad() ? known.compilation() : given;
    List<Toolchain> all = toolchains.versionsOf(own.toolchain());
    return prober.each(
        all,
        toolchain -> {
          if (toolchain.equals(own.toolchain())) {
            return known;
          }
          boolean twin =
              all.stream().filter(other -> other.name().equals(toolchain.name())).count() > 1;
          String point = toolchain.name() + (twin ? " (" + toolchain.program() + ")" : "");
          return row(
              point,
              new Failing(own.on(toolchain), wanted),
              found -> doubted(found, known, wanted));
        });
  }

  private Row row(String point, Failing failing, UnaryOperator<Adaptation> review) {
    String key = "accepted by " + point;
    ProbeResult trial =
        prober
            .run()
            .probe(
                SPACE,
                point,
                attempt -> {
                  var found =
                      review.apply(Adaptation.of(prober, failing, Execution::symbolized, attempt));
                  if (!found.changes().isEmpty()) {
                    prober.run().remember(key, new Accepted(found.compilation(), found.changes()));
                  }
                  return noting(found.changes(), found.judgement());
                });
    var accepted =
        prober
            .run()
            .recall(key, Accepted.class)
            .orElse(new Accepted(failing.compilation(), List.of()));
    var row = new Row(accepted.compilation(), accepted.changes(), trial);
    // The row may date from when the failure was known only in the report's form.
    Failure seen = trial.judgement().failure();
    return seen == null || row.isBad()
        ? row
        : row.judged(noting(row.changes(), failing.symptom().judge(seen)));
  }

  /** Passing without an option proves nothing if the bad version passes without it too. */
  private Adaptation doubted(Adaptation found, Row known, Symptom wanted) {
    if (found.changes().isEmpty()
        || found.judgement().outcome() != Outcome.PASSED
        || !known.isBad()) {
      return found;
    }
    var control = new Failing(found.compilation().on(known.compilation().toolchain()), wanted);
    String point =
        known.trial().point() + " as " + found.compilation().toolchain().name() + " was run";
    if (prober
            .probe(SPACE, point, prober.execution(control.compilation()).symbolized(), wanted)
            .verdict()
        == Verdict.BAD) {
      return found;
    }
    var skip = Judgement.of(Outcome.UNTESTABLE, "lacks an option that the failure needs");
    return new Adaptation(found.compilation(), found.changes(), skip);
  }

  private static Judgement noting(List<Change> changes, Judgement judgement) {
    String note =
        changes.stream()
            .map(
                change ->
                    change.after().isEmpty()
                        ? "without " + change.before()
                        : "with " + change.after())
            .collect(Collectors.joining(", "));
    return changes.isEmpty() ? judgement : judgement.noting(note);
  }

  Answer answer(List<Row> rows) {
    List<ProbeResult> table = rows.stream().map(Row::toProbe).toList();
    var answer = new Answer(prober.run(), SPACE).probes(table);
    List<Integer> bad = rows.stream().filter(Row::isBad).map(rows::indexOf).toList();
    if (bad.isEmpty()) {
      return answer;
    }
    String first = table.get(bad.getFirst()).point();
    String last = table.get(bad.getLast()).point();
    Optional<ProbeResult> before = good(table.subList(0, bad.getFirst()).reversed());
    Optional<ProbeResult> after = good(table.subList(bad.getLast(), table.size()));
    before.ifPresent(
        good -> answer.say("Regressed in " + first + ": " + good.point() + " passes."));
    after.ifPresent(
        good -> answer.say("Fixed in " + good.point() + ": " + last + " is the last that fails."));
    int from = before.map(table::indexOf).orElse(bad.getFirst() - 1);
    int to = after.map(table::indexOf).orElse(bad.getLast() + 1);
    if (from < bad.getFirst() - 1 || to > bad.getLast() + 1) {
      answer.say(
          "The versions in between neither pass nor fail in this way, so the change may be in one"
              + " of them.");
    }
    answer.culprit(before.isPresent() ? first : after.map(ProbeResult::point).orElse(null));
    if (rows.size() == 1) {
      answer.say(
          "Only "
              + first
              + " is installed, and it fails. Add other versions to learn when that began.");
    } else if (before.isEmpty() && after.isEmpty()) {
      answer.say(
          "It fails in this way on "
              + bad.size()
              + " of "
              + rows.size()
              + " versions, and no older or newer one passes.");
    }
    good(table.subList(bad.getFirst(), bad.getLast()))
        .ifPresent(good -> answer.say(good.point() + " passes, between versions that fail."));
    return answer;
  }

  private static Optional<ProbeResult> good(List<ProbeResult> probes) {
    return probes.stream().filter(probe -> probe.verdict() == Verdict.GOOD).findFirst();
  }
}
