package dev.inquest.bisect.compiler.versions;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.search.Change;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Tried;
import java.util.List;
import java.util.Optional;

/**
 * What one version did.
 *
 * @param compilation the command as this version accepted it
 * @param changes the options that had to go, or be spelled in an older way
 * @param errors the kinds of ordinary error that it gave, whether or not it also crashed
 * @param lacks what it said that it does not have
 */
public record VersionOutcome(
    Compilation compilation,
    List<Change> changes,
    List<String> errors,
    List<String> lacks,
    ProbeResult probe) {
  /** A row with no changed options and no errors. */
  public static VersionOutcome of(Compilation compilation, ProbeResult probe) {
    return new VersionOutcome(compilation, List.of(), List.of(), List.of(), probe);
  }

  /** {@code rows} are oldest first. */
  public static Optional<VersionOutcome> newestBad(List<VersionOutcome> rows) {
    return rows.reversed().stream().filter(VersionOutcome::isBad).findFirst();
  }

  public boolean isBad() {
    return probe.isBad();
  }

  public Tried tried() {
    return new Tried(probe.point(), probe.withoutFailure().judgement());
  }

  public Toolchain toolchain() {
    return compilation.toolchain();
  }

  public Judgement judgement() {
    return probe.judgement();
  }

  public Judgement.Outcome outcome() {
    return judgement().outcome();
  }

  public VersionOutcome judged(Judgement judgement) {
    return new VersionOutcome(compilation, changes, errors, lacks, probe.judged(judgement));
  }

  public List<Remark> remarks() {
    String name = toolchain().name();
    return changes.stream()
        .map(
            change ->
                change.after().isEmpty()
                    ? Remark.of(Remark.Kind.OPTION_LEFT_OUT, name, change.before())
                    : Remark.of(
                        Remark.Kind.OPTION_RESPELLED, name, change.before(), change.after()))
        .toList();
  }
}
