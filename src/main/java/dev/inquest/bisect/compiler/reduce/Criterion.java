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
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Reduced;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.UserError;
import dev.inquest.reduce.Tester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a smaller input must do: show the failure, as the oracle judges it, and be no less valid
 * than the whole input.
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

  /**
   * Asks the first of {@code others} that passes on the whole input. If the input is invalid, one
   * that rejects it without crashing will do.
   */
  static Criterion of(Prober prober, Failing failing, ProbeResult whole, List<Toolchain> others) {
    List<String> errors = faults(prober.run().log(whole.number()));
    var chosen = new Criterion(prober, failing, errors, null, List.of());
    for (Toolchain other : others) {
      Failing there = failing.acrossBuilds().with(failing.compilation().on(other));
      ProbeResult probe = prober.probe(Space.INPUT, "the whole input on " + other.name(), there);
      String output = prober.run().log(probe.number());
      List<String> kinds = Diagnostics.errorKinds(output);
      if (probe.isGood()) {
        return new Criterion(prober, failing, errors, other, List.of());
      }
      if (chosen.other == null
          && rejects(probe.judgement())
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

  private static List<String> faults(String output) {
    return Stream.concat(
            Diagnostics.errorKinds(output).stream(),
            INVALID_C.matcher(output).results().map(MatchResult::group))
        .distinct()
        .toList();
  }

  private static boolean rejects(Judgement judgement) {
    return judgement.outcome() == Judgement.Outcome.ERROR
        || judgement.outcome() == Judgement.Outcome.BUILD_BROKEN;
  }

  Reduced.Validity validity() {
    if (other == null) {
      return Reduced.Validity.UNCHECKED;
    }
    return otherErrors.isEmpty() ? Reduced.Validity.PASSES : Reduced.Validity.NO_NEW_ERROR;
  }

  /** Without asking another version. */
  Criterion alone() {
    return new Criterion(prober, failing, errors, null, List.of());
  }

  Criterion with(Compilation compilation) {
    return new Criterion(prober, failing.with(compilation), errors, other, otherErrors);
  }

  Tester.Answer test(String text, RunningProbe running) {
    return test(text, failing.compilation(), execution -> execution, running);
  }

  /** With {@code quick} in place of the failing command. Text is one character a byte. */
  Tester.Answer test(
      String text, Compilation quick, UnaryOperator<Execution> how, RunningProbe running) {
    try (Scratch scratch = prober.scratch()) {
      Source input = write(text, scratch);
      Execution.Result bad = prober.judge(failing.with(quick.withInput(input)), how, running);
      String output = bad.exit().output();
      boolean fails =
          bad.judgement().verdict() == Verdict.BAD && errors.containsAll(faults(output));
      if (!fails || other == null) {
        return new Tester.Answer(fails, output);
      }
      Failing there = failing.acrossBuilds().with(failing.compilation().on(other).withInput(input));
      Execution.Result good = prober.judge(there, how, running);
      return isValid(good)
          ? new Tester.Answer(true, output)
          : new Tester.Answer(false, good.exit().output());
    } catch (IOException e) {
      throw UserError.cannot("write to " + prober.run().folder(), e);
    }
  }

  /** The text as a file in {@code scratch} that stands for the input. */
  Source write(String text, Scratch scratch) throws IOException {
    Path file = Files.writeString(scratch.folder().resolve("candidate"), text, ISO_8859_1);
    return new Source(failing.compilation().input().word(), file.toString());
  }

  private boolean isValid(Execution.Result result) {
    if (otherErrors.isEmpty()) {
      return result.judgement().verdict() == Verdict.GOOD;
    }
    return result.judgement().verdict() == Verdict.GOOD
        || (rejects(result.judgement())
            && otherErrors.containsAll(Diagnostics.errorKinds(result.exit().output())));
  }
}
