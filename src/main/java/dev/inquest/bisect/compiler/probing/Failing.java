package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.Failure;
import dev.inquest.model.search.Judgement;
import dev.inquest.triage.Comparison;
import java.util.Optional;

/**
 * A compilation that is known to fail, and the oracle that knows its failure.
 *
 * @param repeats how often a probe must pass to be good; more than 1 when the failure is flaky
 */
public record Failing(Compilation compilation, Oracle oracle, int repeats) {
  /** For a run that should succeed, such as one that only writes IR. */
  public static Failing not(Compilation compilation) {
    return new Failing(compilation, new Oracle.NoFailure(), 1);
  }

  public Failing with(Compilation other) {
    return new Failing(other, oracle, repeats);
  }

  public Failing judgedBy(Oracle other) {
    return new Failing(compilation, other, repeats);
  }

  /** To look for what a bad probe showed, in the same binary. */
  public Failing lookingFor(Judgement seen) {
    return seen.failure() == null
        ? this
        : judgedBy(new Oracle.SameFailure(seen.failure(), Comparison.Shared.BUILD));
  }

  /** For probes of another version or another tool, whose lines and offsets differ. */
  public Failing acrossBuilds() {
    return failure()
        .map(wanted -> judgedBy(new Oracle.SameFailure(wanted, Comparison.Shared.INPUT)))
        .orElse(this);
  }

  /** The same command on another version. */
  public Failing on(Toolchain version) {
    return acrossBuilds().with(compilation.on(version));
  }

  public boolean hangs() {
    return Exits.isHang(failure().orElse(null));
  }

  /** The crash or hang that is looked for. */
  public Optional<Failure> failure() {
    return oracle instanceof Oracle.SameFailure same
        ? Optional.of(same.wanted())
        : Optional.empty();
  }
}
