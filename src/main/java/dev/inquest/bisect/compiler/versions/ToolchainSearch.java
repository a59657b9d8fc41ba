package dev.inquest.bisect.compiler.versions;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Adaptation;
import dev.inquest.bisect.compiler.probing.Diagnostics;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Change;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs one command on every installed version. */
public final class ToolchainSearch {
  private static final Space SPACE = Space.TOOLCHAINS;

  /** What the journal keeps of a row beside its probe. Release 0.1.0 kept only the first two. */
  private record Kept(
      Compilation compilation,
      List<Change> changes,
      @Nullable List<String> errors,
      @Nullable List<String> lacks) {}

  private final Prober prober;
  private final Toolchains toolchains;
  private final String label;
  private final UnaryOperator<Execution> how;

  public ToolchainSearch(Prober prober, Toolchains toolchains) {
    this(prober, toolchains, "", Execution::symbolized);
  }

  /** {@code label} ends each point, and tells this command from others in the same run. */
  public ToolchainSearch(
      Prober prober, Toolchains toolchains, String label, UnaryOperator<Execution> how) {
    this.how = how;
    this.label = label;
    this.prober = prober;
    this.toolchains = toolchains;
  }

  public String label() {
    return label;
  }

  /** Runs a command on its own version, without the options which that lacks. */
  public VersionOutcome row(String name, Failing failing) {
    String point = name + label;
    String key = "accepted by " + point;
    ProbeResult probe =
        prober
            .run()
            .probe(
                SPACE,
                point,
                running -> {
                  var found = Adaptation.of(prober, failing, how, running);
                  String output = found.result().exit().output();
                  prober
                      .run()
                      .remember(
                          key,
                          new Kept(
                              found.compilation(),
                              found.changes(),
                              Diagnostics.errorKinds(output),
                              Diagnostics.lacks(output)));
                  return noting(found.changes(), found.result().judgement());
                });
    Kept kept =
        prober
            .run()
            .recall(key, Kept.class)
            .orElse(new Kept(failing.compilation(), List.of(), null, null));
    var row =
        new VersionOutcome(
            kept.compilation(),
            kept.changes(),
            Objects.requireNonNullElse(kept.errors(), List.of()),
            Objects.requireNonNullElse(kept.lacks(), List.of()),
            probe);
    // A journalled row may have been compared with the report; compare it with the failure seen
    // here.
    Failure seen = probe.judgement().failure();
    return seen != null && !probe.isBad() && failing.oracle() instanceof Oracle.SameFailure same
        ? row.judged(noting(row.changes(), same.judge(seen)))
        : row;
  }

  /**
   * A row for each version, oldest first. {@code known} is that of the version of {@code failing}.
   */
  public List<VersionOutcome> table(VersionOutcome known, Failing failing) {
    prober.run().report("Trying other versions", -1);
    List<Toolchain> all = toolchains.versionsOf(known.toolchain());
    List<VersionOutcome> rows =
        Rejections.weighed(
            prober.each(
                all,
                version ->
                    version.equals(known.toolchain())
                        ? known
                        : other(version, all, known, failing)));
    rows.stream().filter(row -> row.judgement().failure() == null).forEach(this::journal);
    return rows;
  }

  /** Updates the journal: whether a pass or an error is good depends on the other rows. */
  private void journal(VersionOutcome row) {
    String point = row.probe().point();
    if (prober
        .run()
        .result(SPACE, point)
        .filter(first -> first.verdict() != row.probe().verdict())
        .isPresent()) {
      prober.run().overrule(SPACE, point, row.judgement());
    }
  }

  private VersionOutcome other(
      Toolchain version, List<Toolchain> all, VersionOutcome known, Failing failing) {
    boolean sharesName =
        all.stream().filter(other -> other.name().equals(version.name())).count() > 1;
    String point = version.name() + (sharesName ? " (" + version.program() + ")" : "");
    return checked(row(point, failing.with(failing.compilation().on(version))), known, failing);
  }

  /** A row for a version that cannot even be tried. */
  public VersionOutcome notApplicable(String name, Failing failing, String why) {
    ProbeResult probe =
        prober.run().probe(SPACE, name + label, _ -> Judgement.of(Outcome.NOT_APPLICABLE, why));
    return VersionOutcome.of(failing.compilation(), probe);
  }

  /** Marks a passing row as not applicable if its version lacks what makes {@code known} fail. */
  public VersionOutcome checked(VersionOutcome row, VersionOutcome known, Failing failing) {
    if (row.outcome() != Outcome.PASSED || !known.isBad()) {
      return row;
    }
    return whatItLacks(row, known, failing)
        .map(lack -> row.judged(Judgement.of(Outcome.NOT_APPLICABLE, lack)))
        .orElse(row);
  }

  /** The option, feature or intrinsic that the failure needs and the passing version lacks. */
  private Optional<String> whatItLacks(
      VersionOutcome passing, VersionOutcome bad, Failing failing) {
    if (!passing.changes().isEmpty()) {
      String point = bad.probe().point() + " as " + passing.toolchain().name() + " was run";
      Failing control = failing.with(passing.compilation().on(bad.toolchain()));
      if (!prober.probe(SPACE, point, control, how).isBad()) {
        return Optional.of(
            "it lacks "
                + passing.changes().stream().map(Change::before).collect(Collectors.joining(", ")));
      }
    }
    var intrinsics = new Intrinsics(prober, toolchains, bad.compilation());
    return passing.lacks().stream()
        .filter(_ -> bad.lacks().isEmpty())
        .findFirst()
        .or(
            () ->
                intrinsics
                    .lackedBy(passing.toolchain())
                    .map(name -> "it has no intrinsic " + name));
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
}
