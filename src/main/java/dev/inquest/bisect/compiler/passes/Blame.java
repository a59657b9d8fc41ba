package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Remark;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a search over passes ended.
 *
 * @param alone a line that fails on captured IR, and so is the thing to reduce
 */
public record Blame(SearchResult result, @Nullable Failing alone) {
  private static final int MOST_CANDIDATES = 200;

  static Blame found(ResultBuilder answer, Optional<Failing> alone) {
    alone.ifPresent(
        line ->
            answer
                .command(line.compilation())
                .artifact(
                    SearchResult.Artifact.Role.IR_INPUT,
                    "The IR that it fails on",
                    Path.of(line.compilation().input().path())));
    return new Blame(answer.end(Outcome.FOUND), alone.orElse(null));
  }

  static ResultBuilder on(ResultBuilder answer, PassAtFault fault) {
    return answer.add(fault).culprit(fault.culprit());
  }

  static Blame unsure(
      ResultBuilder answer, PassAtFault.@Nullable Stage stage, Remark.Kind why, Object... values) {
    if (stage != null) {
      answer.add(PassAtFault.in(stage, null));
    }
    return new Blame(answer.remark(why, values).end(Outcome.AMBIGUOUS), null);
  }

  /** For when other failures hide the boundary. */
  static Blame between(
      ResultBuilder answer,
      PassAtFault fault,
      Boundary boundary,
      IntFunction<PassProbes.Limited> probe,
      @Nullable Failing alone) {
    int first = Math.max(1, boundary.good() + 1);
    List<String> candidates =
        boundary.bad() - first > MOST_CANDIDATES
            ? List.of("passes " + first + " to " + boundary.bad())
            : IntStream.rangeClosed(first, boundary.bad())
                .mapToObj(
                    limit ->
                        Optional.ofNullable(probe.apply(limit).last())
                            .filter(pass -> pass.number() == limit)
                            .map(Pass::title)
                            .orElse("pass " + limit))
                .toList();
    answer.add(fault).candidates(candidates).remark(Remark.Kind.PASS_AMONG, first, boundary.bad());
    return new Blame(answer.end(Outcome.AMBIGUOUS), alone);
  }

  /** The pass that the crash itself names. */
  static Optional<Pass> namedBy(@Nullable Failure failure) {
    if (failure == null || failure.pass() == null) {
      return Optional.empty();
    }
    String unit =
        failure.symbols().isEmpty() ? "" : "function (" + failure.symbols().getFirst().raw() + ")";
    return Optional.of(new Pass(0, failure.pass(), unit));
  }
}
