package dev.inquest.bisect.compiler.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Diagnostics;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.versions.Rejections;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Reduced;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.UserError;
import dev.inquest.reduce.Tester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The interestingness test: a candidate must show the failure, as the oracle judges it, and be no
 * less valid than the whole input.
 *
 * @param errors the kinds of error that the failing version gives on the whole input
 * @param other the version that says what is valid, and {@code otherErrors} those that it gives
 */
record Criterion(
    Prober prober,
    Failing failing,
    List<String> errors,
    @Nullable Toolchain other,
    List<String> otherErrors) {

  /** C that the standard forbids, but of which older compilers only warn. */
  private static final Pattern INVALID_C =
      Pattern.compile(
          "\\[-W(?:implicit-function-declaration|implicit-int|int-conversion|incompatible-(?:function-)?pointer-types)]");

  private static final Duration SHORT_HANG = Duration.ofSeconds(2);

  /**
   * Picks the version that checks validity: the first of {@code others} that compiles the whole
   * input or, if none does, one that rejects it without crashing.
   */
  static Criterion of(Prober prober, Failing failing, ProbeResult whole, List<Toolchain> others) {
    List<String> errors = errorKinds(prober.run().log(whole.number()));
    var chosen = new Criterion(prober, failing, errors, null, List.of());
    for (Toolchain other : others) {
      Failing there = failing.on(other);
      ProbeResult probe = prober.probe(Space.INPUT, "the whole input on " + other.name(), there);
      String output = prober.run().log(probe.number());
      List<String> kinds = Diagnostics.errorKinds(output);
      if (probe.isGood()) {
        return new Criterion(prober, failing, errors, other, List.of());
      }
      if (chosen.other == null
          && Rejections.isRejection(probe.judgement())
          && !kinds.isEmpty()
          && Diagnostics.lacks(output).isEmpty()) {
        chosen = new Criterion(prober, failing, errors, other, kinds);
        if (!errors.isEmpty()) {
          break;
        }
      }
    }
    return chosen;
  }

  /** With the warnings about invalid C. */
  private static List<String> errorKinds(String output) {
    return Stream.concat(
            Diagnostics.errorKinds(output).stream(),
            INVALID_C.matcher(output).results().map(MatchResult::group))
        .distinct()
        .toList();
  }

  Reduced.Validity validity() {
    if (other == null) {
      return Reduced.Validity.UNCHECKED;
    }
    return otherErrors.isEmpty() ? Reduced.Validity.PASSES : Reduced.Validity.NO_NEW_ERROR;
  }

  /** Without the check on another version. */
  Criterion alone() {
    return new Criterion(prober, failing, errors, null, List.of());
  }

  /**
   * For a hang, the same test with a short time limit, since each accepted candidate costs the
   * whole limit. It may accept code that is only slow, so its results must be tested again. Empty
   * for a crash, or if the good version needs longer for {@code text}.
   */
  Optional<Criterion> withShortLimit(String text, RunningProbe running) {
    if (!failing.hangs() || prober.timeLimit().compareTo(SHORT_HANG) <= 0) {
      return Optional.empty();
    }
    return Optional.of(with(prober.withTimeLimit(SHORT_HANG), failing))
        .filter(shorter -> other == null || shorter.test(text, running).holds());
  }

  Criterion with(Compilation compilation) {
    return with(prober, failing.with(compilation));
  }

  Criterion with(Prober otherProber, Failing otherFailing) {
    return new Criterion(otherProber, otherFailing, errors, other, otherErrors);
  }

  Tester.Answer test(String text, RunningProbe running) {
    return test(text, failing.compilation(), execution -> execution, running);
  }

  /** With {@code quick} in place of the failing command. Text is read as ISO-8859-1. */
  Tester.Answer test(
      String text, Compilation quick, UnaryOperator<Execution> how, RunningProbe running) {
    try (Scratch scratch = prober.scratch()) {
      Source input = write(text, scratch);
      Execution.Result bad = prober.judge(failing.with(quick.withInput(input)), how, running);
      String output = bad.exit().output();
      boolean fails =
          bad.judgement().verdict() == Verdict.BAD && errors.containsAll(errorKinds(output));
      if (!fails || other == null) {
        return new Tester.Answer(fails, output);
      }
      Failing there = failing.on(other);
      Execution.Result good =
          prober.judge(there.with(there.compilation().withInput(input)), how, running);
      return isValid(good)
          ? new Tester.Answer(true, output)
          : new Tester.Answer(false, good.exit().output());
    } catch (IOException e) {
      throw UserError.cannot("write to " + prober.run().folder(), e);
    }
  }

  /** Writes a candidate into {@code scratch}, to be compiled under the input's name. */
  Source write(String text, Scratch scratch) throws IOException {
    Path file = Files.writeString(scratch.folder().resolve("candidate"), text, ISO_8859_1);
    return new Source(failing.compilation().input().word(), file.toString());
  }

  private boolean isValid(Execution.Result result) {
    return result.judgement().verdict() == Verdict.GOOD
        || (!otherErrors.isEmpty()
            && Rejections.isRejection(result.judgement())
            && otherErrors.containsAll(Diagnostics.errorKinds(result.exit().output())));
  }
}
