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
 * @param alone a command that fails on captured IR, which is then reduced in place of the source
 */
public record PassResult(SearchResult result, @Nullable Failing alone) {
  private static final int MOST_CANDIDATES = 200;

  static PassResult found(ResultBuilder answer, Optional<Failing> alone) {
    alone.ifPresent(
        line ->
            answer
                .command(line.compilation())
                .artifact(
                    SearchResult.Artifact.Role.IR_INPUT,
                    "The IR that it fails on",
                    Path.of(line.compilation().input().path())));
    return new PassResult(answer.end(Outcome.FOUND), alone.orElse(null));
  }

  static ResultBuilder on(ResultBuilder answer, PassAtFault fault) {
    return answer.add(fault).culprit(fault.culprit());
  }

  static PassResult unsure(
      ResultBuilder answer, PassAtFault.@Nullable Stage stage, Remark.Kind why, Object... values) {
    if (stage != null) {
      answer.add(PassAtFault.in(stage, null));
    }
    return new PassResult(answer.remark(why, values).end(Outcome.AMBIGUOUS), null);
  }

  /** For when skipped limits leave several passes as candidates. */
  static PassResult between(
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
    return new PassResult(answer.end(Outcome.AMBIGUOUS), alone);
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
