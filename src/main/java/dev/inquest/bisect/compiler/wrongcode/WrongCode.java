package dev.inquest.bisect.compiler.wrongcode;

import dev.inquest.bisect.ExpectedBehaviour;
import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.command.Option;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.Verdict;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.platform.Exit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The oracle of the searches on a compiler that writes wrong code: it builds the program, runs it,
 * and compares what it does with what is right.
 *
 * @param reference builds the right program from the same inputs; null if only its output is known
 * @param ownReference whether that is the same command without optimisation
 * @param checks the sanitizers that found nothing in the program
 */
public record WrongCode(
    ProgramRunner runner,
    WrongOutput seen,
    Behaviour expected,
    @Nullable Compilation reference,
    boolean ownReference,
    List<SanitizerCheck.Check> checks,
    Varies varies)
    implements Execution.Director {
  /** What a search changes, and so how much has to be checked again. */
  public enum Varies {
    /** Only which passes run: the program means the same. */
    PASSES,
    /**
     * A flag or version may change what the program means, so a bad probe is also checked at -O0.
     */
    COMMAND,
    /** Each input has a right behaviour of its own, and may have gained undefined behaviour. */
    INPUT
  }

  /** {@code failing} as it is if it is not about wrong code. */
  public static Failing varying(Varies varies, Failing failing) {
    return failing.oracle() instanceof WrongCode old
        ? failing.judgedBy(
            new WrongCode(
                old.runner,
                old.seen,
                old.expected,
                old.reference,
                old.ownReference,
                old.checks,
                varies))
        : failing;
  }

  /** The two runs that were seen first, with the commands for {@code smallest}. */
  public WrongOutput shownBy(Compilation smallest) {
    Behaviour right =
        ownReference
            ? seen.expected().with(runner.commands(BuildCommands.unoptimised(smallest)))
            : seen.expected();
    return new WrongOutput(right, seen.actual().with(runner.commands(smallest)));
  }

  /** The same for a reduced input, which may print something else. */
  public Optional<WrongOutput> shownOn(Compilation reduced) {
    Compilation plain = referenceFor(reduced);
    return runner
        .prober()
        .run()
        .learn(
            "the runs on the reduced input",
            Shown.class,
            running -> {
              ProgramRunner.Observed right = runner.observe(plain, 1, running);
              ProgramRunner.Observed wrong = runner.observe(reduced, 1, running);
              return new Shown(
                  right.runs().isEmpty()
                          || wrong.runs().isEmpty()
                          || wrong.isLike(right.behaviour())
                      ? null
                      : WrongOutput.of(
                          right.behaviour().with(runner.commands(plain)),
                          wrong.behaviour().with(runner.commands(reduced))));
            })
        .asOptional();
  }

  private record Shown(@Nullable WrongOutput output) {
    Optional<WrongOutput> asOptional() {
      return Optional.ofNullable(output);
    }
  }

  private Compilation referenceFor(Compilation line) {
    return ownReference || reference == null
        ? BuildCommands.unoptimised(line)
        : withSameOperands(reference, line);
  }

  /** The reference on the inputs of {@code line}, and on the other sources among its flags. */
  private static Compilation withSameOperands(Compilation reference, Compilation line) {
    Stream<String> operands =
        line.options().stream()
            .filter(option -> option.role() == Option.Role.INPUT)
            .map(Option::text);
    return reference
        .withFlags(Stream.concat(operands, reference.flags().stream()).toList())
        .withInputs(line.inputs())
        .with(line.staging());
  }

  @Override
  public Judgement judge(Exit exit) {
    return new ExpectedBehaviour(expected).judge(exit);
  }

  @Override
  public Execution.Result direct(Execution execution, int repeats, RunningProbe running) {
    if (varies == Varies.INPUT) {
      return ofAnotherInput(execution, repeats, running);
    }
    Compilation line = execution.compilation();
    Execution.Result result = untilWrong(execution, expected, repeats, running).built();
    boolean needsCheckAtO0 =
        varies == Varies.COMMAND && ownReference && result.judgement().verdict() == Verdict.BAD;
    return needsCheckAtO0
            && !runner.observe(BuildCommands.unoptimised(line), 1, running).isLike(expected)
        ? instead(result, Outcome.OTHER_FAILURE, "it differs without optimisation too")
        : result;
  }

  private Execution.Result ofAnotherInput(Execution execution, int repeats, RunningProbe running) {
    Compilation line = execution.compilation();
    Compilation plain = referenceFor(line);
    ProgramRunner.Observed right = runner.observe(SanitizerCheck.strict(plain), 2, running);
    if (right.runs().isEmpty()) {
      return new Execution.Result(
          right.built().judgement().as(Outcome.ERROR), right.built().exit());
    }
    Behaviour wanted = right.behaviour();
    if (!Objects.equals(wanted.status(), expected.status()) || !right.isLike(wanted)) {
      return instead(
          right.built(),
          Outcome.OTHER_FAILURE,
          "the reference " + (right.isLike(wanted) ? wanted.ending() : "is not repeatable"));
    }
    ProgramRunner.Observed actual = untilWrong(execution, wanted, repeats, running);
    if (actual.built().judgement().verdict() != Verdict.BAD) {
      return actual.built();
    }
    // Waiting for an endless loop is slow, and it is another symptom.
    if ((actual.behaviour().status() == null) != (seen.actual().status() == null)) {
      return instead(actual.built(), Outcome.OTHER_FAILURE, actual.behaviour().ending());
    }
    return checks.stream()
            .allMatch(
                check -> SanitizerCheck.isQuiet(runner.observe(check.of(line), 1, running), wanted))
        ? actual.built()
        : instead(actual.built(), Outcome.OTHER_FAILURE, "undefined behaviour");
  }

  /** Each repeat builds anew, since it may be the compiler that is not deterministic. */
  private ProgramRunner.Observed untilWrong(
      Execution execution, Behaviour right, int repeats, RunningProbe running) {
    var last = new AtomicReference<ProgramRunner.Observed>();
    var _ =
        Flakiness.repeat(
            repeats,
            () -> {
              last.set(
                  runner.observe(
                      execution,
                      execution.compilation(),
                      new ExpectedBehaviour(right),
                      1,
                      running));
              return Objects.requireNonNull(last.get()).built().judgement();
            });
    return Objects.requireNonNull(last.get());
  }

  private static Execution.Result instead(Execution.Result result, Outcome outcome, String why) {
    return new Execution.Result(Judgement.of(outcome, why), result.exit());
  }
}
